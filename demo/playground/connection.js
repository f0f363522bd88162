import { findAgents } from './agents.js';

const OWN = 'Your own agent';
const SETTINGS = ['transport', 'src', 'actionUrl', 'model'];
const STORAGE_KEY = 'a2ui-playground connection';

/** A stream that has ended is no problem: the next turn makes a request of its own. */
const STATUS_WORDS = { idle: 'ready', closed: 'ready', open: 'connected' };

/** The settings last as long as the tab, since they may hold a token. Where storage is blocked, they last as the page. */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? {};
  } catch {
    return {};
  }
}

function remember(choice) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(choice));
  } catch {
    // See `recall`.
  }
}

const originOf = (url) => URL.parse(url, location.href)?.origin;

/** The token goes only to the agent that it was entered for, although another's request may still be under way. */
const withToken =
  ({ token, src, actionUrl }) =>
  (url, init) => {
    const headers = new Headers(init?.headers);
    const origins = [src, actionUrl].filter(Boolean).map(originOf);
    if (token && origins.includes(originOf(url))) headers.set('Authorization', `Bearer ${token}`);
    return fetch(url, { ...init, headers });
  };

/** Runs the box that chooses the agent of `chat`. `onConnect(agent)` is called for the first one, and for each later one. */
export async function startConnection(box, chat, onConnect) {
  const form = box.querySelector('form');
  const { preset, src, actionUrl, token } = form.elements;
  const fields = [...SETTINGS, 'token'].map((name) => form.elements[name]);
  const status = box.querySelector('.status');
  const agents = await findAgents();
  /** `own` is what has been typed, and `connected` what is in use. */
  const choice = { own: {}, ...recall() };
  const find = (name) => agents.find((agent) => agent.name === name);

  function fillIn() {
    const agent = find(preset.value);
    for (const field of fields) {
      const value = (agent ?? choice.own)[field.name];
      field.value = typeof value === 'string' ? value : '';
      field.disabled = Boolean(agent);
    }
    check();
  }

  function check() {
    const isUnusable = token.value && /^wss?:/i.test(src.value);
    token.setCustomValidity(isUnusable ? 'A browser cannot send a token with a WebSocket. Put it in the URL.' : '');
    src.required = !actionUrl.value;
  }

  function connect(agent) {
    for (const name of SETTINGS) chat[name] = agent[name] || null;
    chat.fetch = withToken(agent);
    box.querySelector('.agent-name').textContent = agent.name === OWN ? agent.src || agent.actionUrl : agent.name;
    onConnect(agent);
  }

  chat.addEventListener('a2ui-status', ({ detail }) => {
    status.textContent = status.dataset.status = STATUS_WORDS[detail.status] ?? detail.status;
  });
  form.addEventListener('input', ({ target }) => {
    if (target === preset) return fillIn();
    choice.own[target.name] = target.value;
    remember(choice);
    check();
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    choice.connected = preset.value === OWN ? { ...choice.own, name: OWN } : { name: preset.value };
    remember(choice);
    connect(find(preset.value) ?? choice.connected);
    box.open = false;
    chat.focus();
  });

  const first = choice.connected?.name === OWN ? choice.connected : (find(choice.connected?.name) ?? agents[0]);
  preset.append(...[...agents.map(({ name }) => name), OWN].map((name) => new Option(name)));
  preset.value = first.name;
  fillIn();
  connect(first);
}
