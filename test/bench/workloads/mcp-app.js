import { failOnDiagnostics } from '../page/ours.js';

const APP = '<!doctype html><script type="module" src="/dist/a2ui-host.js"></script><a2ui-host></a2ui-host>';

/**
 * Plays the chat around an MCP App. The frame has the page's origin, so that it shares the thread that is measured.
 * Returns the app's host, and `connect(batches)`, which starts it and sends each batch as a tool result.
 */
export async function embedApp() {
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: APP, width: '100%' });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  const host = frame.contentDocument.querySelector('a2ui-host');
  failOnDiagnostics(host);
  const post = (message) => frame.contentWindow.postMessage({ jsonrpc: '2.0', ...message });

  function sendResult(batch, n) {
    const resource = { uri: `a2ui://${n}`, mimeType: 'application/a2ui+json', text: JSON.stringify(batch) };
    post({ method: 'ui/notifications/tool-result', params: { content: [{ type: 'resource', resource }] } });
  }

  function connect(batches) {
    addEventListener('message', ({ data: { id, method, params } }) => {
      if (id !== undefined) post({ id, result: { tools: [] } });
      if (method === 'ui/notifications/initialized') batches.forEach(sendResult);
      if (method === 'ui/notifications/size-changed') frame.height = params.height;
    });
    host.transport = 'mcp-app';
  }

  return { host, connect };
}
