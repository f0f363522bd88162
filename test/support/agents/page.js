import { after, before, mock } from 'node:test';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { listen } from '../../../demo/agent/listen.js';
import { launch } from '../browser.js';
import { formAgent } from './agent.js';
import { serve } from './server.js';

/** Runs in each frame before its own scripts, and keeps the details of the host's events in `heard`. */
function record() {
  window.heard = { error: [], status: [], text: [], turn: [] };
  for (const [name, details] of Object.entries(window.heard)) {
    addEventListener(`a2ui-${name}`, (event) => {
      details.push(event.detail);
      event.preventDefault();
    });
  }
}

/** What a test does with a page, or a frame, that shows the test form. */
export function drive(page) {
  const heard = (name) => page.evaluate((key) => window.heard[key], name);
  return {
    page,
    name: page.getByRole('textbox', { name: 'Name' }),
    send: page.getByRole('button', { name: 'Send' }),
    sees: (text) => page.getByText(text).first().waitFor(),
    prompt: (text = 'hello') => page.evaluate((words) => document.querySelector('a2ui-host').prompt(words), text),
    faults: () => heard('error'),
    errors: async () => (await heard('error')).filter(({ severity }) => severity === 'error'),
    texts: async () => (await heard('text')).map(({ text }) => text.trim()),
    turns: () => page.evaluate(() => document.querySelector('a2ui-host').turns),
    status: async () => (await heard('status')).at(-1)?.status,
  };
}

/** Gives the tests of a file one browser, and a site that serves the build from an origin other than any agent's. */
export function useBrowser() {
  // The A2A SDKs log every request that they refuse.
  mock.method(console, 'error', () => {});
  let browser;
  let site;
  before(async () => {
    const app = express()
      .use('/dist', express.static(fileURLToPath(new URL('../../../dist', import.meta.url))))
      .get('/', ({ query }, response) => response.send(`<!doctype html><html lang="en">${query.html}`));
    [browser, site] = await Promise.all([launch(), listen(app)]);
  });
  after(() => Promise.all([browser.close(), site.close()]));

  async function newPage(t) {
    const page = await browser.newPage();
    const uncaught = [];
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => uncaught.push(error));
    t.after(async () => {
      await page.close();
      if (uncaught.length) throw uncaught[0];
    });
    await page.addInitScript(record);
    return page;
  }

  async function visit(t, html) {
    const page = await newPage(t);
    await page.goto(`${site.url}/?${new URLSearchParams({ html })}`);
    return drive(page);
  }

  const open = (t, body) => visit(t, `<script type="module" src="/dist/a2ui-host.js"></script>${body}`);

  /** A host on `wire` to a new server for `agent`. `setup` is page code that may configure `host`. */
  async function connect(t, wire, { agent = formAgent(), setup = '', ...settings } = {}) {
    const server = await serve(t, wire.mount(agent), settings);
    const script = `<script>const host = document.querySelector('a2ui-host'); ${setup}</script>`;
    const ui = await open(t, `<a2ui-host ${wire.attributes(server.url)}></a2ui-host>${script}`);
    // The turn may be one that the test never lets finish.
    const asked = wire.greets ? undefined : ui.prompt().catch(() => {});
    return { ...ui, agent, server, asked };
  }

  return { newPage, visit, open, connect };
}
