import type { JsonObject } from '../shared/json.js';
import type { Limits } from '../shared/limits.js';
import type { Delivery } from '../store/apply.js';
import type { StreamSource } from '../stream/bytes.js';
import type { ConnectionStatus } from '../surface/parties.js';

/** One thing the renderer says to the agent. */
export interface Turn {
  /** Actions, errors, function calls and replies, each in the agent's dialect. Empty for a prompt. */
  messages: JsonObject[];
  /** Capabilities, and the data models and revisions of this agent's surfaces, under their protocol keys. */
  metadata: JsonObject;
  /** The person's words, from `prompt()`. */
  text?: string;
}

/** What a transport is given: where the agent is, and how to hand over what it says. */
export interface Link {
  /** The host's `src` as an absolute URL, or `''`. */
  readonly url: string;
  /** The host's `action-url` as an absolute URL, or `''`. */
  readonly actionUrl: string;
  /** The host's `fetch`, bound to `signal`. */
  readonly fetch: (url: string, init?: RequestInit) => Promise<Response>;
  /**
   * Aborts when `src` changes or the host is removed. A surface left on screen can still send afterwards, under a
   * new signal, so read this anew for each request.
   */
  readonly signal: AbortSignal;
  readonly limits: Limits;
  /** The host's `transportOptions`. */
  readonly options: TransportOptions;
  /** What a turn's `metadata` would be now, for a request that the transport makes by itself. */
  metadata?(): JsonObject;
  /** Applies one batch: a message, an array, `{messages}` or complete text. */
  receive(input: unknown, delivery?: Delivery): void;
  /** Applies a stream as it arrives. Rejects if the source fails. */
  consume(source: StreamSource, delivery?: Delivery): Promise<void>;
  /** Passes on the agent's prose. */
  text(text: string): void;
  /** Reports a state that the host cannot see for itself: `open` and `reconnecting` on a standing stream. */
  status(status: ConnectionStatus): void;
  /** Tells the page of a fault that does not end `open` or `send`. */
  report(message: string, severity?: 'error' | 'warning'): void;
}

/** Settings for the built-in transports. */
export interface TransportOptions {
  /** MCP: the tools that a UI may name in an action. */
  allowTools?: readonly string[];
  /** The host's `allowAction`, when the page set one. On MCP it also counts as an allow-list of tools. */
  allowAction?: (name: string) => boolean;
  /** MCP: the tool that `prompt()` calls, where the server's list leaves that open. */
  promptTool?: string;
  /** MCP: a tool to call on connecting. */
  tool?: { name: string; arguments?: JsonObject };
  /** MCP: the URI of a resource to show on connecting. */
  resource?: string;
  /** A2A: origins, besides that of `src`, to which an agent card may direct the host's `fetch`. */
  allowOrigins?: readonly string[];
  /** A2A `contextId` or AG-UI `threadId` to continue, as after a reload. */
  conversationId?: string;
  /** AG-UI: the catalog that the middleware names in `createSurface`. */
  catalogId?: string;
}

/**
 * A wire to one agent. The host turns a rejection into an `a2ui-error` and the status `error`, and never calls
 * `send` twice with the same turn.
 */
export interface Transport {
  /** Reads what the agent says unasked. Resolves when that ends for good, or at once if it says nothing unasked. */
  open?(): Promise<void>;
  /**
   * Delivers a turn and applies the response. Resolves at the end of the response, with `'sent'` if the answer will
   * come over the standing stream instead. Absent where there is no way back.
   */
  send?(turn: Turn): Promise<void | 'sent'>;
  /** Opens a URL where the page itself cannot, as in a sandboxed frame. */
  openUrl?(url: string): void;
}

/**
 * @example
 * host.transport = (link) => ({
 *   send: async (turn) => link.receive(await myClient.ask(turn)),
 * });
 */
export type TransportFactory = (link: Link) => Transport;
