import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import express from 'express';
import { form } from '../support/agents/messages.js';
import { gate, serve } from '../support/agents/server.js';
import { book, serveDemo } from '../support/booking.js';
import { launch } from '../support/browser.js';
import { chatOn, useChat } from '../support/chat.js';
import { serveModel, tagged } from '../support/models/server.js';
import { inRepo, serveFolder } from '../support/package.js';

const { newPage, openChat, visit } = useChat();

const script = (src) => `<script type="module" src="${src}"></script>`;

/** A chat whose agent is in the page, and answers with `replies`. */
const answering = (replies, attributes = '') => `<a2ui-chat ${attributes}></a2ui-chat><script>
  document.querySelector('a2ui-chat').transport = () => ({
    send: async (_, turn) => ${JSON.stringify(replies)}.forEach((one) => turn[one.trim ? 'text' : 'receive'](one)),
  })</script>`;

describe('the widget, from another origin, under a reset and a strict CSP', () => {
  const RESET = `html { font-size: 62.5% } body { text-transform: uppercase; text-align: center; line-height: 3 }
    *, ::before, ::after { margin: 0; padding: 0; border: 0; box-sizing: border-box }
    button, dialog, textarea, svg, [popover] { all: unset; display: none !important }`;

  async function openWidget(t, viewport) {
    const [cdn, agent] = await Promise.all([serveFolder(t, inRepo('dist')), serveDemo(t)]);
    const policy = `default-src 'self' ${cdn} ${agent}; require-trusted-types-for 'script'; trusted-types lit-html`;
    const html = `<!doctype html><html lang="en"><link rel="stylesheet" href="reset.css"><a href="#">Shop</a>
      ${script(`${cdn}/a2ui-chat.js`)}<a2ui-chat launcher transport="a2a" src="${agent}/agent/a2a"></a2ui-chat>`;
    const site = await serve(t, (app) =>
      app
        .get('/reset.css', (_, response) => response.type('css').send(RESET))
        .get('/', (_, response) => response.set('Content-Security-Policy', policy).send(html)),
    );
    const page = await newPage(t);
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (e) => reportError(e.violatedDirective)),
    );
    await page.setViewportSize(viewport);
    await page.goto(site.url);
    const ui = chatOn(page);
    await ui.button('Open chat').click();
    const panel = page.getByRole('dialog', { name: 'Chat' });
    await panel.evaluate((dialog) => Promise.all(dialog.getAnimations().map(({ finished }) => finished)));
    return { ...ui, panel };
  }

  const hasFocus = (locator) => locator.evaluate((element) => element.matches(':focus'));

  test('books a table beside a page that stays usable', async (t) => {
    const ui = await openWidget(t, { width: 1000, height: 800 });
    await ui.page.keyboard.type('Book a table\n');
    await book(ui.log);
    await ui.say('Explain A2UI');
    await ui.log.locator('strong').waitFor();
    const looks = await ui.log.getByText('Booked.', { exact: true }).evaluate((element) => {
      const { fontSize, textTransform, textAlign, lineHeight } = getComputedStyle(element);
      return [fontSize, textTransform, textAlign, lineHeight];
    });
    assert.deepEqual(looks, ['16px', 'none', 'start', '24px']);
    await ui.page.getByRole('link', { name: 'Shop' }).click();
    assert.deepEqual([await ui.panel.isVisible(), await ui.faults()], [true, []]);
  });

  test('fills a phone, keeps the focus as the screen changes, and gives it back on Escape', async (t) => {
    const ui = await openWidget(t, { width: 320, height: 640 });
    const isModal = (wanted) => ui.page.locator(`[part=panel]${wanted ? ':modal' : ':not(:modal)'}`).waitFor();
    assert.deepEqual(await ui.panel.boundingBox(), { x: 0, y: 0, width: 320, height: 640 });
    await ui.page.setViewportSize({ width: 1000, height: 800 });
    await isModal(false);
    await ui.page.setViewportSize({ width: 640, height: 320 });
    await isModal(true);
    assert.ok(await hasFocus(ui.composer));
    await ui.page.keyboard.press('Escape');
    assert.deepEqual([await ui.panel.isVisible(), await hasFocus(ui.button('Open chat'))], [false, true]);
  });
});

describe('both scripts on one page', () => {
  for (const sources of [
    ['a2ui-host.js', 'a2ui-chat.js'],
    ['a2ui-chat.js', 'a2ui-host.js'],
    ['a2ui-host.js?v=2', 'a2ui-chat.js?v=2'],
    ['a2ui-chat.js?v=2', 'a2ui-host.js'],
  ]) {
    test(`${sources.join(', then ')}: they give the same, and share components and a store`, async (t) => {
      const tags = sources.map((source) => script(`/dist/${source}`)).join('');
      const components = [{ id: 'root', component: 'Echo', text: { path: '/text' } }];
      const echo = [
        { version: 'v0.9', createSurface: { surfaceId: 'echo', catalogId: 'own' } },
        { version: 'v0.9', updateComponents: { surfaceId: 'echo', components } },
        { version: 'v0.9', updateDataModel: { surfaceId: 'echo', value: { text: 'Mine' } } },
      ];
      const { page } = await visit(t, `${tags}${answering(['**Here**', form(), echo])}<a2ui-host></a2ui-host>`);
      const missing = await page.evaluate(async (urls) => {
        const [hostApi, chatApi] = await Promise.all(
          urls
            .toSorted()
            .toReversed()
            .map((url) => import(`/dist/${url}`)),
        );
        const { basicCatalog, defineComponent, html, t } = hostApi;
        const render = ({ props }) => html`<p>Echo: ${props.text}</p>`;
        const components = [defineComponent({ name: 'Echo', props: { text: t.string().dynamic() }, render })];
        const chat = document.querySelector('a2ui-chat');
        chat.catalogs = [basicCatalog, basicCatalog.extend({ id: 'own', components })];
        document.querySelector('a2ui-host').store = chat.store;
        // Single letters are what the chunks import.
        return Object.keys(hostApi).filter((name) => name.length > 2 && !(name in chatApi));
      }, sources);
      const ui = chatOn(page);
      await ui.say('Hello');
      await ui.log.locator('strong').waitFor();
      await ui.sees('Echo: Mine');
      await ui.name.fill('Ada');
      await page.locator('a2ui-chat').evaluate((chat) => chat.updateComplete);
      const mirrored = await page.locator('a2ui-host').getByRole('textbox').inputValue();
      assert.deepEqual([missing, mirrored, await ui.faults()], [[], 'Ada', []]);
    });
  }
});

describe('what a chat fetches', () => {
  const scriptsOf = (page) =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => /\/dist\/(a2ui-[a-z]+(?:-[a-z]+)?)/.exec(name)?.[1] ?? []),
    );

  test('is one script for plain prose and a form, and one chunk more for Markdown', async (t) => {
    const plain = await openChat(t, answering(['Gladly.\n\nWho is coming?\n', form()]));
    const marked = await openChat(t, answering(['**Gladly.**', form()]));
    for (const ui of [plain, marked]) {
      await ui.say('Hello');
      await ui.rests();
    }
    assert.deepEqual(await scriptsOf(plain.page), ['a2ui-chat']);
    assert.deepEqual(await scriptsOf(marked.page), ['a2ui-chat', 'a2ui-chat-markdown']);
  });

  test('shows no raw mark while the parser is slow, and all of the text if it fails', async (t) => {
    const ui = await openChat(t, answering(['## Prices\n\nAll **net**:\n\n| Tea | 3 |\n| - | - |']));
    const verdict = gate();
    let isDown = true;
    await ui.page.route('**/a2ui-chat-markdown-*', async (route) => {
      await verdict;
      await (isDown ? route.fulfill({ status: 503 }) : route.continue());
    });
    await ui.say('Hello');
    await ui.sees('All net:');
    assert.doesNotMatch(await ui.log.innerText(), /[#*|]/);
    verdict.open();
    await ui.sees('| Tea | 3 |');
    isDown = false;
    await ui.log.getByRole('table').waitFor();
    assert.deepEqual(
      (await ui.faults()).map(({ code }) => code),
      ['CHUNK_FAILED'],
    );
  });
});

describe('the storage of a real browser', () => {
  test('is blocked: the chat says so, and works', async (t) => {
    const { page } = await visit(t, '');
    const cdn = await serveFolder(t, inRepo('dist'));
    const sandboxed = `${script('/a2ui-chat.js')}${answering(['Fine.'], 'storage-key="k"')}`;
    await page.route(`${cdn}/*.js`, (route) =>
      route.fulfill({ path: inRepo('dist/a2ui-chat.js'), headers: { 'Access-Control-Allow-Origin': '*' } }),
    );
    const headers = { 'Content-Security-Policy': 'sandbox allow-scripts' };
    await page.route(`${cdn}/`, (route) => route.fulfill({ contentType: 'text/html', body: sandboxed, headers }));
    await page.goto(cdn);
    const ui = chatOn(page);
    await ui.say('Hello');
    await ui.sees('Fine.');
    assert.match(await ui.notice.innerText(), /not being saved: the browser does not allow storage/);
  });

  test('is shared with a second tab: the one that is behind says so, and keeps its screen', async (t) => {
    const body = script('/a2ui-chat.js') + answering(['Fine.'], 'storage-key="k"');
    const site = await serve(t, (app) =>
      app.get('/', (_, response) => response.send(body)).use(express.static(inRepo('dist'))),
    );
    const browser = await launch();
    t.after(() => browser.close());
    const context = await browser.newContext();
    const [first, second] = [chatOn(await context.newPage()), chatOn(await context.newPage())];
    await first.page.goto(site.url);
    await first.say('One');
    await first.page.waitForFunction(() => localStorage.k?.includes('Fine'));
    await second.page.goto(site.url);
    await second.say('Two');
    await first.notice.getByText('changed in another tab').waitFor();
    assert.deepEqual([await first.words(), await second.notice.count()], ['One Fine.', 0]);
    await second.page.close();
    await first.page.reload();
    assert.equal(await first.words(), 'One Fine. Two Fine.');
  });

  test('keeps a stored surface whose dialect has not loaded, through later saves', async (t) => {
    const components = [{ id: 'root', component: { Text: { text: { literalString: 'Old style' } } } }];
    const old = [
      { surfaceUpdate: { surfaceId: 's', components } },
      { beginRendering: { surfaceId: 's', root: 'root' } },
    ];
    const ui = await openChat(t, answering([], 'storage-key="k"'));
    await ui.page.locator('a2ui-chat').evaluate((chat, messages) => chat.receive(messages), old);
    await ui.sees('Old style');
    await ui.page.route('**/a2ui-chat-v0-8-*', (route) => route.abort());
    await ui.page.reload();
    await ui.say('Hello');
    await ui.page.waitForFunction(() => localStorage.k.includes('Hello'));
    await ui.page.unrouteAll();
    await ui.page.reload();
    await ui.sees('Old style');
  });
});

test("a reply reaches the browser's accessibility tree in a live region, and the page's text has it once", async (t) => {
  const ui = await openChat(t, answering(['It is ', 'late.']));
  await ui.say('Hello');
  await ui.page.locator('[data-words]').waitFor({ state: 'attached' });
  const cdp = await ui.page.context().newCDPSession(ui.page);
  const { nodes } = await cdp.send('Accessibility.getFullAXTree');
  const wordsIn = (node) =>
    node.role?.value === 'StaticText'
      ? node.name.value
      : node.childIds.map((id) => wordsIn(nodes.find(({ nodeId }) => nodeId === id))).join('');
  const isLive = ({ properties }) => properties?.some(({ name, value }) => name === 'live' && value.value !== 'off');
  assert.equal(nodes.filter(isLive).map(wordsIn).join(''), 'It is late.');
  assert.equal(await ui.page.getByText('It is late.').count(), 1);
});

test('the manifest describes the chat as it is, with all that a host has', async (t) => {
  const { modules } = JSON.parse(readFileSync(inRepo('dist/custom-elements.json'), 'utf8'));
  const [host, chat] = modules.map(({ declarations }) => declarations[0]);
  const names = (list) => list.map(({ name }) => name);
  for (const kind of ['members', 'attributes', 'events', 'slots', 'cssParts', 'cssProperties']) {
    assert.deepEqual(
      names(host[kind]).filter((name) => !names(chat[kind]).includes(name)),
      [],
      kind,
    );
  }
  const { page } = await openChat(t, '<a2ui-chat launcher open></a2ui-chat>');
  const found = await page.locator('a2ui-chat').evaluate(
    (element, members) => ({
      absent: members.filter((name) => !(name in element)),
      attributes: element.constructor.observedAttributes,
      parts: [...element.shadowRoot.querySelectorAll('[part]')].flatMap(({ part }) => [...part]),
    }),
    names(chat.members),
  );
  assert.deepEqual([chat.tagName, found.absent], ['a2ui-chat', []]);
  assert.deepEqual(names(chat.attributes).sort(), found.attributes.sort());
  assert.deepEqual(
    found.parts.filter((name) => !names(chat.cssParts).includes(name)),
    [],
  );
});

test('the pages in docs/chat.md work', async (t) => {
  const manual = readFileSync(inRepo('docs/chat.md'), 'utf8');
  const examples = (language) =>
    [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);
  const [demo, model] = await Promise.all([serveDemo(t), serveModel(t, [{ text: tagged(form()) }])]);
  const pages = examples('html').map((html) =>
    html.replace('"/agent/', `"${demo}/agent/`).replace('"/llm/', `"${model.url}/`),
  );
  assert.equal(pages.length, 2);

  const plain = chatOn((await visit(t, pages[0])).page);
  await plain.say('Hello');
  await plain.name.waitFor();

  const [[css], [code]] = [examples('css'), examples('js')];
  const widget = chatOn((await visit(t, `${pages[1]}<style>${css}</style><script>${code}</script>`)).page);
  await widget.button('Chat öffnen').click();
  await widget.button('Book a table').click();
  await book(widget.log);
  assert.equal((await widget.page.getByRole('dialog').boundingBox()).width, 482);
  assert.deepEqual([await plain.faults(), await widget.faults()], [[], []]);
});
