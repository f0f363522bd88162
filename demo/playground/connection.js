import { scriptedAgent } from '../agent/agent.js';

/** A transport of our own, for static hosting: the scripted agent runs in the page. */
const inPage = (link) => ({
  async send(turn) {
    for await (const reply of scriptedAgent(120)(turn)) link.receive(reply);
  },
});

const socketUrl = () => new URL('agent/ws?quiet', location.href).href.replace(/^http/, 'ws');

const SERVED = {
  JSONL: { src: 'agent/jsonl?quiet', actionUrl: 'agent/jsonl' },
  SSE: { src: 'agent/sse?quiet', actionUrl: 'agent/sse' },
  WebSocket: { src: socketUrl() },
  A2A: { transport: 'a2a', src: 'agent/a2a' },
  'AG-UI': { transport: 'ag-ui', src: 'agent/ag-ui' },
  MCP: { transport: 'mcp', src: 'agent/mcp' },
};

const served = 'server' in document.documentElement.dataset ? Object.entries(SERVED) : [];

const PRESETS = [
  ...served.map(([wire, settings]) => ({ name: `Scripted agent over ${wire}`, scripted: true, ...settings })),
  { name: 'Scripted agent in this page', scripted: true, transport: inPage },
  { name: 'Your own agent' },
];

const withToken = (token) => (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set('Authorization', `Bearer ${token}`);
  return fetch(url, { ...init, headers });
};

/** Makes a host that talks to the agent and shows nothing itself. */
function createFeeder({ transport, src, actionUrl, token }) {
  const feeder = document.createElement('a2ui-host');
  feeder.setAttribute('surface-id', '');
  if (src) feeder.setAttribute('src', src);
  if (actionUrl) feeder.setAttribute('action-url', actionUrl);
  if (transport) feeder.transport = transport;
  if (token) feeder.fetch = withToken(token);
  return feeder;
}

/** Runs the box that chooses an agent. `connect(feeder, scripted)` is called now, and for each later choice. */
export function startConnection(box, connect) {
  const form = box.querySelector('form');
  const { preset, transport, src, actionUrl, token } = form.elements;
  const status = box.querySelector('.status');
  const chosen = () => PRESETS[preset.selectedIndex];

  function fillIn() {
    for (const field of [transport, src, actionUrl, token]) {
      const value = chosen()[field.name];
      field.value = typeof value === 'string' ? value : '';
      field.disabled = Boolean(chosen().scripted);
    }
  }

  function submit() {
    // Disabled fields are not in the form's data, so a preset keeps its own settings.
    const settings = { ...chosen(), ...Object.fromEntries(new FormData(form)) };
    const feeder = createFeeder(settings);
    const show = (text) => (status.textContent = status.dataset.status = text);
    feeder.addEventListener('a2ui-status', ({ detail }) => feeder.isConnected && show(detail.status));
    show('idle');
    box.querySelector('.agent-name').textContent = settings.scripted ? settings.name : settings.src;
    box.open = false;
    connect(feeder, Boolean(settings.scripted));
  }

  preset.append(...PRESETS.map(({ name }) => new Option(name)));
  preset.addEventListener('change', fillIn);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  fillIn();
  submit();
}
