import { a2aRouter } from '../../../demo/agent/wires/a2a.js';
import { mcpHandler } from '../../../demo/agent/wires/mcp.js';
import { attachWebSocket, jsonlRouter, sseRouter } from '../../../demo/agent/wires/streams.js';
import { middlewareRouter, modelOf } from './ag-ui-middleware.js';
import { legacySseRouter, sessionRouter, toolsOf } from './mcp-sdk-1.js';

const stream = (router) => ({
  greets: true,
  mount: (agent) => (app) => app.use('/agent', router(agent)),
  attributes: (url) => `src="${url}/agent" action-url="${url}/agent"`,
});

const named = (transport, router) => ({
  mount: (agent) => (app) => app.use('/agent', router(agent)),
  attributes: (url) => `transport="${transport}" src="${url}/agent"`,
});

/**
 * Each way to serve an agent. `mount(agent)` is for `serve`, `attributes(url)` point a host at it, and `greets` says
 * that the agent speaks first.
 */
export const WIRES = {
  JSONL: stream(jsonlRouter),
  SSE: stream(sseRouter),
  WebSocket: {
    greets: true,
    mount: (agent) => (_, server) => attachWebSocket(server, '/agent', agent),
    attributes: (url) => `src="${url.replace('http', 'ws')}/agent"`,
  },
  'A2A 0.3': named('a2a', (agent) => a2aRouter(agent, { version: '0.3' })),
  'A2A 1.0': named('a2a', (agent) => a2aRouter(agent, { version: '1.0', finalState: 'input-required' })),
  'AG-UI': named('ag-ui', (agent) => middlewareRouter(modelOf(agent))),
  'MCP SDK 1': named('mcp', (agent) => sessionRouter(toolsOf(agent))),
  'MCP SDK 1 over SSE': named('mcp', (agent) => legacySseRouter(toolsOf(agent))),
  'MCP SDK 2': named('mcp', (agent) => mcpHandler(agent)),
  'MCP 2026-07-28': named('mcp', (agent) => mcpHandler(agent, { legacy: 'reject' })),
};
