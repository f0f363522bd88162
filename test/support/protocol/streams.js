/** Conversations of our own in each dialect, and the ways in which models and servers write them down. */
import { button, column, jsonl, speak, text } from './messages.js';

const AWKWARD = 'a "quote", a \\ and }] ```json <a2ui-json> // /* “é” 😀\n{"version":"v0.9"}';

function conversation(version, more) {
  const { create, update, write, bind, call, message, at } = speak(version);
  const check = { condition: call('regex', { value: bind('/name'), pattern: '^(?=.*a)\\w+$' }), message: 'No' };
  const when = "${title} ${formatDate(value: /day, format: 'EEE d')}";
  return [
    create({ sendDataModel: true, ...more }),
    update(
      column('root', 'title', 'name', 'list', 'go'),
      text('title', AWKWARD),
      { id: 'name', component: 'TextField', label: 'Name', value: bind('/name'), [`${at}checks`]: [check] },
      { id: 'list', component: 'List', children: { componentId: 'row', path: '/items' } },
    ),
    write('/', { name: 'Ada', day: '2026-03-02', items: [{ title: AWKWARD }, { title: 'b' }] }),
    update(
      text('row', call('formatString', { value: when })),
      button('go', { event: { name: 'go', context: { name: bind('/name') } } }),
      text('label', 'Go'),
      text('title', 'Again'),
    ),
    write('/items/1/title', 'c'),
    create({ surfaceId: 'other' }),
    message('deleteSurface', { surfaceId: 'other' }),
  ];
}

const literal = (literalString) => ({ literalString });
const v0_8 = [
  {
    surfaceUpdate: {
      surfaceId: 's',
      components: [
        { id: 'root', component: { Row: { children: { explicitList: ['title', 'name'] } } } },
        { id: 'title', component: { Text: { text: literal(AWKWARD) } } },
        { id: 'name', component: { TextField: { label: literal('Name'), text: { path: '/user/name' } } } },
      ],
    },
  },
  { dataModelUpdate: { surfaceId: 's', contents: [{ key: 'user', valueMap: [{ key: 'name', valueString: 'Ada' }] }] } },
  { beginRendering: { surfaceId: 's', root: 'root' } },
];

export const conversations = [
  conversation('v0.9', { theme: { primaryColor: '#336699' } }),
  conversation('v1.0', { surfaceProperties: {} }),
  conversation('v1.0', { metadata: {} }),
  conversation('1.0', { dataModel: { name: '' } }),
  v0_8,
];

const pretty = (value) => JSON.stringify(value, null, 2);
const each = (messages, wrap, separator = '\n') => messages.map((message) => wrap(message)).join(separator);

export const framings = {
  JSONL: jsonl,
  'JSONL with a BOM, CRLF and blank lines': (messages) => `\uFEFF${each(messages, JSON.stringify, '\r\n\r\n')}`,
  'objects back to back': (messages) => each(messages, pretty, ''),
  'objects with commas': (messages) => each(messages, JSON.stringify, ',\n'),
  'an array': JSON.stringify,
  'a pretty array': pretty,
  'a wrapper': (messages) => pretty({ messages }),
  'a wrapper with other fields': (messages) => JSON.stringify({ id: { a: [1] }, messages, metadata: { b: '}' } }),
  'a fence': (messages) => `\`\`\`json\n${pretty(messages)}\n\`\`\``,
  'a long fence': (messages) => `\`\`\`\` json\n${jsonl(messages)}\`\`\`\``,
  'a fence of tildes': (messages) => `~~~json\n${jsonl(messages)}~~~`,
  'a fence each': (messages) => each(messages, (message) => `\`\`\`\n${pretty(message)}\n\`\`\``),
  'fences on one line': (messages) => each(messages, (message) => `\`\`\`json${JSON.stringify(message)}\`\`\``, ' '),
  tags: (messages) => each(messages, (message) => `<a2ui-json>${JSON.stringify([message])}</a2ui-json>`, ''),
  'server-sent events': (messages) =>
    each(messages, (message) => `event: a2ui\ndata: ${JSON.stringify(message)}\n\n`, ''),
};

const NOISE = [
  ...'{}[]",:\\/*`<\n\r “”\'x',
  ...['//', '/*', '*/', '```json\n', '<a2ui-json>', '{"version":"v0.9",', '{"messages":[', '\nSome {prose}.\n', 'null'],
  ...['</a2ui-json>', '<think>', '</think>', '\n```\n', '\ndata: ', '\u00a0'],
];

/** `text` with a few cuts, insertions and repeats. */
export function damage(text, { below, pick }) {
  for (let edits = 1 + below(3); edits--;) {
    const at = below(text.length + 1);
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    text = pick([
      head + pick(NOISE) + tail,
      head + pick(NOISE) + tail,
      head + tail.slice(1 + below(3)),
      head + tail.replace(/.*/, ''),
      head + head.slice(-below(80)) + tail,
      head,
    ]);
  }
  return text.toWellFormed();
}
