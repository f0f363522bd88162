/** The two parties that a store stands between, and what it tells them. */
import type { Diagnostic } from '../shared/fault.js';
import type { JsonObject } from '../shared/json.js';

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

export type SurfaceStatus = 'waiting' | 'ready' | 'stale' | 'deleted';

export type ConnectionStatus = 'connecting' | 'open' | 'reconnecting' | 'idle' | 'closed' | 'error';

/** The `detail` of each event. On the element, their names start with `a2ui-`. */
export interface StoreEvents {
  action: ActionDetail;
  message: MessageDetail;
  error: Diagnostic;
  surface: { surfaceId: string; status: SurfaceStatus };
  status: { status: ConnectionStatus };
  text: { text: string };
}

/** What shows a store on a page: one `<a2ui-host>`. */
export interface Host {
  readonly locale: string | undefined;
  /** Whether a person's gesture is under way. */
  readonly activated: boolean;
  /** Returns `false` if a listener cancelled the event. */
  emit<Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type]): boolean;
  shows(surfaceId: string): boolean;
  openUrl(url: string): void;
  /** A surface came, went or changed. */
  changed(surfaceId: string): void;
}

/** The way back to one agent. */
export interface Channel {
  /** The agent's origin. */
  readonly origin: string;
  /**
   * Sends a message, and resolves to whether that worked; `undefined` if there is no way back. `onReply` runs once,
   * at the agent's first reply or when none is to be expected any more.
   */
  send(detail: MessageDetail, kind: 'action' | 'call', onReply?: () => void): Promise<boolean> | undefined;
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
