/** The chunk behind `explain()` and `debug`. It adds what only a page can know to what the store's state shows. */
import type { Conversation } from '../../src/conversation/conversation.js';
import { type Finding, warning } from '../../src/kit/explain/finding.js';
import { explainSurfaces, type Inspection, toDiagnostic } from '../../src/kit/explain/index.js';
import { didYouMean, listOfNames, nearest } from '../../src/kit/explain/nearest.js';
import { whyNoA2ui } from '../../src/kit/explain/no-a2ui.js';
import { type Diagnostic, quote } from '../../src/shared/fault.js';
import { place } from '../../src/transport/request.js';
import { layoutParent } from '../base/dom.js';
import { DebugPanel } from './debug-panel.js';
import type { A2uiHost } from './host.js';

/** Why `host` does not show what its messages meant, or nothing if it does. */
export function explain(host: A2uiHost, conversation: Conversation): Diagnostic[] {
  const { state } = host.store;
  // A host with an empty `surface-id` only feeds its store, and so answers for all of it.
  const surfaces = [...state.surfaces.values()].filter(({ id }) => id === (host.surfaceId || id));
  const found = explainSurfaces(state, surfaces, undrawable);
  const failure = conversation.turns.at(-1)?.error;
  if (failure && !found.some(({ message }) => message === failure.message)) {
    found.unshift({ severity: 'error', code: failure.code, message: failure.message });
  }
  const blank = state.surfaces.size || found.length ? [] : [whyNoSurface(host, conversation)];
  return [...invisible(host), ...found, ...blank, ...unknownSurface(host)].map((one) => toDiagnostic(one, state));
}

const panels = new WeakMap<A2uiHost, DebugPanel>();

/** Shows, refreshes or removes the notes of the `debug` attribute. */
export function debug(host: A2uiHost, conversation: Conversation): void {
  if (!panels.has(host)) panels.set(host, new DebugPanel(host, () => explain(host, conversation)));
  panels.get(host)!.update();
}

function invisible(host: A2uiHost): Finding[] {
  if (!host.isConnected) return [warning('NOT_VISIBLE', 'The host is not in the document.')];
  for (let element: Element | null = host; element; element = layoutParent(element)) {
    if (getComputedStyle(element).display !== 'none') continue;
    const who = element === host ? 'The host' : `A <${element.localName}> around the host`;
    return host.surfaceId === '' ? [] : [warning('NOT_VISIBLE', `${who} is hidden: its "display" is "none".`)];
  }
  return [];
}

function unknownSurface({ surfaceId, store }: A2uiHost): Finding[] {
  const ids = store.surfaceIds;
  if (!surfaceId || ids.includes(surfaceId)) return [];
  const problem = store.state.absent.get(surfaceId)?.deleted ? 'that surface was deleted' : 'there is no such surface';
  const hint = didYouMean(nearest(surfaceId, ids)) || (ids.length ? ` The store has ${listOfNames(ids)}.` : '');
  return [warning('UNKNOWN_SURFACE', `"surface-id" is ${quote(surfaceId)}, but ${problem}.${hint}`, { surfaceId })];
}

/** The components whose catalog entry has no way to draw them. */
const undrawable: Inspection = ({ entries }, { parents }) => {
  const found = new Map<object, Finding>();
  for (const componentId of parents.keys()) {
    const definition = entries.get(componentId)?.component.definition;
    if (!definition || found.has(definition)) continue;
    const { name, basic, element: tag } = definition as typeof definition & { element?: string };
    const note = (code: string, problem: string) =>
      found.set(definition, warning(code, `Component ${quote(componentId)}: ${problem}`, { componentId }));
    if (tag !== undefined && !isDefined(tag)) {
      const meant = didYouMean(nearest(tag, definedTags()));
      note('UNDEFINED_ELEMENT', `${name} is drawn by <${tag}>, which is not defined. Load its script.${meant}`);
    } else if (tag === undefined && !basic && !('render' in definition || 'view' in definition)) {
      note('NO_VIEW', `the catalog gives ${name} no "render", "element" or "view".`);
    }
  }
  return [...found.values()];
};

function isDefined(tag: string): boolean {
  if (tag.includes('-')) return !!customElements.get(tag);
  return /^[a-z][a-z\d]*$/i.test(tag) && !(document.createElement(tag) instanceof HTMLUnknownElement);
}

/** The registry cannot be listed, so these are the ones that the page uses. */
const definedTags = () =>
  [...new Set(Array.from(document.querySelectorAll('*'), ({ localName }) => localName))].filter((tag) =>
    customElements.get(tag),
  );

/** For a store that has neither a surface nor an error. */
function whyNoSurface(host: A2uiHost, { turns, isWorking }: Conversation): Finding {
  const { src, actionUrl, transport, store } = host;
  const last = turns.at(-1);
  const agent = src ? `The agent at ${quote(place(src))}` : 'The agent';
  const prose = last?.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  if (prose?.trim()) return warning('NO_A2UI', whyNoA2ui(store.state.typed.withoutSecrets(prose)).message);
  const deleted = [...store.state.absent].flatMap(([id, absence]) => (absence.deleted ? id : []));
  if (deleted.length) return warning('SURFACE_DELETED', `Every surface has been deleted: ${listOfNames(deleted)}.`);
  if (isWorking || last?.outcome === 'running') return warning('NO_ANSWER', `${agent} has sent no message so far.`);
  if (last?.outcome === 'stopped') return warning('NO_ANSWER', 'The last turn was stopped before any surface came.');
  if (last || (src && !transport)) return warning('NO_ANSWER', `${agent} has answered with no message.`);
  if (transport || actionUrl) return warning('NO_INPUT', `${agent} has not been asked anything. Call prompt().`);
  const script = host.querySelector(':scope > script:not([type="application/a2ui+json"])');
  const hint = script
    ? 'Its <script> is read only if it has type="application/a2ui+json".'
    : 'Set "src", or call receive() or consume().';
  return warning('NO_INPUT', `The host has been given no message. ${hint}`);
}
