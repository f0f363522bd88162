import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';
import { get, Reference } from '../support/promises/reference.js';

const { button, card, column, each, field, list, tabs, text, times } = m;
const open = useHost();

const SEEDS = Number(process.env.MODEL_SEEDS ?? 12);
const STEPS = 60;

function randomness(seed) {
  const below = (bound) => Math.floor(((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * bound);
  const pick = (options) => options[below(options.length)];
  const shuffle = (items) => times(items.length, () => items.splice(below(items.length), 1)[0]);
  return { below, pick, shuffle };
}

/** An agent that sends random components and data. A field's label says which data it is bound to. */
function randomAgent({ below, pick, shuffle }, reference) {
  const top = ['root', 'c1', 'c2', 'c3', 'x', 'y', 'z', 'go', 'never'];
  const inRow = ['r1', 'note', 'echo', 'tags'];
  const container = (id, ids) => {
    const some = times(1 + below(4), () => pick(ids));
    return pick([column(id, some), column(id, some), list(id, some), card(id, some[0]), tabs(id, ...some)]);
  };
  const component = () => {
    const [outer, leaf, name] = [pick(top.slice(0, 4)), pick(['x', 'y', 'z']), pick(['a', 'b'])];
    return pick([
      container(outer, top),
      container(outer, top),
      pick([list, column])(pick(['c2', 'c3', leaf]), each(pick(['row', 'note']), '/items')),
      container(pick(['row', 'r1']), inRow),
      pick([field(leaf, `/form/${name}`, name), text(leaf, { path: `/form/${name}` })]),
      pick([text('echo', { path: 'note' }), text('echo', { path: '/form/a' })]),
    ]);
  };
  const start = [
    column('root', ['x', 'c1', 'c2', 'go']),
    card('c1', 'y'),
    list('c2', each('row', '/items')),
    column('row', ['note', 'tags']),
    list('tags', each('note', 'tags')),
    field('note', 'note', { path: 'id' }),
    field('x', '/form/a', 'a'),
    field('y', '/form/b', 'b'),
    ...button('go'),
  ];

  let ids = 0;
  const word = (old) => (below(4) ? old : pick(['', 'one', 'two', undefined]));
  const item = (old, parent) => {
    const id = old?.id ?? `${parent}i${++ids}`;
    return { id, note: word(old?.note), ...(!parent && { tags: items(old?.tags, `${id}/`) }) };
  };
  const items = (old = [], parent = '') => {
    const next = [...times(below(old.length > 3 ? 1 : 3), () => undefined), ...old.filter(() => below(8))];
    return (below(2) ? shuffle(next) : next).map((one) => item(one, parent));
  };
  const write = () => {
    const { form, items: old = [] } = reference.sent;
    const nextForm = { a: word(form?.a), b: word(form?.b) };
    const row = ['items', below(old.length)];
    const present = get(reference.sent, row);
    return pick([
      [[], { form: nextForm, items: items(old) }],
      [['items'], items(old)],
      [['form'], below(5) ? nextForm : undefined],
      [['form', 'a'], nextForm.a],
      ...(present
        ? [
            [row, item(below(3) ? present : undefined, '')],
            [[...row, 'note'], word(present.note)],
            [[...row, 'tags'], items(present.tags, `${present.id}/`)],
          ]
        : []),
    ]);
  };
  return { start, component, write };
}

function addressOf(label) {
  const [item, tag] = label.split('/');
  if (item[0] !== 'i') return ['form', label];
  return ['items', { id: item }, ...(tag ? ['tags', { id: label }] : []), 'note'];
}

/** Runs in the page: all that a host shows, as lines. */
function outline(host) {
  const lines = (node, indent) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data.trim() ? [indent + node.data.trim()] : [];
    // Which tab is selected depends on where the person has been, and not on the state.
    if (/^tab(?:list|panel)$/.test(node.role)) return [indent + node.textContent.trim()];
    // So does the mark that takes the focus from a control which has gone.
    if (node.matches('div[tabindex="-1"]')) return [];
    const attributes = [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort();
    const children = [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes];
    return [
      `${indent}${node.localName} ${attributes} ${node.value ?? ''}`,
      ...children.flatMap((child) => lines(child, `${indent} `)),
    ];
  };
  return lines(host.shadowRoot.firstElementChild, '');
}

/** Runs in the page: types into, or presses, the control that `choice` lands on, and says which that was. */
function operate([choice, value]) {
  const elements = window.all('a2h-text-field, a2h-button').filter((element) => element.checkVisibility());
  const { shadowRoot } = elements[choice % elements.length] ?? {};
  const input = shadowRoot?.querySelector('input');
  if (!input) return shadowRoot && (shadowRoot.querySelector('button').click(), { pressed: true });
  input.focus();
  input.value = value;
  input.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  return { label: input.labels[0].textContent };
}

test('after any messages and edits, the data is the reference data and the DOM is a fresh render', async (t) => {
  const ui = await open(t);
  const host = await ui.page.locator('a2ui-host').elementHandle();
  const dialects = ['v0.9', 'v1.0', '1.0'].map((name) => m.dialects[name]);
  let edits = 0;

  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = randomness(seed * 7919);
    const reference = new Reference();
    const agent = randomAgent(random, reference);
    const { create, define, write } = dialects[seed % 3];
    const components = new Map();
    const redefine = (changed) => {
      for (const component of changed) components.set(component.id, component);
      return define(changed);
    };
    const rewrite = ([keys, value]) => {
      reference.write(keys, value && JSON.parse(JSON.stringify(value)));
      return write(`/${keys.join('/')}`, value ?? (seed % 3 ? null : undefined));
    };
    await host.evaluate((element) => element.reset());
    await ui.send(create(), redefine(agent.start));

    for (let step = 1; step <= STEPS; step++) {
      const where = `seed ${seed}, step ${step}`;
      if (random.below(2)) {
        const done = await ui.page.evaluate(operate, [random.below(1000), `typed ${step}`]);
        if (done && !done.pressed) reference.edit(addressOf(done.label), `typed ${step}`);
        edits += Number(!!done);
      } else {
        const message = () => (random.below(4) ? rewrite(agent.write()) : redefine(times(3, agent.component)));
        await ui.send(...times(1 + random.below(3), message));
      }
      assert.deepEqual(await ui.model(), reference.data, where);
      if (step % 10) continue;

      const messages = [create(), define([...components.values()]), write('/', reference.data)];
      const fresh = await ui.page.evaluateHandle(async (batch) => {
        const element = document.body.appendChild(document.createElement('a2ui-host'));
        element.receive(batch);
        await Promise.all([element.updateComplete, window.settled()]);
        return element;
      }, messages);
      assert.deepEqual(await host.evaluate(outline), await fresh.evaluate(outline), where);
      await fresh.evaluate((element) => element.remove());
    }
    assert.deepEqual(
      (await ui.codes()).filter((code) => !['INTEGRITY_ERROR', 'DUPLICATE_ID'].includes(code)),
      [],
    );
  }
  assert.ok(edits > SEEDS * 10, `Only ${edits} edits found a control.`);
});
