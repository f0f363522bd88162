import { element, fromTemplate } from './dom.js';

const MOST_ENTRIES = 100;
const MOST_CHARACTERS = 20_000;
const REFRESH_MS = 200;

function print(value) {
  const text = JSON.stringify(value, null, 2) ?? '';
  const rest = text.length - MOST_CHARACTERS;
  return rest > 0 ? `${text.slice(0, MOST_CHARACTERS)}\n… and ${rest} more characters` : text;
}

function addEntry(list, className, ...content) {
  list.prepend(element('li', { className }, ...content));
  list.children[MOST_ENTRIES]?.remove();
}

/** Shows the data models, outgoing messages and errors of every host in `view`, from the events that bubble to it. */
export function addInspector(view) {
  const panel = view.appendChild(fromTemplate('inspector'));
  const [choice, model, sent, faults] = panel.querySelectorAll('select, pre, ol');
  /** The host and the option of each surface, by id. */
  const surfaces = new Map();

  view.addEventListener('a2ui-surface', ({ target: host, detail: { surfaceId, status } }) => {
    if (status === 'deleted') {
      surfaces.get(surfaceId)?.option.remove();
      surfaces.delete(surfaceId);
    } else if (!surfaces.has(surfaceId)) {
      surfaces.set(surfaceId, { host, option: choice.appendChild(new Option(surfaceId, surfaceId)) });
      choice.value = surfaceId;
    }
  });

  view.addEventListener('focusin', ({ target }) => {
    const host = target.closest('a2ui-host');
    const id = host?.getAttribute('surface-id') ?? [...surfaces].find(([, surface]) => surface.host === host)?.[0];
    if (id) choice.value = id;
  });

  view.addEventListener('a2ui-message', ({ detail: { message, metadata } }) => {
    const kind = Object.keys(message).find((key) => key !== 'version');
    const summary = element('summary', {}, element('b', {}, kind), ` ${message[kind].name ?? ''}`);
    for (const earlier of sent.querySelectorAll('[open]')) earlier.open = false;
    const body = element('pre', {}, print({ message, metadata }));
    addEntry(sent, '', element('details', { open: true }, summary, body));
  });

  view.addEventListener('a2ui-error', (event) => {
    // Shown here, and so not in the console.
    event.preventDefault();
    const { severity, code, message, surfaceId, path } = event.detail;
    const place = [surfaceId, path].filter(Boolean).join(' ');
    const title = element('b', {}, `${severity} ${code}`);
    addEntry(faults, severity, title, element('p', {}, message), element('code', {}, place));
  });

  // No event tells of a change to a data model, which either side may write at any rate.
  setInterval(() => {
    if (view.hidden || document.hidden) return;
    const text = print(surfaces.get(choice.value)?.host.getDataModel(choice.value));
    if (model.textContent !== text) model.textContent = text;
  }, REFRESH_MS);

  return {
    clear() {
      surfaces.clear();
      for (const part of [choice, model, sent, faults]) part.replaceChildren();
    },
  };
}
