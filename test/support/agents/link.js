import { defaultLimits } from '../../../dist/lib/src/shared/limits.js';

/** Just enough framing for the tests' own texts: tagged blocks, or JSON lines. */
function frame(input) {
  if (typeof input !== 'string') return [input].flat();
  const blocks = [...input.matchAll(/<a2ui-json>(.*?)<\/a2ui-json>/gs)].map((match) => match[1]);
  const lines = blocks.length ? blocks : input.split('\n').filter((line) => /^[[{]/.test(line));
  return lines.flatMap((line) => JSON.parse(line));
}

/**
 * Starts a transport on a link that records what it is handed. `applied` is each message that passed the filter, and
 * `batches` groups them with their `repeat` flag. The link is aborted when the test `t` ends.
 */
export function attach(t, factory, url, { actionUrl = '', options = {}, limits, headers } = {}) {
  let controller = new AbortController();
  /** As in the host, later requests get a new signal. */
  function abort() {
    controller.abort();
    controller = new AbortController();
  }
  const seen = { applied: [], batches: [], texts: [], statuses: [], reports: [] };

  function receive(input, { repeat = false, filter = () => true } = {}) {
    const all = frame(input);
    if (typeof input === 'string' && !all.length) seen.texts.push(input);
    const messages = all.filter((message) => filter(message));
    seen.applied.push(...messages);
    if (messages.length) seen.batches.push({ messages, repeat });
  }

  const transport = factory({
    url,
    actionUrl,
    options,
    get signal() {
      return controller.signal;
    },
    limits: { ...defaultLimits, ...limits },
    fetch: (target, init) =>
      fetch(target, { ...init, headers: { ...init?.headers, ...headers }, signal: controller.signal }),
    receive,
    async consume(source, delivery) {
      const text = source instanceof Response ? (await source.text()).replace(/^data: ?/gm, '') : await join(source);
      if (text) receive(text, delivery);
    },
    text: (text) => seen.texts.push(text),
    status: (status) => seen.statuses.push(status),
    report: (message, severity = 'error') => seen.reports.push({ severity, message }),
  });
  t.after(abort);
  return { ...seen, ...transport, abort };
}

async function join(pieces) {
  let text = '';
  for await (const piece of pieces) text += piece;
  return text;
}

/** Opens a standing stream that the test will abort and not wait for. */
export const openInBackground = (client) => void client.open().catch(() => {});
