/** The messages that workloads are made of. Every call makes new objects, since a renderer may keep or change them. */
import { create, remove, write } from '../../support/agents/messages.js';

export { create, remove, write };

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const update = (components, surfaceId = 's') => ({
  version: 'v0.9',
  updateComponents: { surfaceId, components },
});

export const text = (id, value, more) => ({ id, component: 'Text', text: value, ...more });

export const column = (id, children) => ({ id, component: 'Column', children });

export const list = (id, componentId, path) => ({ id, component: 'List', children: { componentId, path } });

const button = (id, context) => [
  { id, component: 'Button', child: `${id}-label`, action: { event: { name: 'choose', context } } },
  text(`${id}-label`, 'Choose'),
];

export const cardTitle = (n) => `Offer ${n}`;

/** What a Markdown card has in bold. It is a text node of its own only once the marks were parsed. */
export const cardEmphasis = (n) => `room ${n}`;

/** Ten components, under the id `card-n`. */
export function card(n, { markdown = false } = {}) {
  const id = (part) => `${part}-${n}`;
  const body = markdown
    ? `We have **${cardEmphasis(n)}** for you, with _breakfast_:\n\n- a view of the harbour\n- late checkout`
    : `We have room ${n} for you, with breakfast, a view of the harbour and late checkout.`;
  return [
    { id: id('card'), component: 'Card', child: id('content') },
    column(id('content'), ['title', 'body', 'rule', 'footer'].map(id)),
    text(id('title'), cardTitle(n), { variant: 'h3' }),
    text(id('body'), body),
    { id: id('rule'), component: 'Divider' },
    { id: id('footer'), component: 'Row', children: ['price', 'terms', 'choose'].map(id), align: 'center' },
    text(id('price'), `${80 + n} euros`),
    text(id('terms'), 'Free cancellation', { variant: 'caption' }),
    ...button(id('choose'), { offer: n }),
  ];
}

export const cardColumn = (count, first = 0) =>
  column(
    'root',
    times(count, (i) => `card-${first + i}`),
  );

/** A whole surface of `count` cards, numbered from `first`. */
export const cards = (count, { first = 0, surfaceId = 's', markdown } = {}) => [
  create(surfaceId),
  update([cardColumn(count, first), ...times(count, (i) => card(first + i, { markdown })).flat()], surfaceId),
];

/** A whole surface of `count` cards of seven components, each with a bound field and a button that sends it. */
export function forms(count, first = 0) {
  const numbers = times(count, (i) => first + i);
  const form = (n) => {
    const id = (part) => `${part}-${n}`;
    const note = { path: `/notes/n${n}` };
    return [
      { id: id('card'), component: 'Card', child: id('content') },
      column(id('content'), ['title', 'body', 'note', 'choose'].map(id)),
      text(id('title'), cardTitle(n), { variant: 'h3' }),
      text(id('body'), `We have room ${n} for you, with breakfast and late checkout.`),
      { id: id('note'), component: 'TextField', label: `Wishes for room ${n}`, value: note },
      ...button(id('choose'), { offer: n, note: { ...note } }),
    ];
  };
  const notes = Object.fromEntries(numbers.map((n) => [`n${n}`, `Quiet side ${n}`]));
  return [create(), write('/', { notes }), update([cardColumn(count, first), ...numbers.flatMap(form)])];
}

/** A whole surface of 31 components, with no card or button among them. */
export function table(n) {
  const ids = times(6, (row) => `row-${row}`);
  const lines = ids.flatMap((id) => {
    const cells = times(4, (cell) => text(`${id}-${cell}`, `Cell ${n}.${cell} of ${id}`, { weight: 1 }));
    return [{ id, component: 'Row', children: cells.map(({ id }) => id) }, ...cells];
  });
  return [create(), update([column('root', ids), ...lines])];
}

/** One surface of a chat. */
export const bubble = (n, options) => cards(1, { first: n, surfaceId: `s${n}`, ...options });

/** The batch that adds card `n` to a column of the cards before it. */
export const growth = (n) => [...(n ? [] : [create()]), update([cardColumn(n + 1), ...card(n)])];

export const expectCards = (count, first = 0) => ({
  top: [cardTitle(first)],
  end: [cardTitle(first + count - 1)],
  all: times(count, (i) => cardTitle(first + i)),
});

export const itemName = (n) => `Item ${n}`;

export const item = (n) => ({ id: `item-${n}`, name: itemName(n), note: `${n % 50} in stock`, price: 5 + (n % 90) });

/** A whole surface: a list template of eight components over `count` items. */
export const rows = (count) => [
  create(),
  write('/', { items: times(count, item) }),
  update([
    list('root', 'row', '/items'),
    { id: 'row', component: 'Card', child: 'line' },
    { id: 'line', component: 'Row', children: ['words', 'price', 'choose'], align: 'center' },
    column('words', ['name', 'note']),
    text('name', { path: 'name' }),
    text('note', { path: 'note' }, { variant: 'caption' }),
    text('price', { call: 'formatCurrency', args: { value: { path: 'price' }, currency: 'USD' } }),
    ...button('choose', { item: { path: 'id' } }),
  ]),
];

export const expectRows = (count) => ({ top: [itemName(0), '$5.00'], end: [itemName(count - 1)] });

const section = (n) => `## Part ${n}

An agent **describes** an interface, and the page draws it with _its own_ components. Nothing that the agent sends is
run as code, so \`updateComponents\` can come from anywhere, and a slow answer shows a piece at a time.

- The structure arrives as a flat list
- The data arrives **separately**
- Actions go back as messages

> Each part of the answer is useful before the next one has arrived.

`;

/** 8 kB of Markdown, from the heading "Part 0" to a bold "The end". */
export const article = () => `${times(20, section).join('')}**The end**`;

export const asLines = (messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');
