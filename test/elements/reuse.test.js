/** Nothing of a component that is replaced may show through in the new one. */
import { expect } from 'chai';
import { seeded } from '../support/protocol/random.js';
import { button, focused, required, root, show, text } from './basic/harness.js';

const message = (key, body) => ({ version: 'v0.9', [key]: { surfaceId: 's', ...body } });

const replaceSurface = (ui, components, theme) =>
  ui.after(() =>
    ui.host.receive([
      message('deleteSurface'),
      message('createSurface', { catalogId: 'basic', theme }),
      message('updateComponents', { components: components.flat() }),
    ]),
  );

const card = (id, words) => [
  { id, component: 'Card', child: `${id}-body` },
  { id: `${id}-body`, component: 'Column', children: [`${id}-words`, `${id}-go`] },
  text(`${id}-words`, words),
  ...button(`${id}-go`),
];

/** A tree under `root` in which every id starts with `prefix`. Trees are much alike. */
function randomTree({ below, pick }, prefix) {
  const components = [];
  const leaves = [
    () => ({ component: 'Text', text: pick(['One', 'Two', '', '# Head', '**Bold**', '- a\n- b']) }),
    () => ({ component: 'Text', text: 'Three', variant: pick(['h2', 'caption', 'body']) }),
    () => ({ component: 'Divider', axis: pick(['vertical', 'horizontal']) }),
    () => ({ component: 'Icon', name: pick(['star', 'send']) }),
  ];
  const add = (depth, id = `${prefix}${components.length}`) => {
    const component = components[components.push({ id }) - 1];
    const children = () => Array.from({ length: 1 + below(4) }, () => add(depth + 1));
    const align = () => pick(['center', 'stretch']);
    const containers = [
      () => ({ component: 'Card', child: add(depth + 1) }),
      () => ({ component: pick(['Row', 'Column']), children: children(), align: align() }),
      () => ({ component: 'List', children: children(), direction: pick(['vertical', 'vertical', 'horizontal']) }),
      () => ({
        component: 'Button',
        child: add(3),
        action: { event: { name: id } },
        variant: pick(['primary', 'default']),
        ...(!below(3) && { checks: [required('/name', 'Needed')] }),
      }),
    ];
    const kind = depth ? pick(depth > 2 || below(2) ? leaves : containers) : containers[1];
    Object.assign(component, kind(), !below(4) && { weight: 2 }, !below(4) && { accessibility: { label: id } });
    return id;
  };
  add(0, 'root');
  return components;
}

/** All tags, attributes and text, through the shadow roots. */
function markup(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element)) return '';
  const attributes = [...node.attributes]
    .filter(({ name, value }) => name !== 'data-described' && (name !== 'style' || value))
    .map(({ name, value }) => `${name}=${value}`);
  const inner = (parent) => [...(parent?.childNodes ?? [])].map(markup).join('');
  return `<${node.localName} ${attributes.sort().join(' ')}>[${inner(node.shadowRoot)}]${inner(node)}</>`;
}

describe('the elements of what is replaced', () => {
  const ways = {
    'by a new surface': replaceSurface,
    'by components with new ids': (ui, components) => ui.update(components),
  };

  for (const [name, replace] of Object.entries(ways)) {
    it(`${name} show the new content, and act for it`, async () => {
      const ui = await show([root('Column', { children: ['a'] }), ...card('a', 'Before')]);
      await replace(ui, [root('Column', { children: ['b'] }), ...card('b', 'After')]);
      expect(ui.words()).to.equal('After b-go');
      await ui.click(ui.one('button'));
      expect(ui.actions.map(({ name }) => name)).to.deep.equal(['b-go']);
    });

    it(`${name} end up as new ones would`, async () => {
      const random = seeded(11);
      const ui = await show(randomTree(random, 'first'));
      for (let round = 0; round < 40; round++) {
        const tree = randomTree(random, `r${round}-`);
        await replace(ui, tree);
        const fresh = await show(tree);
        expect(markup(ui.host), `round ${round}`).to.equal(markup(fresh.host));
        fresh.host.parentElement.remove();
      }
      expect(ui.errors).to.deep.equal([]);
    });

    it(`${name} do not pass the focus on to another button`, async () => {
      const ui = await show([root('Column', { children: ['a'] }), ...card('a', 'Before')]);
      const old = ui.one('button');
      old.focus();
      await replace(ui, [root('Column', { children: ['b'] }), ...card('b', 'After')]);
      expect(old.isConnected).to.equal(false);
      expect(focused()).to.equal(document.body);
    });
  }

  it('keep nothing of the old theme', async () => {
    const theme = { primaryColor: '#00aa00', agentDisplayName: 'Old agent' };
    const ui = await show([text('root', 'Before')], { theme });
    await replaceSurface(ui, [text('root', 'After')]);
    expect(markup(ui.host)).to.equal(markup((await show([text('root', 'After')])).host));
  });

  it('stay with a component that only moves', async () => {
    const ui = await show([root('Column', { children: ['a'] }), ...card('a', 'Moved')]);
    const old = ui.one('a2h-card');
    await ui.update(root('Column', { children: ['frame'] }), { id: 'frame', component: 'Card', child: 'a' });
    expect(ui.all('a2h-card').indexOf(old)).to.equal(1);
  });

  it('pass on no scroll position', async () => {
    const strip = (prefix) => {
      const ids = Array.from({ length: 30 }, (_, i) => `${prefix} number ${i}`);
      return [root('List', { direction: 'horizontal', children: ids }), ...ids.map((id) => text(id))];
    };
    const ui = await show(strip('First'));
    ui.one('a2h-list').scrollLeft = 500;
    await replaceSurface(ui, strip('Second'));
    expect(ui.one('a2h-list').scrollLeft).to.equal(0);
  });

  it('never include an input', async () => {
    const field = (id) => ({ id, component: 'TextField', label: id, value: '' });
    const ui = await show([root('Column', { children: ['a'] }), field('a')]);
    const old = ui.one('input');
    await ui.type(old, 'Private');
    await ui.update(root('Column', { children: ['b'] }), field('b'));
    expect([old.isConnected, ui.one('input').value]).to.deep.equal([false, '']);
  });
});
