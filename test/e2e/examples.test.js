import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';
import { answerLocally, exampleSets } from '../support/examples.js';

const { open } = useBrowser();

/** Runs in the page: gives each example a host of its own, and returns those that show nothing. */
async function showAll(examples) {
  const hosts = examples.map(({ name, messages }) => {
    const host = document.querySelector('main').appendChild(document.createElement('a2ui-host'));
    host.dataset.name = name;
    host.receive(messages);
    return host;
  });
  await Promise.all(hosts.map((host) => host.updateComplete));
  return hosts.filter((host) => host.offsetHeight < 16).map((host) => host.dataset.name);
}

/** Runs in the page: the components that stick out of their parent, unless it scrolls. */
function overflowing() {
  return [...document.querySelectorAll('a2ui-host')].flatMap((host) =>
    [...host.shadowRoot.querySelectorAll('*')]
      .filter((element) => getComputedStyle(element).overflowX === 'visible')
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .map((element) => `${host.dataset.name}: ${element.localName}`),
  );
}

async function violations(scheme) {
  document.documentElement.style.colorScheme = scheme;
  document.documentElement.style.background = scheme === 'dark' ? '#121212' : '#fff';
  const { violations } = await window.axe.run('main', {
    runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
    resultTypes: ['violations'],
    preload: false,
  });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

for (const { version, examples, skip } of exampleSets) {
  test(`the official ${version} examples`, { skip }, async (t) => {
    const { page, errors } = await open(t, '<main></main>');
    await answerLocally(page);
    await page.setViewportSize({ width: 320, height: 800 });
    await page.addScriptTag({ path: fileURLToPath(import.meta.resolve('axe-core/axe.min.js')) });
    const empty = await page.evaluate(showAll, examples);

    await t.test('render with no error', async () => assert.deepEqual([empty, await errors()], [[], []]));
    await t.test('fit in 320 px', async () => assert.deepEqual(await page.evaluate(overflowing), []));
    for (const scheme of ['light', 'dark']) {
      await t.test(`pass axe in ${scheme}`, async () => assert.deepEqual(await page.evaluate(violations, scheme), []));
    }
  });
}
