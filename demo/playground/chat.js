import { prompts } from '../agent/agent.js';
import { catalogs } from './catalogs.js';
import { startConnection } from './connection.js';

const FOR_A_MODEL = ['Book a table for tonight', 'Plan a weekend in Lisbon', 'Quiz me on capitals'];

/** Each agent has its own stored conversation, so connecting loses none, and shows none to another agent. */
export function startChat(view) {
  const chat = view.querySelector('a2ui-chat');
  chat.catalogs = catalogs;
  startConnection(view.querySelector('.connection'), chat, ({ scripted, model, src }) => {
    chat.storageKey = `a2ui-playground ${scripted ? 'scripted' : src}`;
    chat.suggestions = scripted ? prompts : model ? FOR_A_MODEL : [];
    chat.hidden = false;
    chat.querySelector('[slot=footer]').hidden = !scripted;
  });
}
