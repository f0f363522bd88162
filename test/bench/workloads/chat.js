/** The workloads of `<a2ui-chat>`. `index.js` describes their fields. */
import { firstForm } from '../../support/first-form.js';
import { article, asLines, cardTitle, forms, times } from './content.js';
import { following, playing } from './playing.js';

const FIRST_ANSWER = `There is a table **tonight**. When shall I book it?\n\n${asLines(firstForm())}`;

const asModelStream = (content) =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: 'stop' }] })}\n\ndata: [DONE]\n\n`;

/** `wire` are the chat's properties, and `body` is what its request gets. */
const firstAnswer = (name, over, wire, body, type) => ({
  name,
  title: `The chat: all that is fetched for a first answer with Markdown and a form, ${over}, gzipped`,
  chat: true,
  cold: true,
  peers: [],
  budget: 127_000,
  prepare: (ui) => async () => {
    Object.assign(ui.host, wire, { fetch: async () => new Response(body, { headers: { 'Content-Type': type } }) });
    await ui.until(ui.host.prompt('Book a table'));
    await ui.settle();
  },
  expect: { top: ['tonight', 'Email', '19:30', 'Book'] },
});

/** What a chat has stored after `count` turns, each with a prompt, Markdown and a form. */
function history(count) {
  const moved = (message, n) => JSON.parse(JSON.stringify(message).replace('"surfaceId":"s"', `"surfaceId":"s${n}"`));
  const turn = (n) => ({
    id: `turn-${n}`,
    input: { text: `Is room ${n} free?` },
    parts: [
      { type: 'text', text: `Yes, **room ${n}** is free. It has:\n\n- a view of the harbour\n- late checkout` },
      { type: 'surface', surfaceId: `s${n}` },
    ],
    outcome: 'done',
  });
  return JSON.stringify({
    format: 1,
    turns: times(count, turn),
    surfaces: times(count, (n) => forms(1, n).map((message) => moved(message, n))).flat(),
    places: times(count, (n) => ({ surfaceId: `s${n}`, shownIn: `turn-${n}`, typing: [] })),
  });
}

/** Stores such a history, and returns what makes the chat load it. */
function store(ui, count) {
  localStorage.setItem('bench', history(count));
  return () => ui.perform([() => (ui.host.storageKey = 'bench')]);
}

const allTurns = (count) => times(count, (n) => [`Is room ${n} free?`, `room ${n}`, cardTitle(n)]).flat();

/** Starts a turn for the prose that follows. A library has no turns. */
const ask = (ui) => ui.perform([() => ui.host?.prompt('Tell me more')]);

/** One workload after 2 turns, and the same after 200, which may cost a quarter more: that is the noise of a run. */
const afterFewAndMany = ({ name, title, prepare, top }) =>
  [2, 200].map((count) => ({
    name: `${name}-${count}`,
    title: `${title}, after ${count} turns`,
    chat: true,
    alone: true,
    limit: count > 2 ? { cpu: 1.25, of: `${name}-2` } : undefined,
    async prepare(ui) {
      await store(ui, count)();
      return prepare(ui);
    },
    expect: { top, all: allTurns(count) },
  }));

const DRAFT = 'Is there a quiet room with a view, and may I bring a dog? '.repeat(2);

function typing(ui) {
  ui.host.focus();
  return async () => {
    await ui.perform([...DRAFT].map((key) => () => document.execCommand('insertText', false, key)));
    if (localStorage.getItem('bench:draft') !== DRAFT) throw new Error('The draft is not what was typed.');
  };
}

async function streaming(ui) {
  await ask(ui);
  return () => ui.play(['**Gladly.**', ...times(118, (n) => ` word${n}`), ' **Enjoy**']);
}

const PIECES = 180;

function articleInPieces() {
  const source = article();
  const endOf = (piece) => Math.ceil((source.length * piece) / PIECES);
  return times(PIECES, (i) => source.slice(endOf(i), endOf(i + 1)));
}

export const chat = [
  firstAnswer('size-chat-jsonl', 'over JSONL', { transport: null, actionUrl: '/agent' }, FIRST_ANSWER, 'text/plain'),
  firstAnswer(
    'size-chat-openai',
    'from a model',
    { transport: 'openai', src: '/llm/v1', model: 'bench' },
    asModelStream(FIRST_ANSWER),
    'text/event-stream',
  ),
  {
    name: 'assistant-markdown',
    title: 'The chat: 8 kB of Markdown streamed in 180 pieces, scrolled along',
    chat: true,
    library: 'streamdown',
    targets: { cpu: 5 },
    async prepare(ui) {
      await ask(ui);
      await ui.play(['## Warm\n\n- **up**']);
      await ui.play([[]], () => ui.host?.reset());
      await ask(ui);
      // The chat scrolls by itself.
      return (ui.host ? playing : following)(articleInPieces)(ui);
    },
    expect: { top: [], end: ['The end'], all: times(20, (n) => `Part ${n}`), gone: ['Warm'] },
  },
  {
    name: 'assistant-restore',
    title: 'The chat: restore 200 stored turns, each with Markdown and a form',
    chat: true,
    alone: true,
    limit: { frame: 50 },
    prepare: (ui) => store(ui, 200),
    expect: { top: [cardTitle(199)], all: allTurns(200) },
  },
  ...afterFewAndMany({
    name: 'assistant-typing',
    title: `The chat: ${DRAFT.length} keystrokes in the composer`,
    prepare: typing,
    top: [],
  }),
  ...afterFewAndMany({
    name: 'assistant-words',
    title: 'The chat: 120 streamed words',
    prepare: streaming,
    top: ['Gladly.', 'Enjoy'],
  }),
];
