/** The workloads that only our renderer runs, each at a small and a large size. `index.js` describes their fields. */
import * as content from './content.js';
import { DIALECTS } from './dialects.js';
import { embedApp } from './mcp-app.js';
import { playing } from './playing.js';

const { cards, column, create, expectCards, expectRows, growth, list, remove, rows, text, times, update, write } =
  content;

/** `describe(size)` gives the fields of a workload. In `title`, `#` stands for the size. */
const sized = (family, title, sizes, describe) =>
  sizes.map((size) => ({
    name: `${family}-${size}`,
    title: title.replace('#', size.toLocaleString('en')),
    alone: true,
    ...describe(size),
  }));

const check = (call, args, message) => ({ condition: { call, args }, message });

/** Fields with two checks each, an echo of the first, and a button whose check reads them all. */
function form(count) {
  const value = (n) => ({ path: `/fields/f${n}` });
  const field = (n) => ({
    id: `field-${n}`,
    component: 'TextField',
    label: `Field ${n}`,
    value: value(n),
    checks: [
      check('required', { value: value(n) }, 'Fill this in.'),
      check('regex', { value: value(n), pattern: '^[a-z]+$' }, 'Use letters only.'),
    ],
  });
  const filled = times(count, (n) => ({ call: 'required', args: { value: value(n) } }));
  return [
    create(),
    write('/fields', Object.fromEntries(times(count, (n) => [`f${n}`, n ? 'filled' : '']))),
    update([
      column('root', ['echo', ...times(count, (n) => `field-${n}`), 'send']),
      text('echo', value(0)),
      ...times(count, field),
      {
        id: 'send',
        component: 'Button',
        child: 'label',
        action: { event: { name: 'send' } },
        checks: [check('and', { values: filled }, 'Fill in every field.')],
      },
      text('label', 'Send'),
    ]),
  ];
}

const TYPED = 'abcdefghijklmnopqrst';

const keystrokes = sized('keystroke', '20 keystrokes in a form of # fields with checks', [10, 200], (count) => ({
  async prepare(ui) {
    await ui.play([form(count)]);
    return () => ui.type(TYPED);
  },
  expect: { top: [TYPED], end: ['Send'] },
}));

const scrolling = sized('scroll', 'Scroll # rows: 30 steps of 300 px, then 10 jumps', [1000, 100_000], (count) => ({
  async prepare(ui) {
    await ui.play([rows(count)]);
    const steps = times(30, () => () => scrollBy(0, 300));
    const jumps = times(10, (i) => () => scrollTo(0, document.documentElement.scrollHeight * ((i * 0.37 + 0.5) % 1)));
    return () => ui.perform([...steps, ...jumps]);
  },
  expect: expectRows(count),
}));

const GROUPS = [
  [5, 20],
  [200, 20],
  [200, 100],
  [200, 300],
];

const nesting = GROUPS.flatMap(([groups, size]) =>
  sized(`nested-${groups}`, `Nested templates: ${groups} groups of # rows`, [size], () => {
    const group = (g) => ({ name: `Group ${g}`, members: times(size, (m) => ({ name: `Member ${g}.${m}` })) });
    const components = () => [
      list('root', 'group', '/groups'),
      column('group', ['name', 'members']),
      list('members', 'name', 'members'),
      text('name', { path: 'name' }),
    ];
    return {
      prepare: playing(() => [[create(), write('/groups', times(groups, group)), update(components())]]),
      expect: { top: ['Group 0', 'Member 0.0'], end: [`Member ${groups - 1}.${size - 1}`] },
    };
  }),
);

const pickers = sized('picker', 'Show a picker of # options, and filter it with 4 keys', [20, 2000], (count) => {
  const label = (n) => `Option ${`${n}`.padStart(4, '0')}`;
  const last = label(count - 1);
  return {
    prepare(ui) {
      const options = times(count, (n) => ({ label: label(n), value: `${n}` }));
      const picker = { id: 'root', component: 'ChoicePicker', options, value: { path: '/picked' }, filterable: true };
      return async () => {
        await ui.play([[create(), write('/picked', []), update([picker])]]);
        await ui.type(last.slice(-4));
      };
    },
    expect: { top: [last], gone: [label(0)] },
  };
});

const crowds = [
  ...sized('pickers', '# rows with a 50-option picker each', [200], (count) => {
    const options = times(50, (n) => ({ label: `Option ${n}`, value: `${n}` }));
    const components = () => [
      list('root', 'row', '/rows'),
      column('row', ['name', 'picker']),
      text('name', { path: 'name' }),
      { id: 'picker', component: 'ChoicePicker', options, value: { path: 'picked' } },
    ];
    const row = (n) => ({ name: `Row ${n}`, picked: [] });
    return {
      prepare: playing(() => [[create(), write('/rows', times(count, row)), update(components())]]),
      expect: { top: ['Row 0', 'Option 1'], all: [`Row ${count - 1}`] },
    };
  }),
  ...sized('tabs', 'Tabs with # panels of 20 fields', [200], (count) => {
    const field = (id) => ({ id, component: 'TextField', label: `Field ${id}`, value: { path: `/f${id}` } });
    const panel = (p) => [
      column(
        `panel-${p}`,
        times(20, (n) => `${p}.${n}`),
      ),
      ...times(20, (n) => field(`${p}.${n}`)),
    ];
    const tabs = () => ({
      id: 'root',
      component: 'Tabs',
      tabs: times(count, (p) => ({ title: `Tab ${p}`, child: `panel-${p}` })),
    });
    return {
      prepare: playing(() => [[create(), update([tabs(), ...times(count, panel).flat()])]]),
      expect: { top: ['Tab 0', 'Field 0.0'] },
    };
  }),
];

const dialects = Object.entries(DIALECTS).flatMap(([version, rewrite]) =>
  sized(`dialect-${version}`, `# cards in ${version}`, [2, 200], (count) => ({
    async prepare(ui) {
      // Loads the dialect's chunk.
      await ui.play([rewrite(cards(1, { surfaceId: 'first' }))]);
      ui.host.reset();
      return playing(() => [rewrite(cards(count))])(ui);
    },
    expect: expectCards(count),
  })),
);

const stream = (path) => () => ({ src: `${path}?quiet`, actionUrl: path });

/** The host's properties for each endpoint of `../agent.js`. */
const TRANSPORTS = {
  jsonl: stream('/agent/jsonl'),
  sse: stream('/agent/sse'),
  websocket: () => ({ src: `ws://${location.host}/agent/ws?quiet` }),
  a2a: () => ({ transport: 'a2a', src: '/agent/a2a' }),
  'ag-ui': () => ({ transport: 'ag-ui', src: '/agent/ag-ui' }),
  mcp: () => ({ transport: 'mcp', src: '/agent/mcp' }),
};

const surfacesReady = (host, count) =>
  new Promise((resolve) => {
    host.addEventListener('a2ui-surface', ({ detail }) => detail.status === 'ready' && !--count && resolve());
  });

const transports = Object.entries(TRANSPORTS).flatMap(([name, properties]) =>
  sized(`transport-${name}`, `Connect over ${name}, and get # surfaces`, [2, 100], (count) => ({
    prepare: (ui) => async () => {
      Object.assign(ui.host, properties());
      await ui.until(Promise.all([surfacesReady(ui.host, count), ui.host.prompt(`${count}`)]));
      await ui.settle();
    },
    expect: expectCards(count),
  })),
);

const apps = sized('transport-mcp-app', 'Connect as an MCP App, and get # surfaces', [2, 100], (count) => ({
  async prepare(ui) {
    const { host, connect } = await embedApp();
    const batches = times(count, content.bubble);
    return async () => {
      connect(batches);
      await ui.until(surfacesReady(host, count).then(() => host.updateComplete));
      await ui.settle();
    };
  },
  expect: expectCards(count),
}));

/** Yields to the browser now and then, as a network would, so that previews are drawn. */
async function* characters(source, ui) {
  for (let i = 0; i < source.length; i++) {
    if (i % 1000 === 999) await ui.frame();
    yield source[i];
  }
}

const consuming = sized('consume', '`consume` # cards one character at a time, 1,000 a frame', [2, 50], (count) => ({
  prepare(ui) {
    const source = content.asLines(cards(count));
    return () => ui.host.consume(characters(source, ui)).then(() => ui.settle());
  },
  expect: expectCards(count),
}));

const histories = sized('messages', '`messages` set # times to a longer copy of the history', [5, 60], (count) => ({
  prepare(ui) {
    const copies = times(count, (n) => times(n + 1, growth).flat());
    return () => ui.perform(copies.map((history) => () => (ui.host.messages = history)));
  },
  expect: expectCards(count),
}));

const customs = sized('custom', 'Mount # custom components, and update each 10 times', [10, 250], (count) => ({
  prepare(ui) {
    const { basicCatalog, defineComponent, html, t } = ui.api;
    const Badge = defineComponent({
      name: 'Badge',
      props: { text: t.string().dynamic() },
      render: ({ props }) => html`<mark>${props.text}</mark>`,
    });
    ui.host.catalogs = [basicCatalog.extend({ components: [Badge] })];
    const badges = times(count, (n) => ({ id: `badge-${n}`, component: 'Badge', text: { path: `/texts/${n}` } }));
    const ids = badges.map(({ id }) => id);
    const texts = (round) => times(count, (n) => `Badge ${n}.${round}`);
    return playing(() => [
      [create(), write('/texts', texts(0)), update([column('root', ids), ...badges])],
      ...times(10, (i) => [write('/texts', texts(i + 1))]),
    ])(ui);
  },
  expect: { top: ['Badge 0.10'], end: [`Badge ${count - 1}.10`] },
}));

const core = sized('core', 'The core in Node: # cards and as many rows and writes, as text', [20, 2000], (count) => ({
  node: true,
  prepare(store) {
    const writes = times(count, (n) => write(`/items/${n}/note`, 'Sold out'));
    const source = content.asLines([...cards(count), remove(), ...rows(count), ...writes]);
    return () => store.receive(source);
  },
  holds: (store) => store.getDataModel('s').items[count - 1].note === 'Sold out',
}));

export const alone = [
  keystrokes,
  scrolling,
  nesting,
  pickers,
  crowds,
  dialects,
  transports,
  apps,
  consuming,
  histories,
  customs,
  core,
].flat();
