import type { DataModel } from '../model/data-model.js';
import { openEnvelope } from '../protocol/envelope.js';
import { clone, isObject, type JsonObject, listOf, objectsIn, textOf } from '../shared/json.js';
import { parsePath } from '../shared/pointer.js';
import type { Store } from '../store/store.js';
import type { Agent } from '../surface/parties.js';
import { Undo } from '../surface/undo.js';
import type { SavedConversation, SavedSurface } from './saved.js';
import type { Transcript } from './transcript.js';

/** A saved surface with its place among the others. They count up to 0, so that all come before any that is new. */
type Ordered = SavedSurface & { readonly order: number };

function surfacesIn({ surfaces, places }: SavedConversation): Map<string, Ordered> {
  const found = new Map<string, Ordered>();
  for (const message of surfaces) {
    const { surfaceId = '' } = openEnvelope(message, () => undefined);
    if (!found.has(surfaceId)) found.set(surfaceId, { messages: [], order: found.size - surfaces.length });
    found.get(surfaceId)!.messages.push(message);
  }
  for (const place of objectsIn(places) as SavedConversation['places']) {
    const surface = found.get(place.surfaceId);
    if (surface) surface.place = place;
  }
  return found;
}

/**
 * Puts the turns of `saved` into an empty conversation, and leaves its surfaces to `state.catchUp`, since validating
 * hundreds takes several frames. Returns the surfaces, and takes each out of that set once it is in the store.
 */
export function restoreConversation(
  saved: SavedConversation,
  { inbox, state }: Store,
  transcript: Transcript,
  agent: Agent,
): Set<SavedSurface> {
  const { retry } = saved;
  transcript.replace(saved.turns.map((turn) => (turn.outcome === 'running' ? { ...turn, outcome: 'stopped' } : turn)));
  const { lastAsked } = transcript;
  const undo = new Undo();
  if (lastAsked) {
    lastAsked.lostSecret = !isObject(retry);
    lastAsked.outgoing = { agent, messages: objectsIn(retry?.messages) };
    lastAsked.undo = undo;
  }

  const due = surfacesIn(saved);
  const missing = new Set<SavedSurface>(due.values());
  const putBack = (id: string) => {
    const restored = due.get(id);
    if (!restored) return;
    due.delete(id);
    inbox.receive(restored.messages, { agent, restored });
    const finish = () => {
      missing.delete(restored);
      const surface = state.surfaces.get(id);
      const { place } = restored;
      if (!surface || !place) return;
      surface.touchedIn = transcript.get(textOf(place.touchedIn));
      if (listOf(retry?.created).includes(id)) undo.created.add(surface);
      for (const edit of objectsIn(place.typing)) retype(surface.model, edit);
      surface.settle(false);
      transcript.get(textOf(place.shownIn))?.show(surface);
    };
    inbox.enqueue(finish, id);
  };
  state.catchUp = (surfaceId) => (surfaceId === undefined ? [...due.keys()] : [surfaceId]).forEach(putBack);
  return missing;
}

/** A snapshot has typed values as if they were the agent's. This makes one the person's again. */
function retype(model: DataModel, { path, base, sent }: JsonObject): void {
  try {
    const { keys } = parsePath(textOf(path));
    const typed = clone(model.peek(keys));
    if (typed === undefined) return;
    model.write(keys, base);
    model.edit(keys, typed);
    if (sent) model.send([[model.root, keys]], 0);
  } catch {
    // The value stays, and only its claim against the agent's writes is lost.
  }
}
