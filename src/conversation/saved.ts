/** A conversation as JSON. Format 1 is fixed: whatever a release has saved, every later one must open. */
import { invalid, quote } from '../shared/fault.js';
import { equal, isObject, type JsonObject, own, toPlain, tryJson } from '../shared/json.js';
import { toPointer } from '../shared/pointer.js';
import type { Store } from '../store/store.js';
import type { Turn, TurnInput } from '../surface/parties.js';
import type { State } from '../surface/state.js';
import type { SavedWire } from '../transport/transport.js';
import type { Transcript } from './transcript.js';
import type { LiveTurn } from './turn.js';

export interface SavedConversation {
  format: 1;
  /** A turn that was running is `stopped` here. */
  turns: Turn[];
  /** A2UI messages, as from `snapshot()`. */
  surfaces: JsonObject[];
  /** The A2A context, AG-UI thread or chat. */
  conversationId?: string;
  /** @internal The turn that shows each surface and the last that had a message for it, and what the person typed. */
  places: {
    surfaceId: string;
    shownIn?: string;
    touchedIn?: string;
    typing: { path: string; base?: unknown; sent?: true }[];
  }[];
  /** @internal For the last turn with an input, unless it is done or has lost a secret. */
  retry?: { messages: JsonObject[]; created: string[] };
  /** @internal What the transport of this name keeps. */
  wire?: SavedWire & { transport: string };
  /** @internal How far the standing stream has been read, and how it began. */
  stream?: { lastEventId: string; history: (string | number)[] };
}

const OUTCOMES: unknown[] = ['running', 'done', 'stopped', 'failed'];

/** Only what holds values is searched for secrets. In a name or an id, one can only be by chance. */
function inputWithoutSecrets(input: TurnInput, { typed }: State): TurnInput {
  if ('text' in input) return typed.withoutSecrets(input);
  if ('errors' in input) {
    return { errors: input.errors.map((error) => ({ ...error, message: typed.withoutSecrets(error.message) })) };
  }
  const { context, userMessage } = input.action;
  return { action: { ...input.action, ...typed.withoutSecrets({ context, userMessage }) } };
}

function saveTurn(turn: Turn, state: State): Turn {
  const { typed } = state;
  const { input, label, parts, outcome, error } = turn;
  return {
    ...turn,
    input: input && inputWithoutSecrets(input, state),
    label: typed.withoutSecrets(label),
    parts: parts.map((part) => (part.type === 'text' ? { ...part, text: typed.withoutSecrets(part.text) } : part)),
    outcome: outcome === 'running' ? 'stopped' : outcome,
    error: error && { ...error, message: typed.withoutSecrets(error.message) },
  };
}

function saveRetry(turn: LiveTurn | undefined, state: State): SavedConversation['retry'] {
  if (!turn?.input || turn.outcome === 'done' || turn.lostSecret || turn.outgoing?.action?.hasSecret) return undefined;
  if (!equal(toPlain(inputWithoutSecrets(turn.input, state)), toPlain(turn.input))) return undefined;
  return { messages: turn.outgoing?.messages ?? [], created: Array.from(turn.undo?.created ?? [], ({ id }) => id) };
}

/** A saved surface, from when its conversation is restored until it is in the store again. */
export interface SavedSurface {
  readonly messages: JsonObject[];
  /** @internal */
  place?: SavedConversation['places'][number];
}

/** `missing` are the restored surfaces that still wait for a chunk, which are saved as they were. */
export function saveConversation(
  store: Store,
  transcript: Transcript,
  missing: Iterable<SavedSurface> = [],
): SavedConversation {
  const { state } = store;
  const saved: SavedConversation = {
    format: 1,
    turns: transcript.turns.map((turn) => saveTurn(turn, state)),
    surfaces: store.snapshot(),
    places: state.all.map(({ id, shownIn, touchedIn, model }) => ({
      surfaceId: id,
      shownIn: shownIn?.id,
      touchedIn: touchedIn?.id,
      typing: model
        .edits()
        .filter(({ secret }) => !secret)
        .map(({ keys, base, isSent }) => ({
          path: toPointer(keys),
          base: state.typed.withoutSecrets(base),
          sent: isSent || undefined,
        })),
    })),
    retry: saveRetry(transcript.lastAsked, state),
  };
  for (const { messages, place } of missing) {
    saved.surfaces.push(...messages);
    if (place) saved.places.push(place);
  }
  return saved;
}

const isPart = (part: unknown): boolean =>
  isObject(part) &&
  ((part.type === 'text' && typeof part.text === 'string') ||
    (part.type === 'surface' && typeof part.surfaceId === 'string'));

const isInput = (input: unknown): boolean =>
  typeof own(input, 'text') === 'string' || isObject(own(input, 'action')) || Array.isArray(own(input, 'errors'));

const isTurn = (turn: unknown): boolean =>
  isObject(turn) &&
  typeof turn.id === 'string' &&
  OUTCOMES.includes(turn.outcome) &&
  (turn.input === undefined || isInput(turn.input)) &&
  Array.isArray(turn.parts) &&
  turn.parts.every(isPart);

/** A copy of what `save` gave, or of its text. Throws for anything else. */
export function readSaved(input: unknown): SavedConversation {
  const saved = typeof input === 'string' ? tryJson(input) : input;
  const refuse = (why: string) => invalid(`The conversation cannot be restored: ${why}.`);
  if (!isObject(saved)) throw refuse('it is not what save() gives');
  if (saved.format !== 1) throw refuse(`its format is ${quote(saved.format)}, and this release reads format 1`);
  if (!Array.isArray(saved.turns) || !saved.turns.every(isTurn)) throw refuse('its turns are damaged');
  if (!Array.isArray(saved.surfaces)) throw refuse('its surfaces are damaged');
  return (saved === input ? toPlain(saved) : saved) as unknown as SavedConversation;
}
