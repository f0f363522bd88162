import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { rollup } from 'rollup';
import { basicCatalog, catalogToJson } from '../../dist/lib/src/index.js';
import { useBrowser } from '../support/agents/page.js';
import { inRepo } from '../support/package.js';
import { button, column, speak, text } from '../support/protocol/messages.js';
import { common, component } from './harness.js';

const { open } = useBrowser();

test('a page under a strict CSP draws a loaded catalog with built-in, rendered and mapped views', async (t) => {
  const json = catalogToJson(basicCatalog.only('Column', 'Text', 'TextField', 'Button'));
  json.components.Counter = component('Counter', { value: common('DynamicNumber') });
  json.components.Fold = component('Fold', { open: { type: 'boolean' }, child: common('ComponentId') });
  const { create, update, write, bind } = speak('v0.9');
  const messages = [
    create(),
    write('/', { n: 1, name: '' }),
    update(
      column('root', 'name', 'fold', 'send'),
      { id: 'name', component: 'TextField', label: 'Name', value: bind('/name') },
      { id: 'fold', component: 'Fold', open: true, child: 'counter' },
      { id: 'counter', component: 'Counter', value: bind('/n') },
      button('send', { event: { name: 'go', context: { n: bind('/n'), name: bind('/name') } } }),
      text('label', 'Send'),
    ),
  ];
  const policy = "default-src 'self'; require-trusted-types-for 'script'";
  const ui = await open(t, `<meta http-equiv="Content-Security-Policy" content="${policy}"><a2ui-host></a2ui-host>`);
  await ui.page.route('**/app.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: `import { basicCatalog, Catalog, html } from '/dist/a2ui-host.js';
        const catalog = Catalog.fromJson(${JSON.stringify(json)}, {
          Counter: { render: ({ props: { value }, set }) => html\`<button @click=\${() => set('value', value + 1)}>Count \${value}</button>\` },
          Fold: { element: 'details' },
        });
        const host = document.querySelector('a2ui-host');
        host.catalogs = [catalog];
        host.addEventListener('a2ui-action', ({ detail }) => (window.sent = [detail.context, basicCatalog instanceof Catalog]));
        host.receive(${JSON.stringify(messages)});`,
    }),
  );
  await ui.page.evaluate("void import('/app.js')");
  await ui.name.fill('Ada');
  await ui.page.getByRole('button', { name: 'Count 1' }).click();
  await ui.sees('Count 2');
  await ui.send.click();
  assert.deepEqual(await ui.page.evaluate(() => window.sent), [{ n: 2, name: 'Ada' }, true]);
  assert.deepEqual(await ui.errors(), []);
});

test('a bundler drops the importer from an app that does not name Catalog', async () => {
  const hasImporter = async (name) => {
    const app = { resolveId: (id) => (id === 'app' ? id : null), load: (id) => (id === 'app' ? source : null) };
    const source = `export { ${name} } from ${JSON.stringify(inRepo('dist/lib/elements/index.js'))};`;
    const bundle = await rollup({ input: 'app', plugins: [app, nodeResolve({ browser: true })], logLevel: 'silent' });
    const { output } = await bundle.generate({});
    return output.some(({ moduleIds = [] }) => moduleIds.some((id) => /kit[/\\]validator/.test(id)));
  };
  assert.deepEqual([await hasImporter('basicCatalog'), await hasImporter('Catalog')], [false, true]);
});
