import type { Connection, ConnectionOptions } from './connection.js';
import { toFault } from './fault.js';
import type { JsonObject } from './json.js';
import { loadPart, parts } from './parts.js';
import type { MessageDetail, Outbox, Peer } from './state/peer.js';
import type { Store } from './state/store.js';
import { selectTransport } from './transport/select.js';

/** The way to one agent. It loads the code of the connection and its transport, and holds what is said until then. */
export class Line implements Outbox {
  readonly site: string;
  #connection: Connection | undefined;
  #loading: Promise<Connection | undefined> | undefined;
  /** The connection is to listen as soon as it is here. */
  #listens: boolean;
  #closings = 0;

  constructor(
    readonly store: Store,
    readonly peer: Peer,
    readonly options: ConnectionOptions,
  ) {
    const { transport, url, actionUrl } = options;
    this.site = /^(?:http|ws)(s?:\/\/[^/]+)/.exec(url || actionUrl)?.[1] ?? '';
    this.#listens = !!(url || transport);
    if (this.#listens) options.changed(true);
    if (this.#listens || actionUrl) void this.#load();
  }

  /** Aborts what is under way, and says whether that included a standing stream. */
  close(): boolean {
    if (this.#connection) return this.#connection.close();
    const listened = this.#listens;
    this.#listens = false;
    this.#closings++;
    this.options.changed(false);
    return listened;
  }

  async prompt(text: string): Promise<void> {
    const closings = this.#closings;
    const connection = this.#connection ?? (await this.#load());
    if (closings === this.#closings) await connection?.prompt(text);
  }

  send(detail: MessageDetail, kind: 'action' | 'call', onReply?: () => void): Promise<boolean> | undefined {
    if (this.#connection || !this.#maySend) return this.#connection?.send(detail, kind, onReply);
    return this.#load().then((connection) => connection?.send(detail, kind, onReply) ?? (onReply?.(), !!connection));
  }

  complain(message: JsonObject): void {
    if (this.#connection) this.#connection.complain(message);
    else if (this.#maySend) void this.#load().then((connection) => connection?.complain(message));
  }

  openUrl(url: string): boolean {
    return !!this.#connection?.openUrl(url);
  }

  get #maySend(): boolean {
    const { transport, url, actionUrl } = this.options;
    return !!(transport || actionUrl || url.startsWith('ws'));
  }

  /** Reports a failure, after which the next call tries again. */
  #load(): Promise<Connection | undefined> {
    const { store, peer, options } = this;
    const { transport, url } = options;
    if (this.#loading) return this.#loading;
    const factory = typeof transport === 'function' ? transport : selectTransport(transport, url);
    return (this.#loading = Promise.all([factory, loadPart('streaming')])
      .then(([create]) => {
        const connection = (this.#connection = new parts.streaming!.Connection(this, create));
        if (this.#listens) void connection.open();
        if (this.#listens && this.#maySend) options.expectForms();
        return connection;
      })
      .catch((error: unknown) => {
        const { outlet } = store.context;
        this.#loading = undefined;
        options.changed(false);
        outlet.report(toFault(error, 'TRANSPORT_ERROR'), { peer });
        return void outlet.emit('status', { status: 'error' }, { peer });
      }));
  }
}
