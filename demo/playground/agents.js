import { scriptedAgent } from '../agent/agent.js';

/** A transport of our own, for static hosting: the scripted agent runs in the page. */
const inPage = () => ({
  async send(request, turn) {
    for await (const reply of scriptedAgent(120)(request)) {
      if (turn.signal.aborted) return;
      turn.receive(reply);
    }
  },
});

const WIRES = {
  JSONL: { src: 'agent/jsonl?quiet', actionUrl: 'agent/jsonl' },
  SSE: { src: 'agent/sse?quiet', actionUrl: 'agent/sse' },
  WebSocket: { src: new URL('agent/ws?quiet', location.href).href.replace(/^http/, 'ws') },
  A2A: { transport: 'a2a', src: 'agent/a2a' },
  'A2A 0.3': { transport: 'a2a', src: 'agent/a2a-0.3' },
  'AG-UI': { transport: 'ag-ui', src: 'agent/ag-ui' },
  MCP: { transport: 'mcp', src: 'agent/mcp' },
};

/** What the demo's server offers: the scripted agent on each wire, and the model that it was started with, if any. */
async function served() {
  const { data: models } = await fetch('llm/v1/models')
    .then((response) => response.json())
    .catch(() => ({}));
  return [
    ...Object.entries(WIRES).map(([wire, rest]) => ({ name: `Scripted agent over ${wire}`, scripted: true, ...rest })),
    ...(models ?? []).map(({ id }) => ({ name: `The model ${id}`, transport: 'openai', src: 'llm/v1', model: id })),
  ];
}

/** The agents that need no setting up. Each has a `name`, and the chat's properties that reach it. */
export const findAgents = async () => [
  ...('server' in document.documentElement.dataset ? await served() : []),
  { name: 'Scripted agent in this page', scripted: true, transport: inPage },
];
