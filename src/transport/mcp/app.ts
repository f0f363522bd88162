import { failure } from '../../shared/failure.js';
import { messageOf, quote } from '../../shared/fault.js';
import { isObject, type JsonObject, own } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import type { Link, TransportFactory } from '../transport.js';
import { type Ask, CLIENT_INFO, RpcClient } from './rpc-client.js';
import { listTools, Tools } from './tools.js';

// An MCP App is a document of its own, which the chat around it expects to follow its theme and to report its size.

export function followTheme(hostContext: unknown): void {
  const theme = own(hostContext, 'theme');
  // On the root, because a frame whose scheme differs from its parent's gets an opaque background.
  if (theme === 'light' || theme === 'dark') window.document.documentElement.style.colorScheme = theme;
}

/** Calls `report` with the height of the content, now and whenever it changes. Returns a function that stops it. */
export function watchHeight(report: (height: number) => void): () => void {
  const root = window.document.documentElement;
  const observer = new ResizeObserver(() => report(Math.ceil(root.getBoundingClientRect().height)));
  observer.observe(root);
  return () => observer.disconnect();
}

const INITIALIZE = { protocolVersion: '2026-01-26', appInfo: CLIENT_INFO, appCapabilities: {} };

/** Milliseconds to wait for the list of tools. Hosts need not pass that request on, and some ignore it. */
const LIST_TIMEOUT = 2000;

/** The page is an MCP App: a frame in a chat, which reaches its server through the parent window. */
export const mcpApp: TransportFactory = (link) => {
  // A sandboxed frame cannot know its parent's origin.
  const client = new RpcClient(async (message) => parent.postMessage(message, '*'));
  const report = (error: unknown): void => link.report(messageOf(error));
  let description: unknown;

  const handshake = once(async () => {
    if (parent === window) throw failure('The transport "mcp-app" works only in a frame of an MCP Apps host.');
    const { hostContext } = await client.ask('ui/initialize', INITIALIZE, link, link.limits.timeout);
    followTheme(hostContext);
    description = own(own(hostContext, 'toolInfo'), 'tool');
    await client.notify('ui/notifications/initialized');
  });

  const ask = async (method: string, params: JsonObject, turn: Link, timeout?: number): ReturnType<Ask> => {
    await handshake.get();
    return client.ask(method, params, turn, timeout);
  };

  const tools = new Tools(link, ask, () =>
    listTools((method, params) => ask(method, params, link, LIST_TIMEOUT)).catch(() => []),
  );

  /** Asks the chat to do something, which it may decline. */
  async function askHost(method: string, params: JsonObject, turn: Link): Promise<void> {
    if ((await ask(method, params, turn)).isError) throw failure(`The host declined ${method}.`);
  }

  /** Results wait for each other, since one may have a template to fetch. */
  let shown = Promise.resolve();

  function onNotification({ method, params }: JsonObject): void {
    if (method === 'ui/notifications/host-context-changed') followTheme(params);
    if (method === 'ui/notifications/tool-cancelled') {
      link.report(`The tool call was cancelled: ${quote(own(params, 'reason'))}.`, 'warning');
    }
    if (method === 'ui/notifications/tool-result' && isObject(params)) {
      const tool = isObject(description) ? description : undefined;
      shown = shown.then(() => tools.results.show(params, tool, link)).catch(report);
    }
  }

  return {
    async open() {
      const { signal } = link;
      let end: () => void;
      const ended = new Promise<void>((resolve) => (end = resolve));
      const onMessage = ({ source, data }: MessageEvent<unknown>): void => {
        // The origin may be "null", so the window is what identifies the host.
        if (source !== parent || !isObject(data) || data.jsonrpc !== '2.0') return;
        client.receive(data);
        onNotification(data);
        if (data.method === 'ui/resource-teardown') end();
      };
      addEventListener('message', onMessage);
      signal.addEventListener('abort', () => end(), { once: true });
      let stopWatching: (() => void) | undefined;
      try {
        await Promise.race([handshake.get(), ended]);
        signal.throwIfAborted();
        link.status('open');
        stopWatching = watchHeight((height) => void client.notify('ui/notifications/size-changed', { height }));
        tools.start().catch(report);
        await ended;
      } finally {
        stopWatching?.();
        removeEventListener('message', onMessage);
        client.close(failure('The connection to the MCP Apps host is closed.'));
      }
    },

    async send({ messages, metadata, text }, turn) {
      await tools.send(messages, metadata, turn);
      if (text === undefined) return;
      if (link.options.promptTool) await tools.prompt(text, metadata, turn);
      else await askHost('ui/message', { role: 'user', content: [{ type: 'text', text }] }, turn);
    },

    openUrl: (url) => void askHost('ui/open-link', { url }, link).catch(report),
  };
};
