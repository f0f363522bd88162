import { sendKeys } from '@web/test-runner-commands';
import '/dist/a2ui-host.js';

const version = 'v0.9';
const surfaceId = 's';

/** A picture 40 by 20 pixels. */
export const PICTURE = Object.assign(document.createElement('canvas'), { width: 40, height: 20 }).toDataURL();

afterEach(() => document.querySelectorAll('.stage').forEach((stage) => stage.remove()));

/** All that match under `root`, through every shadow root. */
export const deep = (root, selector) =>
  [...(root.shadowRoot?.children ?? []), ...root.children].flatMap((child) => [
    ...(child.matches(selector) ? [child] : []),
    ...deep(child, selector),
  ]);

/** The words that `node` shows, in reading order. */
export function words(node) {
  const read = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.hidden) return '';
    const children =
      node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
    const text = [...children].map(read).join('');
    return getComputedStyle(node).display === 'inline' && node.localName !== 'br' ? text : ` ${text} `;
  };
  return read(node).replace(/\s+/g, ' ').trim();
}

export const box = (element) => element.getBoundingClientRect();
export const style = (element) => getComputedStyle(element);
export const focused = (root = document) =>
  root.activeElement?.shadowRoot?.activeElement ? focused(root.activeElement.shadowRoot) : root.activeElement;

/** The text of what `aria-describedby` names. */
export const description = (control) =>
  (control.getAttribute('aria-describedby') ?? '')
    .split(' ')
    .map((id) => control.getRootNode().getElementById(id)?.textContent.trim())
    .join(' ');

export const root = (component, props) => ({ id: 'root', component, ...props });
export const text = (id, text = id, props) => ({ id, component: 'Text', text, ...props });
export const button = (id, props) => [
  { id, component: 'Button', child: `${id}-text`, action: { event: { name: id } }, ...props },
  text(`${id}-text`, id),
];
export const required = (path, message) => ({ condition: { call: 'required', args: { value: { path } } }, message });

/** Shows components on a new host, `width` pixels wide. `v1` sends them in the dialect that has the later props. */
export async function show(components, { data, theme, width = 600, v1, lang, setup } = {}) {
  const stage = Object.assign(document.createElement('div'), { className: 'stage' });
  stage.style.width = `${width}px`;
  if (lang) stage.lang = lang;
  const host = stage.appendChild(document.createElement('a2ui-host'));
  const actions = [];
  const errors = [];
  host.addEventListener('a2ui-action', ({ detail }) => actions.push(detail));
  host.addEventListener('a2ui-error', (event) => {
    errors.push(event.detail);
    event.preventDefault();
  });
  setup?.(host);
  document.body.append(stage);

  const after = async (change) => {
    change();
    await host.updateComplete;
  };
  const send = (key, body) => host.receive({ version: v1 ? 'v1.0' : version, [key]: { surfaceId, ...body } });
  const ui = {
    host,
    actions,
    errors,
    after,
    all: (selector) => deep(host, selector),
    one: (selector) => deep(host, selector)[0],
    words: () => words(host),
    model: () => host.getDataModel(surfaceId),
    update: (...components) => after(() => send('updateComponents', { components: components.flat() })),
    write: (path, value) => after(() => send('updateDataModel', { path, value })),
    click: (element) => after(() => element.click()),
    leave: (control) => after(() => (control.focus(), control.blur())),
    /** Real key presses: each string is typed, and each `[name]` is one key. */
    async keys(...keys) {
      for (const key of keys) await sendKeys(Array.isArray(key) ? { press: key[0] } : { type: key });
      await host.updateComplete;
    },
    type: (control, value) =>
      after(() => {
        control.value = value;
        control.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
      }),
  };
  const catalogId = `https://a2ui.org/specification/${v1 ? 'v1_0' : 'v0_9'}/catalogs/basic/catalog.json`;
  send('createSurface', { catalogId, ...(theme && { theme }) });
  if (data) send('updateDataModel', { path: '/', value: data });
  await ui.update(components);
  return ui;
}
