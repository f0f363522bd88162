/** The two parties that a store stands between, and what it tells them. */
import type { Sending } from '../model/edits.js';
import type { FailureReason } from '../shared/failure.js';
import type { Diagnostic } from '../shared/fault.js';
import type { JsonObject } from '../shared/json.js';
import type { Surface } from './surface.js';
import type { Undo } from './undo.js';

export interface ActionDetail {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  timestamp: string;
  context: JsonObject;
  /** Words for the chat transcript, where the action has them. */
  userMessage?: string;
}

export interface MessageDetail {
  message: JsonObject;
  readonly metadata: JsonObject;
}

/** What was said to the agent. An action's context leaves out what was typed as a secret. */
export type TurnInput = { text: string } | { action: ActionDetail } | { errors: JsonObject[] };

export type TurnPart = { type: 'text'; text: string } | { type: 'surface'; surfaceId: string };

export interface TurnError {
  /** As in the `a2ui-error` event that reports it. */
  code: string;
  message: string;
  reason: FailureReason;
  /** The HTTP status, if there is one. */
  status?: number;
}

/** One thing said to the agent, with all that answers it. It is plain data, and a change makes a new object. */
export interface Turn {
  readonly id: string;
  /** Absent where the agent speaks unasked. */
  readonly input?: TurnInput;
  /** For an action, the words on what was pressed. */
  readonly label?: string;
  /** In order of arrival. */
  readonly parts: readonly TurnPart[];
  readonly outcome: 'running' | 'done' | 'stopped' | 'failed';
  readonly error?: TurnError;
}

export type SurfaceStatus = 'waiting' | 'ready' | 'stale' | 'deleted';

export type ConnectionStatus = 'connecting' | 'open' | 'reconnecting' | 'idle' | 'closed' | 'error';

/** The `detail` of each event. On the element, their names start with `a2ui-`. */
export interface StoreEvents {
  action: ActionDetail;
  message: MessageDetail;
  error: Diagnostic;
  surface: { surfaceId: string; status: SurfaceStatus };
  status: { status: ConnectionStatus };
  /** A store that is fed directly has no turns, and gives no `turnId`. */
  text: { text: string; turnId?: string };
  turn: { turn: Turn };
}

/** What shows a store on a page: one `<a2ui-host>`. */
export interface Host {
  readonly locale: string | undefined;
  /** Whether a person's gesture is under way. */
  readonly activated: boolean;
  /** Whether the page is known to listen for actions. */
  readonly isHeard: boolean;
  /** Returns `false` if a listener cancelled the event. */
  emit<Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type]): boolean;
  shows(surfaceId: string): boolean;
  openUrl(url: string): void;
  /** A surface came, went or changed. */
  changed(surfaceId: string): void;
}

/** The turn into which the agent's words and messages go. */
export interface OpenTurn {
  readonly id: string;
  readonly input?: TurnInput;
  /** Set while it may have to be taken back. */
  readonly undo?: Undo;
  say(text: string, apart?: boolean): void;
  /** A message has come for the surface. */
  touch(surface: Surface): void;
  /** The surface was created, or is shown again. */
  show(surface: Surface): void;
  /** The surface was deleted, or has moved to a later turn. */
  lose(surface: Surface): void;
}

/** A person's action, as its turn needs it. */
export interface SentAction {
  readonly surface: Surface;
  readonly sending: Sending;
  /** The action without secrets, and the message that would carry that. */
  readonly action: ActionDetail;
  readonly message: JsonObject;
  readonly hasSecret: boolean;
  readonly label: string | undefined;
}

/** The way back to one agent. */
export interface Channel {
  /** The agent's origin. */
  readonly origin: string;
  /** Starts the turn of an action. Returns `false` if there is no way back. */
  act(detail: MessageDetail, action: SentAction): boolean;
  /** Sends a function call or a reply to one, and resolves to whether that worked; `undefined` if there is no way back. */
  call(detail: MessageDetail): Promise<boolean> | undefined;
  /** Keeps an error for the next automatic turn. */
  sendError(message: JsonObject): void;
  /** Returns `false` where the page must open the URL itself. */
  openUrl(url: string): boolean;
}

/** Whoever a message came from, and so whom its surface answers to. */
export interface Agent {
  /** The host that receives its messages. */
  readonly host?: Host;
  channel?: Channel;
}
