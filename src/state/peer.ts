import type { Diagnostic } from '../fault.js';
import type { JsonObject } from '../json.js';
import type { ConnectionStatus } from '../transport/transport.js';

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

/** The `detail` of each event. On the element, their names start with `a2ui-`. */
export interface StoreEvents {
  action: ActionDetail;
  message: MessageDetail;
  error: Diagnostic;
  surface: { surfaceId: string; status: SurfaceStatus };
  status: { status: ConnectionStatus };
  text: { text: string };
}

/** A page's window on the store: in a browser, one `<a2ui-host>`. */
export interface Audience {
  readonly locale: string | undefined;
  /** Whether a person's gesture is under way. */
  readonly activated: boolean;
  /** Returns `false` if a listener cancelled the event. */
  emit<Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type]): boolean;
  shows(surfaceId: string): boolean;
  openUrl(url: string): void;
  /** A surface came, went or changed as a whole. */
  changed(surfaceId: string): void;
}

/** The way back to one agent. */
export interface Outbox {
  /** The agent's origin. */
  readonly site: string;
  /**
   * Sends a message, and resolves to whether that worked; `undefined` if there is no way back. `onReply` runs once,
   * at the agent's first reply or when none is to be expected any more.
   */
  send(detail: MessageDetail, kind: 'action' | 'call', onReply?: () => void): Promise<boolean> | undefined;
  /** Keeps an error for the next automatic turn. */
  complain(message: JsonObject): void;
  /** Returns `false` where the page must open the URL itself. */
  openUrl(url: string): boolean;
}

/** Whoever a message came from, and so whom its surface answers to. */
export interface Peer {
  readonly audience?: Audience;
  outbox?: Outbox;
}
