import { element, fromTemplate } from './dom.js';

const MOST_ENTRIES = 100;
const REFRESH_MS = 200;
const LINES_PER_PIECE = 200;

/** What has become of a message, by the outcome of the turn that carries it. */
const FATES = { running: 'sending', done: 'sent', stopped: 'stopped', failed: 'failed' };

/** Shows all of a value. A long one is in pieces, of which the browser lays out only those in view. */
function print(pre, value) {
  const lines = JSON.stringify(value, null, 2)?.split('\n') ?? [];
  let count = 0;
  for (let start = 0; start < lines.length; start += LINES_PER_PIECE) {
    const text = lines.slice(start, start + LINES_PER_PIECE).join('\n');
    const piece = pre.children[count++] ?? pre.appendChild(element('span'));
    if (piece.textContent !== text) piece.textContent = text;
  }
  for (const extra of [...pre.children].slice(count)) extra.remove();
  return pre;
}

function addEntry(list, className, ...content) {
  list.prepend(element('li', { className }, ...content));
  list.children[MOST_ENTRIES]?.remove();
}

/** By these, a turn's input is matched with the messages that were announced. */
const actionKey = ({ surfaceId, name, timestamp }) => JSON.stringify([surfaceId, name, timestamp]);
const errorKey = (error) => JSON.stringify(error);

/** Shows the data models, outgoing messages and errors of every host in `view`, from the events that bubble to it. */
export function addInspector(view) {
  const panel = view.appendChild(fromTemplate('inspector'));
  const [toggle, choice, model, sent, faults] = panel.querySelectorAll('button, select, pre, ol');
  /** The host and the option of each surface, by id. */
  const surfaces = new Map();

  toggle.addEventListener('click', () => (toggle.ariaExpanded = toggle.ariaExpanded !== 'true'));

  view.addEventListener('a2ui-surface', ({ target: host, detail: { surfaceId, status } }) => {
    if (status === 'deleted') {
      surfaces.get(surfaceId)?.option.remove();
      surfaces.delete(surfaceId);
    } else if (!surfaces.has(surfaceId)) {
      surfaces.set(surfaceId, { host, option: choice.appendChild(new Option(surfaceId, surfaceId)) });
      // A restored conversation comes back from its end, so the latest event may not be of the latest surface.
      host.updateComplete.then(() => (choice.value = host.store.surfaceIds.at(-1)));
    }
  });

  view.addEventListener('input', inspectSurface);
  view.addEventListener('focusin', inspectSurface);
  function inspectSurface(event) {
    const id = event.composedPath().find((node) => node.dataset?.surfaceId)?.dataset.surfaceId;
    if (id) choice.value = id;
  }

  // The event says only that a message is owed. Whether it went is known from its turn.
  view.addEventListener('a2ui-message', ({ detail: { message, metadata } }) => {
    const kind = Object.keys(message).find((key) => key !== 'version');
    const action = message.action ?? message.userAction;
    const key = action ? actionKey(action) : message.error && errorKey(message.error);
    const fate = element('i', { key }, key ? 'not sent' : '');
    const summary = element('summary', {}, element('b', {}, kind), ` ${message[kind].name ?? ''} `, fate);
    for (const earlier of sent.querySelectorAll('[open]')) earlier.open = false;
    addEntry(sent, '', element('details', { open: true }, summary, print(element('pre'), { message, metadata })));
  });

  view.addEventListener('a2ui-turn', ({ detail: { turn } }) => {
    const { action, errors = [] } = turn.input ?? {};
    const keys = action ? [actionKey(action)] : errors.map(errorKey);
    const words = turn.error?.reason === 'unreachable' ? 'not sent' : FATES[turn.outcome];
    for (const fate of sent.querySelectorAll('summary i')) if (keys.includes(fate.key)) fate.textContent = words;
  });

  view.addEventListener('a2ui-error', (event) => {
    // Shown here, and so not in the console.
    event.preventDefault();
    const { severity, code, message, surfaceId, path } = event.detail;
    const place = [surfaceId, path].filter(Boolean).join(' ');
    const title = element('b', {}, `${severity} ${code}`);
    addEntry(faults, severity, title, element('p', {}, message), element('code', {}, place));
  });

  /** No event tells of a change to a data model, which either side may write at any rate. A large one is read less often. */
  function refresh() {
    const start = performance.now();
    if (!view.hidden && !document.hidden) print(model, surfaces.get(choice.value)?.host.getDataModel(choice.value));
    setTimeout(refresh, Math.max(REFRESH_MS, 20 * (performance.now() - start)));
  }
  refresh();

  return {
    clear() {
      surfaces.clear();
      for (const part of [choice, model, sent, faults]) part.replaceChildren();
    },
  };
}
