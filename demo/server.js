import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { scriptedAgent } from './agent/agent.js';
import { cors } from './agent/cors.js';
import { listen } from './agent/listen.js';
import { modelProxy } from './agent/model-proxy.js';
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
 * @param options.model `{url, name, key}` of an OpenAI-compatible model, to offer at `/llm/v1`.
 * @returns {Promise<{url: string, close: () => Promise<void>}>} `url` has no trailing slash.
 */
export async function startDemo({ port = 0, pace = 0, model } = {}) {
  const agent = scriptedAgent(pace);
  const app = express()
    .use('/llm/v1', modelProxy(model))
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
  const { PORT, MODEL_URL, MODEL, MODEL_KEY } = process.env;
  const model = MODEL_URL && MODEL ? { url: MODEL_URL, name: MODEL, key: MODEL_KEY } : undefined;
  const { url } = await startDemo({ port: Number(PORT || 8000), pace: 120, model });
  console.log(`The demo is at ${url}/ (its agent is scripted and needs no key).`);
  if (model) console.log(`The model ${MODEL} is under "Connect an agent".`);
  else if (MODEL_URL || MODEL) console.log('No model is offered: that takes both MODEL_URL and MODEL.');
}
