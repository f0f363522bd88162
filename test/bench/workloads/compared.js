/** The workloads that every renderer runs. `index.js` describes their fields. */
import * as content from './content.js';
import { following, playing } from './playing.js';

const { article, bubble, cardEmphasis, cards, create, expectCards, expectRows, growth, item } = content;
const { forms, remove, rows, text, times, update, write } = content;

const firstForm = (megabits, latency, target) => ({
  name: `first-form-${megabits}`,
  title: `From the page's first byte to a usable form, at ${megabits} Mbit/s and ${latency} ms (wall time)`,
  network: { megabits, latency },
  peers: ['lit'],
  targets: { time: target },
});

const longList = (count, targets, peerRuns) => ({
  name: `list-${count}`,
  title: `Templated list, ${count.toLocaleString('en')} rows of 8 components`,
  targets,
  peerRuns,
  prepare: playing(() => [rows(count)]),
  expect: expectRows(count),
});

/** Visits all of 500 rows in a scattered order, twice in 1,000 steps. */
const scattered = (step) => (step * 37) % 500;

const singleUpdates = () =>
  times(40, (frame) =>
    times(25, (i) => {
      const step = frame * 25 + i;
      return write(`/items/${scattered(step)}/note`, `Row ${scattered(step)}, pass ${step < 500 ? 1 : 2}`);
    }),
  );

const RESTOCKED = [0, 125, 250, 375, 499];

function resend(round) {
  const items = times(500, item);
  for (const n of RESTOCKED) items[n].note = `Row ${n}, round ${round}`;
  return [write('/', { items })];
}

function streamedArticle() {
  const source = article();
  return times(180, (i) => [write('/text', source.slice(0, Math.ceil((source.length * (i + 1)) / 180)))]);
}

export const compared = [
  firstForm(1.6, 150, 2),
  firstForm(9, 60, 1.6),
  {
    name: 'cold',
    title: 'Cold page: load the script, show two cards (Markdown on)',
    cold: true,
    markdown: true,
    targets: { cpu: 2 },
    prepare: playing(() => [cards(2, { markdown: true })]),
    expect: { ...expectCards(2), top: [cardEmphasis(0), cardEmphasis(1)] },
  },
  {
    name: 'replace',
    title: 'Replace a screenful of cards with fields by one of the same shape, 40 times',
    targets: { cpu: 2 },
    prepare: playing(
      () => times(40, (i) => [remove(), ...forms(3, 3 * (i + 1))]),
      () => forms(3),
    ),
    expect: { ...expectCards(3, 120), gone: [content.cardTitle(0), content.cardTitle(119)] },
  },
  {
    name: 'replace-unlike',
    title: 'The same, by one of another shape',
    targets: { cpu: 1.6 },
    prepare: playing(
      () => times(40, (i) => [remove(), ...(i % 2 ? forms(3, i) : content.table(i))]),
      () => forms(3),
    ),
    expect: expectCards(3, 39),
  },
  {
    name: 'mount',
    title: 'Mount 200 cards, each with a bound field and a button',
    targets: { cpu: 1.5, frame: 3 },
    prepare: playing(() => [forms(200)]),
    expect: expectCards(200),
  },
  {
    name: 'grow',
    title: 'A column that grows by one card a frame for 60 frames, scrolled along',
    targets: { cpu: 1.4 },
    prepare: following(() => times(60, growth)),
    expect: expectCards(60),
  },
  {
    name: 'chat',
    title: '60 surfaces in a chat that scrolls along (Markdown on)',
    markdown: true,
    targets: { cpu: 1.6 },
    prepare: following(() => times(60, (n) => bubble(n, { markdown: true }))),
    expect: { ...expectCards(60), all: times(60, cardEmphasis) },
  },
  longList(1000, { cpu: 20, heap: 10 }, 3),
  longList(10_000, { cpu: 50, heap: 20 }, 1),
  {
    name: 'updates',
    title: '1,000 single-value updates to a 500-row list over 40 frames',
    targets: { cpu: 6 },
    peerRuns: 3,
    prepare: playing(singleUpdates, () => rows(500)),
    expect: { top: ['Row 0, pass 2'], end: ['Row 499, pass 2'] },
  },
  {
    name: 'resend',
    title: 'The whole 500-row model resent with 1% changed, 10 times',
    targets: { cpu: 3 },
    prepare: playing(
      () => times(10, resend),
      () => rows(500),
    ),
    expect: { top: ['Row 0, round 9'], end: ['Row 499, round 9'] },
  },
  {
    name: 'markdown',
    title: '8 kB of Markdown streamed in 180 updates, scrolled along',
    markdown: true,
    targets: { cpu: 4 },
    peerRuns: 3,
    prepare: following(streamedArticle, () => [
      create(),
      write('/text', ''),
      update([text('root', { path: '/text' })]),
    ]),
    expect: { top: ['Part 0', 'describes'], end: ['The end'], all: times(20, (n) => `Part ${n}`) },
  },
  {
    name: 'size-plain',
    title: 'Script fetched before the first plain card, gzipped',
    cold: true,
    budget: 110_500,
    prepare: playing(() => [cards(1)]),
    expect: expectCards(1),
  },
  {
    name: 'size-markdown',
    title: 'The same once Markdown is used',
    cold: true,
    markdown: true,
    budget: 133_000,
    prepare: playing(() => [cards(1, { markdown: true })]),
    expect: { top: [cardEmphasis(0)] },
  },
];
