import { a2aRouter } from '../../demo/agent/wires/a2a.js';
import { agUiRouter } from '../../demo/agent/wires/ag-ui.js';
import { mcpHandler } from '../../demo/agent/wires/mcp.js';
import { attachWebSocket, jsonlRouter, sseRouter } from '../../demo/agent/wires/streams.js';
import { bubble, times } from './workloads/content.js';

/** Answers a prompt that is a number with that many surfaces. */
async function* agent({ text = 0 }) {
  yield* times(Number(text), bubble);
}

/** Puts that agent on each wire of the demo. */
export function serveAgent(app, server) {
  app
    // A stream that opens with nothing must say so, or the host warns.
    .get('/agent/jsonl', (_, response) => response.sendStatus(204))
    .use('/agent/jsonl', jsonlRouter(agent))
    .use('/agent/sse', sseRouter(agent))
    .use('/agent/a2a', a2aRouter(agent, { version: '1.0' }))
    .use('/agent/ag-ui', agUiRouter(agent))
    .all('/agent/mcp', mcpHandler(agent));
  attachWebSocket(server, '/agent/ws', agent);
}
