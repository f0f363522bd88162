import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { scriptedAgent } from './agent/agent.js';
import { cors } from './agent/cors.js';
import { listen } from './agent/listen.js';
import { a2aRouter } from './agent/wires/a2a.js';
import { agUiRouter } from './agent/wires/ag-ui.js';
import { mcpHandler } from './agent/wires/mcp.js';
import { attachWebSocket, jsonlRouter, sseRouter } from './agent/wires/streams.js';

const folder = (path) => express.static(fileURLToPath(new URL(path, import.meta.url)));

/**
 * Serves the demo pages, the build and the scripted agent on loopback.
 *
 * @param options.port Where to start looking for a free port; by default, any.
 * @param options.pace Milliseconds between the agent's replies.
 * @returns {Promise<{url: string, close: () => Promise<void>}>} `url` has no trailing slash.
 */
export async function startDemo({ port = 0, pace = 0 } = {}) {
  const agent = scriptedAgent(pace);
  const app = express()
    .use(cors)
    .use('/agent/jsonl', jsonlRouter(agent))
    .use('/agent/sse', sseRouter(agent))
    .use('/agent/a2a', a2aRouter(agent, { version: '1.0' }))
    .use('/agent/a2a-0.3', a2aRouter(agent, { version: '0.3' }))
    .use('/agent/ag-ui', agUiRouter(agent))
    .all('/agent/mcp', mcpHandler(agent))
    .use('/dist', folder('../dist'))
    .use(folder('.'));
  const { server, url, close } = await listen(app, port);
  attachWebSocket(server, '/agent/ws', agent);
  return { url, close };
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const { url } = await startDemo({ port: Number(process.env.PORT || 8000), pace: 120 });
  console.log(`The demo is at ${url}/ (its agent is scripted and needs no key).`);
}
