import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { listen } from '../../../demo/agent/listen.js';
import { launch } from '../browser.js';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'";
const PAGE = `<!doctype html><html lang="en"><title>Test</title><link rel="icon" href="/files/icon">
<script type="module" src="/dist/a2ui-host.js"></script><div id="box"><a2ui-host></a2ui-host></div>`;

/** Runs in the page before its own scripts. */
function prepare() {
  window.heard = { error: [], action: [], message: [], violation: [] };
  for (const name of ['error', 'action', 'message']) {
    addEventListener(`a2ui-${name}`, (event) => {
      window.heard[name].push(event.detail);
      if (name === 'error') event.preventDefault();
    });
  }
  addEventListener('securitypolicyviolation', (event) => window.heard.violation.push(event.violatedDirective));
  Object.defineProperty(window, 'host', { get: () => document.querySelector('a2ui-host') });
  window.all = (selector) => [...window.host.shadowRoot.querySelectorAll(selector)];
  window.settled = async (frames = 0) => {
    while (frames--) await new Promise(requestAnimationFrame);
    await window.host.updateComplete;
  };
  window.focused = () => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  };
}

/** Adds `Note`, a custom text field written the plain way, and `Stars`, which sets a value and acts in one click. */
async function addCustomComponents() {
  const { basicCatalog, defineComponent, html, t } = await import('/dist/a2ui-host.js');
  const Note = defineComponent({
    name: 'Note',
    props: { label: t.string().dynamic(), value: t.string().twoWay().optional() },
    render: ({ props, set }) =>
      html`<input
        aria-label=${props.label}
        .value=${props.value ?? ''}
        @input=${(e) => set('value', e.target.value)}
      />`,
  });
  const Stars = defineComponent({
    name: 'Stars',
    props: { value: t.number().twoWay(), action: t.action() },
    render: ({ set, act }) => html`<button @click=${() => (set('value', 5), act())}>Five</button>`,
  });
  window.host.catalogs = [basicCatalog.extend({ components: [Note, Stars] })];
}

function drive(page, cdp) {
  const heard = (name) => page.evaluate((key) => window.heard[key].splice(0), name);
  return {
    page,
    cdp,
    heard,
    /** The codes of the diagnostics since the last call. */
    codes: async () => (await heard('error')).map(({ code }) => code),
    /** One batch, in the DOM. */
    send: (...messages) =>
      page.evaluate((json) => (window.host.receive(JSON.parse(json)), window.settled()), JSON.stringify(messages)),
    settled: (frames = 2) => page.evaluate((count) => window.settled(count), frames),
    model: () => page.evaluate(() => window.host.getDataModel('s')),
    count: (selector) => page.evaluate((which) => window.all(which).length, selector),
    textbox: (name) => page.getByRole('textbox', { name, exact: true }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    compose: (text) => cdp.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 }),
    commit: (text) => cdp.send('Input.insertText', { text }),
    /** The focused field as `label: te[x]t`, with its selection in brackets; or the tag of whatever else it is. */
    focus: () =>
      page.evaluate(() => {
        const { value, selectionStart: from, selectionEnd: to, labels, ariaLabel, localName } = window.focused();
        if (typeof from !== 'number') return localName;
        const label = ariaLabel ?? labels[0].textContent;
        return `${label}: ${value.slice(0, from)}[${value.slice(from, to)}]${value.slice(to)}`;
      }),
    /** DOM nodes, listeners and heap bytes, after a garbage collection. */
    async usage() {
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
      for (let i = 0; i < 3; i++) await cdp.send('HeapProfiler.collectGarbage');
      const { nodes, jsEventListeners: listeners } = await cdp.send('Memory.getDOMCounters');
      return { nodes, listeners, heap: (await cdp.send('Runtime.getHeapUsage')).usedSize };
    },
    addCustomComponents: () => page.evaluate(addCustomComponents),
  };
}

/**
 * Gives the tests of a file a function that opens a host under the strict content security policy. A test fails on a
 * violation, an uncaught exception, or a diagnostic that it did not collect. `files` answers requests under `/files`,
 * `args` are for Chromium, and `policy` replaces the strict one.
 */
export function useHost(files = (request, response) => response.status(204).end(), args = [], policy = POLICY) {
  let browser;
  let site;
  before(async () => {
    const app = express()
      .use('/dist', express.static(fileURLToPath(new URL('../../../dist', import.meta.url))))
      .use('/files', files)
      .get('/', (request, response) => response.set('Content-Security-Policy', policy).send(PAGE));
    [browser, site] = await Promise.all([launch(args), listen(app)]);
    site.context = await browser.newContext({ viewport: { width: 800, height: 600 } });
  });
  after(() => Promise.all([browser.close(), site.close()]));

  return async (t) => {
    const page = await site.context.newPage();
    const uncaught = [];
    page.setDefaultTimeout(8000);
    page.on('pageerror', (error) => uncaught.push(error));
    await page.addInitScript(prepare);
    await page.goto(site.url);
    const ui = drive(page, await site.context.newCDPSession(page));
    t.after(async () => {
      const left = await page.evaluate(() => [...window.heard.violation, ...window.heard.error]);
      await page.close();
      assert.deepEqual([...uncaught, ...left], []);
    });
    return ui;
  };
}
