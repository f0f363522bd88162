import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import * as schemas from '@modelcontextprotocol/sdk/types.js';
import express from 'express';
import { callTool, TOOLS } from '../../../demo/agent/wires/mcp.js';

/** The behaviour of a server that has the demo's tools, answered by `agent`. */
export const toolsOf = (agent) => ({ tools: TOOLS, call: (params) => callTool(agent, params) });

function createServer({ tools, call, read }) {
  const server = new Server({ name: 'test', version: '1' }, { capabilities: { tools: {}, resources: {} } });
  // One tool to a page, so that every test walks the cursor.
  server.setRequestHandler(schemas.ListToolsRequestSchema, ({ params }) => {
    const index = Number(params?.cursor ?? 0);
    return { tools: tools.slice(index, index + 1), nextCursor: tools[index + 1] && `${index + 1}` };
  });
  server.setRequestHandler(schemas.CallToolRequestSchema, ({ params }, extra) => call(params, extra));
  server.setRequestHandler(schemas.ReadResourceRequestSchema, ({ params }) => ({ contents: [read(params.uri)] }));
  return server;
}

/** Streamable HTTP with sessions, on version 1 of the official SDK. `options` go to its transport. */
export function sessionRouter(behaviour, options) {
  const sessions = new Map();
  return express.Router().all('/', async (request, response) => {
    const id = request.get('Mcp-Session-Id');
    if (id && !sessions.has(id)) return response.sendStatus(404);
    const transport =
      sessions.get(id) ??
      new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (issued) => sessions.set(issued, transport),
        ...options,
      });
    if (!id) await createServer(behaviour).connect(transport);
    await transport.handleRequest(request, response, request.body);
  });
}

/** The older HTTP+SSE transport of the same SDK. */
export function legacySseRouter(behaviour) {
  const sessions = new Map();
  return express
    .Router()
    .get('/', async (request, response) => {
      const transport = new SSEServerTransport(`${request.baseUrl}/messages`, response);
      sessions.set(transport.sessionId, transport);
      await createServer(behaviour).connect(transport);
    })
    .post('/messages', (request, response) =>
      sessions.get(request.query.sessionId).handlePostMessage(request, response, request.body),
    );
}
