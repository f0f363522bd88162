import { prompts } from '../agent/agent.js';
import { catalogs } from './catalogs.js';
import { startConnection } from './connection.js';
import { element } from './dom.js';

const WELCOME = 'This agent is scripted: it needs no key and no model. Choose a suggestion to see it stream a UI.';

/** One host feeds a store, and each surface gets a bubble with a host of its own on that store. */
export function startChat(view, inspector) {
  const log = view.querySelector('.log');
  const suggestions = view.querySelector('.suggestions');
  const composer = view.querySelector('.composer');
  const bubbles = new Map();
  let feeder;

  /** The newest bubble is kept in view while it grows, until the person turns to the log. */
  const follower = new ResizeObserver(() => log.scrollTo({ top: log.scrollHeight }));
  for (const type of ['wheel', 'pointerdown', 'focusin']) {
    log.addEventListener(type, () => follower.disconnect(), { passive: true });
  }

  function addBubble(kind, content) {
    const bubble = log.appendChild(element('div', { className: `bubble ${kind}` }, content));
    follower.disconnect();
    follower.observe(bubble);
    return bubble;
  }

  function showText({ detail: { text } }) {
    if (log.lastElementChild?.matches('.agent')) log.lastElementChild.append(text);
    else if (text.trim()) addBubble('agent', text);
  }

  function showSurface({ detail: { surfaceId, status } }) {
    if (status === 'deleted') {
      bubbles.get(surfaceId)?.remove();
      bubbles.delete(surfaceId);
    } else if (!bubbles.has(surfaceId)) {
      const host = element('a2ui-host', { store: feeder.store });
      host.setAttribute('surface-id', surfaceId);
      bubbles.set(surfaceId, addBubble('surface', host));
    }
  }

  function ask(words) {
    addBubble('person', words);
    feeder.prompt(words);
  }

  startConnection(view.querySelector('.connection'), (next, scripted) => {
    feeder?.remove();
    bubbles.clear();
    inspector.clear();
    log.replaceChildren(...(scripted ? [element('p', { className: 'welcome' }, WELCOME)] : []));
    suggestions.hidden = !scripted;
    feeder = Object.assign(next, { catalogs, hidden: true });
    feeder.addEventListener('a2ui-text', showText);
    feeder.addEventListener('a2ui-surface', showSurface);
    view.append(feeder);
  });

  suggestions.append(...prompts.map((words) => element('button', { onclick: () => ask(words) }, words)));
  composer.addEventListener('submit', (event) => {
    event.preventDefault();
    ask(composer.elements.words.value);
    composer.reset();
  });
}
