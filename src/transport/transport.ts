import type { Catalog } from '../catalog/catalog.js';
import type { JsonObject } from '../shared/json.js';
import type { Limits } from '../shared/limits.js';
import type { Delivery } from '../store/apply.js';
import type { StreamSource } from '../stream/bytes.js';
import type { Item } from '../stream/items.js';
import type { ConnectionStatus } from '../surface/parties.js';
import type { StandingStream } from './standing-stream.js';

/** One thing that the renderer says to the agent. */
export interface TurnRequest {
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
  /** The host's `model`, or `''`. */
  readonly model: string;
  /** The host's `fetch`, bound to `signal`. */
  readonly fetch: (url: string, init?: RequestInit) => Promise<Response>;
  /**
   * Aborts when `src` changes or the host is removed, and for a turn also when that is stopped or fails. A surface
   * left on screen can still send afterwards, under a new signal, so read this anew for each request.
   */
  readonly signal: AbortSignal;
  readonly limits: Limits;
  /** The host's `transportOptions`. */
  readonly options: TransportOptions;
  /** What a turn's `metadata` would be now, for a request that the transport makes by itself. */
  metadata(): JsonObject;
  /** Applies one batch: a message, an array, `{messages}` or complete text. */
  receive(input: unknown, delivery?: Delivery): void;
  /** Applies a stream as it arrives. Rejects if the source fails, or the model whose answer it holds. */
  consume(source: StreamSource, delivery?: Delivery): Promise<void>;
  /** Passes on the agent's prose. */
  text(text: string): void;
  /** Says that the agent is still there, though it has sent nothing to show. */
  heard(): void;
  /** Reports a state that the host cannot see for itself: `open` and `reconnecting` on a standing stream. */
  status(status: ConnectionStatus): void;
  /** Tells the page of a fault that does not end `open` or `send`. */
  report(message: string, severity?: 'error' | 'warning'): void;

  /** @internal Applies one batch that has been framed already. */
  take(items: Item[], delivery?: Delivery): Promise<void> | undefined;
  /** @internal For what the agent says unasked, over connections that may be cut. */
  readonly stream: StandingStream;
  /** @internal */
  readonly catalogs: readonly Catalog[];
  /** @internal What this transport's `save` gave, if the conversation has been restored. It is outside data. */
  readonly saved: unknown;
}

/** The link of one turn. What arrives through it belongs to that turn. */
export interface TurnLink extends Link {
  /** The same when the turn is retried. A function call or its reply is no turn, and has none. */
  readonly turnId: string | undefined;
  /** `tell` runs if the turn is given up while the agent may still be working on it. */
  onStop(tell: () => void): void;
  /** @internal Something to show has come through this link. */
  hasContent(): boolean;
  /** @internal The request's `messages` without what was typed as a secret, for a history that is kept. */
  readonly messagesToKeep: JsonObject[];
}

/** Settings for the built-in transports. */
export interface TransportOptions {
  /** MCP: the tools that a UI may name in an action. */
  allowTools?: readonly string[];
  /** The host's `allowAction`, when the page set one. On MCP it also counts as an allow-list of tools. */
  allowAction?: (name: string) => boolean;
  /** MCP: the tool that takes every action. Or, by the action's name, the tool that takes its context as arguments. */
  actionTool?: string | Readonly<Record<string, string>>;
  /** MCP: the tool that takes errors. */
  errorTool?: string;
  /** MCP: the tool that `prompt()` calls, where the server's list leaves that open. */
  promptTool?: string;
  /** MCP: a tool to call on connecting. */
  tool?: { name: string; arguments?: JsonObject };
  /** MCP: the URI of a resource to show on connecting. */
  resource?: string;
  /** A2A: origins, besides that of `src`, to which an agent card may direct the host's `fetch`. */
  allowOrigins?: readonly string[];
  /** The A2A `contextId`, AG-UI `threadId` or AI SDK chat `id` to continue. */
  conversationId?: string;
  /** AG-UI: the catalog that the middleware names in `createSurface`. */
  catalogId?: string;
  /** OpenAI: what the model is told after the system prompt of the catalogs. */
  instructions?: string;
  /** OpenAI and AI SDK: the most characters of earlier turns that go with a request. */
  historySize?: number;
  /** OpenAI and AI SDK: further fields of each request's body, such as `temperature`. */
  body?: JsonObject;
}

/** What a transport needs to go on with a conversation on another page. */
export interface SavedWire extends JsonObject {
  conversationId?: string;
}

/** A wire to one agent. The host turns a rejection into an `a2ui-error` and the status `error`. */
export interface Transport {
  /** The agent takes one turn at a time, so a turn waits for those before it. */
  readonly serial?: boolean;
  /** Reads what the agent says unasked. Resolves when that ends for good, or at once if it says nothing unasked. */
  open?(): Promise<void>;
  /**
   * Delivers a turn and applies the response. Resolves at the end of the response, with `'sent'` if the answer will
   * come over the standing stream instead. Absent where there is no way back.
   */
  send?(request: TurnRequest, link: TurnLink): Promise<void | 'sent'>;
  /** Opens a URL where the page itself cannot, as in a sandboxed frame. */
  openUrl?(url: string): void;
  /** The host has been removed or reset, or has another agent. A surface left on screen may still send afterwards. */
  close?(): void;
  /** @internal `scrub` takes the secrets that were sent out of some JSON. */
  save?(scrub: <T>(value: T) => T): SavedWire;
}

/**
 * @example
 * host.transport = () => ({
 *   send: async (request, link) => link.receive(await myClient.ask(request, { signal: link.signal })),
 * });
 */
export type TransportFactory = (link: Link) => Transport;
