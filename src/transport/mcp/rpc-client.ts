import { failure } from '../../shared/failure.js';
import { isObject, type JsonObject } from '../../shared/json.js';
import { startTimer } from '../../shared/time.js';
import { METHOD_NOT_FOUND, resultOf } from '../json-rpc.js';
import { MEDIA_TYPE, OLD_MEDIA_TYPE, uuid } from '../shapes.js';
import type { Link, TurnLink } from '../transport.js';

/** Makes an MCP request, over whichever wire, and gives its result. With a turn's link, it ends with that turn. */
export type Ask = (method: string, params: JsonObject, link: Link | TurnLink) => Promise<JsonObject>;

/** Has `tell` cancel the request `id` if its turn is stopped. Returns the function to call once it is answered. */
export function cancelOnStop(link: Link | TurnLink, id: string, tell: (notification: JsonObject) => void): () => void {
  let isOpen = true;
  const notification = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } };
  if ('onStop' in link) link.onStop(() => isOpen && tell(notification));
  return () => (isOpen = false);
}

export const CLIENT_INFO = { name: 'a2ui-host', version: '1' };

export const CAPABILITIES = {
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [MEDIA_TYPE, OLD_MEDIA_TYPE] } },
};

/** The last revision with a handshake, which servers of both eras accept. */
export const INITIALIZE = { protocolVersion: '2025-11-25', capabilities: CAPABILITIES, clientInfo: CLIENT_INFO };

/** The reply that is owed if `message` is a request. Of what a server may ask, a renderer supports only these. */
export function answerTo({ id, method }: JsonObject): JsonObject | undefined {
  if (id === undefined || method === undefined) return undefined;
  return method === 'ping' || method === 'ui/resource-teardown'
    ? { jsonrpc: '2.0', id, result: {} }
    : { jsonrpc: '2.0', id, error: { code: METHOD_NOT_FOUND, message: 'Method not found' } };
}

/** JSON-RPC over a wire on which replies arrive apart from their requests. */
export class RpcClient {
  readonly #post: (message: JsonObject) => Promise<void>;
  readonly #waiting = new Map<unknown, { resolve(reply: JsonObject): void; reject(error: unknown): void }>();
  #closed: unknown;

  constructor(post: (message: JsonObject) => Promise<void>) {
    this.#post = post;
  }

  /** `timeout` is in milliseconds. */
  async ask(method: string, params: JsonObject, link: Link | TurnLink, timeout = Infinity): Promise<JsonObject> {
    if (this.#closed) throw this.#closed;
    const id = uuid();
    let cancelTimer = () => {};
    const answered = cancelOnStop(link, id, (notification) => {
      this.#waiting.get(id)?.reject(link.signal.reason);
      this.#post(notification).catch(() => {});
    });
    try {
      const reply = await new Promise<JsonObject>((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        cancelTimer = startTimer(timeout, () =>
          reject(failure(`No answer to ${method} came in ${timeout} ms.`, 'silence')),
        );
        this.#post({ jsonrpc: '2.0', id, method, params }).catch(reject);
      });
      return resultOf(reply, method);
    } finally {
      answered();
      cancelTimer();
      this.#waiting.delete(id);
    }
  }

  notify(method: string, params: JsonObject = {}): Promise<void> {
    return this.#post({ jsonrpc: '2.0', method, params });
  }

  receive(message: unknown): void {
    if (!isObject(message)) return;
    const answer = answerTo(message);
    // If the answer is lost, the wire is down, and the requests that wait on it will say so.
    if (answer) this.#post(answer).catch(() => {});
    else if (message.method === undefined) this.#waiting.get(message.id)?.resolve(message);
  }

  close(reason: unknown): void {
    this.#closed = reason;
    for (const { reject } of this.#waiting.values()) reject(reason);
  }
}
