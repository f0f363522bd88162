import assert from 'node:assert/strict';
import axe from 'axe-core';
import { useBrowser } from '../support/agents/page.js';
import { speak, text } from '../support/protocol/messages.js';
import { assertSubset, suite } from './suite.js';

const { create, update } = speak('v1.0');
const { open } = useBrowser();

async function show(context, components) {
  const { page, faults } = await open(context, '<a2ui-host></a2ui-host>');
  await page.evaluate(
    async (messages) => {
      await customElements.whenDefined('a2ui-host');
      const host = document.querySelector('a2ui-host');
      host.receive(messages);
      await host.updateComplete;
    },
    [create(), update(...components)],
  );
  assert.deepEqual(await faults(), []);
  return page;
}

/** The nodes that Chromium gives to assistive technology, in reading order. */
async function accessibilityTree(page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const inOrder = (node) => (node ? [node, ...node.childIds.flatMap((id) => inOrder(byId.get(id)))] : []);
  return inOrder(nodes[0])
    .filter(({ ignored }) => !ignored)
    .map(({ role, name, description, properties }) => ({
      role: role.value,
      label: name?.value,
      description: description?.value,
      live: properties.find((property) => property.name === 'live')?.value.value,
    }));
}

suite('core/accessibility.json', async ({ surface: { components, ...root }, assertions }, context) => {
  // No version has `Button.title`, so it becomes the button's child.
  const parts = Object.entries(components).flatMap(([id, { title, ...component }]) =>
    title ? [{ id, ...component, child: title, action: { event: { name: 'go' } } }, text(title)] : { id, ...component },
  );
  const page = await show(context, [root, ...parts]);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), assertions.axeCore);
  assert.deepEqual(violations, []);

  const tree = await accessibilityTree(page);
  for (const expected of Object.values(assertions.accessibilityTree)) {
    if (expected.hidden)
      assert.deepEqual(
        tree.filter(({ role }) => /StaticText|image/.test(role)),
        [],
      );
    else
      assertSubset(
        tree.find(({ role, live }) => (expected.live ? live : role === 'button')),
        expected,
      );
  }
});

const SELECTORS = {
  emphasis: 'em',
  strong: 'strong',
  heading: 'h1, h2, h3, h4, h5, h6, [role=heading]',
  list_item: 'li',
  code: 'code',
  html: 'script, iframe, b',
  image: 'img',
  link: 'a',
};

suite('adapter/markdown_subset.json', async ({ markdown, expectVisibleText, expectPresent, expectAbsent }, context) => {
  const page = await show(context, [text('root', markdown)]);
  const count = (kind) => page.locator('a2ui-host').locator(SELECTORS[kind]).count();
  for (const kind of expectPresent) assert.ok(await count(kind), kind);
  for (const kind of expectAbsent) assert.equal(await count(kind), 0, kind);
  const words = (await accessibilityTree(page)).filter(({ role }) => role === 'StaticText').map(({ label }) => label);
  assert.equal(words.join(' ').replace(/\s+/g, ' ').trim(), expectVisibleText);
});
