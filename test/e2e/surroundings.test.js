/** A host on pages that are not bare: in frames and scrollers, under a page's styles and policies, beside other hosts. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';
import { firstForm } from '../support/first-form.js';
import { column, create, define, text, times, write } from '../support/promises/messages.js';

const { open, visit } = useBrowser();

const receive = (host, ...messages) =>
  host.evaluate((one, batch) => (one.receive(batch), one.updateComplete), messages);

test('a long list in a frame as tall as its content has rows wherever the parent is scrolled', async (t) => {
  const inner = `<script type=module src=/dist/a2ui-host.js></script><a2ui-host></a2ui-host>`;
  const { page } = await visit(t, `<iframe style="width: 600px; border: 0" srcdoc="${inner}"></iframe>`);
  const frame = page.frameLocator('iframe');
  const host = frame.locator('a2ui-host:defined');
  await host.waitFor({ state: 'attached' });
  const list = { id: 'root', component: 'List', children: { componentId: 'row', path: '/rows' } };
  const rows = times(20_000, (i) => ({ name: `Row ${i}` }));
  await receive(host, create(), define(list, text('row', { path: 'name' })), write('/rows', rows));
  await page
    .locator('iframe')
    .evaluate((one) => (one.style.height = `${one.contentDocument.body.scrollHeight + 16}px`));
  for (const row of [300, 330, 360, 12_000, 700, 19_900]) {
    await page.evaluate((top) => scrollTo(0, top), row * 36);
    await frame.getByText(`Row ${row + 15}`, { exact: true }).waitFor();
    assert.ok((await frame.locator('a2h-text').count()) < 150);
  }
});

test('a chat that scrolls to its end in the frame after each message is at its end', async (t) => {
  const { page } = await open(t, '<div id="outer"></div>');
  const short = await page.evaluate(
    async (surfaces) => {
      const scroller = document
        .querySelector('#outer')
        .attachShadow({ mode: 'open' })
        .appendChild(document.createElement('div'));
      Object.assign(scroller.style, { height: '200px', overflow: 'auto' });
      const host = scroller.appendChild(document.createElement('a2ui-host'));
      const distances = [];
      for (const messages of surfaces) {
        host.receive(messages);
        await new Promise((resolve) => requestAnimationFrame(() => resolve(scroller.scrollTo(0, 1e6))));
        await host.updateComplete;
        distances.push(scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop);
      }
      return Math.max(...distances);
    },
    times(6, (i) => JSON.stringify([create(), define(text('root', 'Line\n'.repeat(60)))]).replaceAll('"s"', `"s${i}"`)),
  );
  assert.ok(short < 1, `${short} px short`);
});

test("the page's text styles and root size do not reach a surface, and its language does", async (t) => {
  const hostile = `html { font-size: 62.5% } body { text-transform: uppercase; font: italic small-caps 700 9px/3 serif;
    text-align: center; letter-spacing: 2px; word-spacing: 9px; text-indent: 3em; white-space: nowrap; color: red;
    text-shadow: 1px 1px red; word-break: break-all; list-style: none }`;
  const shots = [];
  for (const styles of ['', `<style>${hostile}</style>`]) {
    const { page } = await open(t, `${styles}<a2ui-host lang="tr"></a2ui-host>`);
    await receive(page.locator('a2ui-host'), ...firstForm());
    shots.push(await page.locator('a2ui-host').screenshot());
    assert.equal(await page.locator('h2').evaluate((h2) => getComputedStyle(h2).webkitLocale), '"tr"');
  }
  assert.ok(shots[0].equals(shots[1]), 'The two screenshots differ.');
});

test('it works under a list of Trusted Types policies that names lit-html', async (t) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; trusted-types lit-html">`;
  const { page } = await visit(t, '<iframe></iframe>');
  const html = `${policy}<script type="module" src="/dist/a2ui-host.js"></script><a2ui-host></a2ui-host>`;
  await page.locator('iframe').evaluate((one, srcdoc) => (one.srcdoc = srcdoc), html);
  const frame = page.frameLocator('iframe');
  await frame.locator('a2ui-host:defined').waitFor({ state: 'attached' });
  await receive(frame.locator('a2ui-host'), ...firstForm());
  await frame.getByRole('textbox', { name: 'Email' }).waitFor();
});

test('a Button that one host replaces changes no other host, and behaves as a Button on both', async (t) => {
  const { page } = await open(t, '<a2ui-host id="own"></a2ui-host><a2ui-host id="plain"></a2ui-host>');
  await page.evaluate(async () => {
    const { basicCatalog, basicComponents, defineComponent, html } = await import('/dist/a2ui-host.js');
    const render = ({ act, props }) => html`<button @click=${() => act(props.action)}><slot></slot></button>`;
    const components = [defineComponent({ ...basicComponents.Button, render })];
    document.querySelector('#own').catalogs = [basicCatalog.extend({ components })];
  });
  const checks = [{ condition: { path: '/agreed' }, message: 'Agree first' }];
  const modal = [
    { id: 'root', component: 'Modal', trigger: 'open', content: 'inside' },
    { id: 'open', component: 'Button', child: 'icon', action: { event: { name: 'open' } }, checks },
    { id: 'icon', component: 'Icon', name: 'info' },
    text('inside', 'Inside'),
  ];
  for (const host of [page.locator('#own'), page.locator('#plain')]) {
    await receive(host, create(), define(...modal));
    await host.getByRole('button', { name: 'info' }).click({ force: true });
    await host.getByText('Agree first').waitFor();
    assert.equal(await host.locator('dialog[open]').count(), 0);
  }
  assert.equal(await page.locator('#plain a2h-button').count(), 1);
});

test('an Icon that keeps its id and moves into a Button names it, and is silent again outside', async (t) => {
  const { page } = await open(t, '<a2ui-host></a2ui-host>');
  const host = page.locator('a2ui-host');
  const button = { id: 'go', component: 'Button', child: 'icon', action: { event: { name: 'go' } } };
  await receive(host, create(), define(column('root', ['icon']), { id: 'icon', component: 'Icon', name: 'send' }));
  await receive(host, define(column('root', ['go']), button));
  await page.getByRole('button', { name: 'send' }).waitFor();
  await receive(host, define(column('root', ['icon'])));
  assert.equal(await page.getByRole('img').count(), 0);
});

test('an Image whose new URL is slow does not show the old picture under the new description', async (t) => {
  const { page } = await open(t, '<a2ui-host></a2ui-host>');
  const host = page.locator('a2ui-host');
  const body = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  await page.route('**/old.svg', (route) => route.fulfill({ body, contentType: 'image/svg+xml' }));
  await page.route('**/slow.svg', () => {});
  const image = (url, description) => define({ id: 'root', component: 'Image', url, description });
  await receive(host, create(), image('/old.svg', 'Old'));
  await page.getByAltText('Old').evaluate((img) => img.decode());
  await receive(host, image('/slow.svg', 'New'));
  assert.equal(await page.getByAltText('New').evaluate((img) => img.naturalWidth), 0);
});

test('every settable property of the manifest is `in` the element, as React 19 needs', async (t) => {
  const { page } = await open(t, '<a2ui-host></a2ui-host>');
  const { names, missing, host } = await page.evaluate(async () => {
    const [host] = (await (await fetch('/dist/custom-elements.json')).json()).modules[0].declarations;
    const names = host.members.map(({ name }) => name);
    return { host, names, missing: names.filter((name) => !(name in document.createElement('a2ui-host'))) };
  });
  assert.deepEqual([missing, names.includes('fetch'), names.includes('transportOptions')], [[], true, true]);
  const stylable = [...host.cssParts, ...host.cssProperties].map(({ name }) => name);
  for (const name of ['chip-selected', 'code-block', 'table-row', '--a2ui-chart-5'])
    assert.ok(stylable.includes(name), name);
  assert.equal(host.cssProperties.find(({ name }) => name === '--a2ui-radius').default, '8px');
});
