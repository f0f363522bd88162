import { sendKeys } from '@web/test-runner-commands';
// First, so that the components are those of the chat's script.
import '/dist/a2ui-chat.js';
import { box, deep, words } from '../basic/harness.js';

export { box, focused, style, words } from '../basic/harness.js';
export { create, form, layout, remove, write } from '../../support/agents/messages.js';

// After the chats have left the page, which is when they save.
afterEach(() => localStorage.clear());

export const frames = async (count = 2) => {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
};

export const sleep = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 1000) throw new Error(`Still false: ${condition}`);
    await sleep(10);
  }
}

export const lines = (count, word = 'Line') => Array.from({ length: count }, (_, i) => `${word} ${i}`).join('\n');

/** Presses keys together. WebKit's driver cannot hold one down between two commands. */
async function press(keys) {
  if (navigator.vendor.startsWith('Apple')) return sendKeys({ press: keys.join('+') });
  for (const down of keys) await sendKeys({ down });
  for (const up of keys) await sendKeys({ up });
}

/** A chat of 400 by 500 pixels, whose agent the test plays. `setup` sees the element before it is in the page. */
export async function openChat(attributes = '', { setup, children = '' } = {}) {
  const stage = Object.assign(document.createElement('div'), { className: 'stage' });
  stage.style.cssText = 'width: 400px; height: 500px';
  stage.innerHTML = `<a2ui-chat ${attributes}>${children}</a2ui-chat>`;
  const chat = stage.firstChild;
  const errors = [];
  const requests = [];
  chat.addEventListener('a2ui-error', (event) => {
    errors.push(event.detail);
    event.preventDefault();
  });
  chat.transport = () => ({
    send: (request, link) => new Promise((resolve, reject) => requests.push({ ...request, link, resolve, reject })),
  });
  setup?.(chat);
  document.body.append(stage);

  const settle = async () => {
    await sleep();
    await chat.updateComplete;
  };
  const after = async (change) => {
    change();
    await settle();
  };
  const parts = (name) => [...chat.shadowRoot.querySelectorAll(`[part~='${name}']`)];
  const part = (name) => parts(name)[0];
  const ui = {
    chat,
    stage,
    errors,
    requests,
    after,
    parts,
    part,
    all: (selector) => deep(chat, selector),
    one: (selector) => deep(chat, selector)[0],
    words: () => words(part('log')),
    click: (element) => after(() => element.click()),
    ask: (text = 'Hello') => after(() => void chat.prompt(text)),
    /** The agent says these in answer to the latest request: prose, or messages. */
    say: (...replies) =>
      after(() => {
        const { link } = requests.at(-1);
        for (const reply of replies) link[typeof reply === 'string' ? 'text' : 'receive'](reply);
      }),
    async answer(...replies) {
      await ui.say(...replies);
      await after(requests.at(-1).resolve);
    },
    fail: () => after(() => requests.at(-1).reject(new Error('Boom'))),
    async turn(text, ...replies) {
      await ui.ask(text);
      await ui.answer(...replies);
    },
    /** Real key presses: each string is typed, and each `[...names]` is keys that are pressed together. */
    async keys(...keys) {
      for (const key of keys) {
        if (Array.isArray(key)) await press(key);
        else await sendKeys({ type: key });
      }
      await settle();
    },
    type: (control, value) =>
      after(() => {
        control.value = value;
        control.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
      }),
    /** How far the end of the log is below the view. */
    rest() {
      const { scrollHeight, scrollTop, clientHeight } = part('log');
      return scrollHeight - scrollTop - clientHeight;
    },
    /** How far the top of `element` is below that of the view. */
    offsetOf: (element) => box(element).top - box(part('log')).top,
    async scrollTo(top) {
      await frames();
      part('log').scrollTop = top;
      await frames(3);
    },
  };
  await sleep();
  await settle();
  return ui;
}
