import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';

const string = { type: 'string' };
const object = { type: 'object' };

const tool = (name, description, properties, required = Object.keys(properties)) => ({
  name,
  description,
  inputSchema: { type: 'object', properties, required },
});

export const TOOLS = [
  tool('ask', 'Asks the scripted agent for a UI.', { text: string }),
  tool('a2ui_action', 'Takes what the person did.', {
    name: string,
    surfaceId: string,
    sourceComponentId: string,
    timestamp: string,
    context: object,
  }),
  tool('a2ui_error', 'Takes what the renderer refused.', { code: string, message: string, surfaceId: string }, []),
  tool('a2ui_message', 'Takes a function call or a reply to one.', { message: object }),
];

const TURNS = new Map([
  ['ask', ({ text }) => ({ text })],
  ['a2ui_action', (action) => ({ messages: [{ action }] })],
  ['a2ui_error', (error) => ({ messages: [{ error }] })],
  ['a2ui_message', ({ message }) => ({ messages: [message] })],
]);

/** A tool has one result, so the agent's replies arrive together. */
export async function callTool(agent, { name, arguments: input, _meta }) {
  if (!TURNS.has(name)) return { isError: true, content: [{ type: 'text', text: `No tool is called ${name}.` }] };
  const content = [];
  const messages = [];
  for await (const reply of agent({ messages: [], ...TURNS.get(name)(input), metadata: _meta?.a2ui })) {
    if (typeof reply === 'string') content.push({ type: 'text', text: reply });
    else messages.push(...reply);
  }
  const resource = { uri: 'a2ui://reply', mimeType: 'application/a2ui+json', text: JSON.stringify(messages) };
  return { content: messages.length ? [...content, { type: 'resource', resource }] : content };
}

/** `options` go to the official SDK's `createMcpHandler`. */
export function mcpHandler(agent, options) {
  function createServer() {
    const server = new Server({ name: 'Scripted demo agent', version: '1.0.0' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({ tools: TOOLS }));
    server.setRequestHandler('tools/call', ({ params }) => callTool(agent, params));
    return server;
  }
  const handle = toNodeHandler(createMcpHandler(createServer, options));
  return (request, response) => handle(request, response, request.body);
}
