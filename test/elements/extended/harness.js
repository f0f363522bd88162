import { show as showBasic, words } from '../basic/harness.js';

export { box, deep, description, focused, style, words } from '../basic/harness.js';
export * from '../../extended/parts.js';

export async function frames(count = 2) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** WebKit is driven through WebDriver, which knows these keys only by their codes. */
const CODES = navigator.vendor.includes('Apple') ? { Escape: '\uE00C', PageDown: '\uE00F', End: '\uE010' } : {};

/** As for the basic components, on a host with the `extended` attribute. */
export async function show(components, options = {}) {
  const setup = (host) => {
    host.extended = true;
    options.setup?.(host);
  };
  const ui = await showBasic(components, { ...options, setup });
  const { keys } = ui;
  const named = (name) => ui.all('button, input').find((control) => (control.ariaLabel ?? words(control)) === name);
  return Object.assign(ui, {
    named,
    keys: (...pressed) => keys(...pressed.map((key) => (Array.isArray(key) ? [CODES[key[0]] ?? key[0]] : key))),
    press: (name) => ui.click(named(name)),
    warnings: () => ui.errors.map(({ message }) => message.replace(/^Component "\w+": /, '')),
    contexts: () => ui.actions.map(({ context }) => context),
  });
}
