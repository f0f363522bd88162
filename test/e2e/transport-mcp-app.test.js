import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { AppBridge } from '@modelcontextprotocol/ext-apps/app-bridge';
import { callTool } from '../../demo/agent/wires/mcp.js';
import { formAgent } from '../support/agents/agent.js';
import { components, write } from '../support/agents/messages.js';
import { drive, useBrowser } from '../support/agents/page.js';
import { until } from '../support/agents/server.js';

const { newPage } = useBrowser();

const read = (path) => readFile(new URL(path, import.meta.url), 'utf8');

/** The manual's example, with the single-file build where it says to put it. */
async function appPage() {
  const [, example] = (await read('../../docs/agents/mcp-app.md')).match(/```html\n(.*?)```/s);
  const bundle = await read('../../dist/a2ui-host.all.js');
  return example.replace(/\/\*.*a2ui-host\.all\.js.*\*\//, () => bundle);
}

/** The official bridge runs here, and the outer page only carries its messages to and from the sandboxed frame. */
async function start(t) {
  const page = await newPage(t);
  const agent = formAgent();
  const asked = { heights: [], links: [], messages: [] };
  const abilities = { serverTools: {}, openLinks: {}, message: { text: {} } };
  const bridge = new AppBridge(null, { name: 'chat', version: '1' }, abilities, { hostContext: { theme: 'dark' } });
  bridge.oncalltool = (params) => callTool(agent, params);
  bridge.onsizechange = ({ height }) => asked.heights.push(height);
  bridge.onopenlink = async ({ url }) => ({ isError: !asked.links.push(url) });
  bridge.onmessage = async ({ content }) => ({ isError: !asked.messages.push(content[0].text) });
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  const transport = {
    start: async () => {},
    close: async () => {},
    send: (message) => page.evaluate((data) => frames[0].postMessage(data, '*'), message),
  };
  await bridge.connect(transport);
  await page.exposeFunction('toBridge', (message) => transport.onmessage(message));
  await page.setContent(
    '<iframe sandbox="allow-scripts" height="500"></iframe><iframe sandbox="allow-scripts"></iframe>',
  );
  await page.evaluate(
    (html) => {
      addEventListener('message', ({ source, data }) => source === frames[0] && window.toBridge(data));
      document.querySelector('iframe').srcdoc = html;
    },
    await appPage(),
  );
  await initialized;
  await bridge.sendToolInput({ arguments: {} });
  await bridge.sendToolResult(await callTool(agent, { name: 'ask', arguments: { text: 'hello' } }));
  const [app, stranger] = page.mainFrame().childFrames();
  return { ...drive(app), agent, asked, bridge, stranger };
}

const resultWith = (message) => ({
  content: [
    {
      type: 'resource',
      resource: { uri: 'a2ui://s', mimeType: 'application/a2ui+json', text: JSON.stringify(message) },
    },
  ],
});

test('a full turn in a sandboxed frame, with its theme, size, prompts and teardown', async (t) => {
  const ui = await start(t);
  await ui.name.fill('Ada');
  await ui.send.click();
  await ui.sees('Hello Ada');
  assert.equal(ui.agent.actions.length, 1);
  await until(() => ui.asked.heights.at(-1) > 80);

  const scheme = () => ui.name.evaluate((field) => getComputedStyle(field).colorScheme);
  assert.equal(await scheme(), 'dark');
  ui.bridge.setHostContext({ theme: 'light' });
  await until(async () => (await scheme()) === 'light');

  await ui.prompt('And another');
  assert.deepEqual(ui.asked.messages, ['And another']);
  await ui.bridge.teardownResource({});
  await until(async () => (await ui.status()) === 'closed');
  assert.deepEqual(await ui.faults(), []);
});

test('a link opens through the host', async (t) => {
  const ui = await start(t);
  const update = components();
  const url = 'https://docs.test/help';
  update.updateComponents.components.at(-1).action = { functionCall: { call: 'openUrl', args: { url } } };
  await ui.bridge.sendToolResult(resultWith([update, write('/note', 'Linked')]));
  await ui.sees('Linked');
  await ui.send.click();
  await until(() => ui.asked.links.length);
  assert.deepEqual(ui.asked.links, [url]);
});

test('only the parent window is listened to', async (t) => {
  const ui = await start(t);
  await ui.sees('Ready');
  const params = resultWith(write('/name', 'From a stranger'));
  await ui.page.evaluate(() => {
    window.arrived = new Promise((resolve) =>
      addEventListener('message', ({ source }) => source !== parent && resolve()),
    );
  });
  await ui.stranger.evaluate((data) => parent.frames[0].postMessage(data, '*'), {
    jsonrpc: '2.0',
    method: 'ui/notifications/tool-result',
    params,
  });
  await ui.page.evaluate(() => window.arrived);
  await ui.bridge.sendToolResult(resultWith(write('/note', 'From the host')));
  await ui.sees('From the host');
  assert.equal(await ui.name.inputValue(), '');
});
