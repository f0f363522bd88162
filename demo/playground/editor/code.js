import * as cm from './dist/libraries.js';

/** The text may be prose with JSON in it, so it is coloured by token, not by a grammar. */
const TOKEN = /("(?:[^"\\]|\\.)*")(?=(\s*:)?)|(?<=[:,[]\s?)(?:-?\d[\d.eE+-]*|true|false|null)\b/g;
/** What a mark underlines, from its column on. Of an object or a list, that is its first line. */
const MARKED = /^(?:"(?:[^"\\]|\\.)*"|[\w.+-]+|[{[].{0,60}|.?)/;

const marks = Object.fromEntries(
  ['key', 'string', 'literal'].map((kind) => [kind, cm.Decoration.mark({ class: `token-${kind}` })]),
);
const tokens = new cm.MatchDecorator({
  regexp: TOKEN,
  decoration: ([, string, colon]) => (colon ? marks.key : string ? marks.string : marks.literal),
});
const colours = cm.ViewPlugin.define(
  (view) => ({
    decorations: tokens.createDeco(view),
    update(update) {
      this.decorations = tokens.updateDeco(update, this.decorations);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

/** A CodeMirror editor in `parent`. `onEdit` gets the text after each change. */
export function createCode(parent, onEdit) {
  const extensions = [
    cm.lintGutter(),
    cm.lineNumbers(),
    cm.history(),
    cm.bracketMatching(),
    cm.highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap]),
    cm.placeholder("Paste A2UI messages, a model's output or a recorded stream"),
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ 'aria-label': 'Messages or model output', tabindex: '0' }),
    cm.EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    colours,
  ];
  const view = new cm.EditorView({ parent });

  function rangeOf({ line, column }) {
    const { doc } = view.state;
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    const start = Math.min(from + column - 1, to);
    return { from: start, to: start + MARKED.exec(text.slice(start - from))[0].length };
  }

  return {
    get text() {
      return view.state.doc.toString();
    },

    /** Starts another document, with a history of its own. */
    load(text) {
      view.setState(cm.EditorState.create({ doc: text, extensions }));
    },

    /** An edit like any other, which can be undone. */
    replace(text) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, userEvent: 'reset' });
    },

    mark(problems) {
      const located = problems.map(({ severity, message, ...place }) => ({ severity, message, ...rangeOf(place) }));
      view.dispatch(cm.setDiagnostics(view.state, located));
    },

    goTo(place) {
      const { from } = rangeOf(place);
      view.dispatch({ selection: { anchor: from }, effects: cm.EditorView.scrollIntoView(from, { y: 'center' }) });
      view.focus();
    },
  };
}
