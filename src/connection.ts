import { Fault, toFault } from './fault.js';
import type { JsonObject } from './json.js';
import type { Line } from './line.js';
import type { Arrival } from './state/apply.js';
import type { MessageDetail, Outbox, Peer } from './state/peer.js';
import { readStream } from './state/reading.js';
import type { Store } from './state/store.js';
import { passProse } from './state/text-reader.js';
import type {
  ConnectionStatus,
  Delivery,
  Link,
  Transport,
  TransportFactory,
  TransportOptions,
  Turn,
} from './transport/transport.js';

export interface ConnectionOptions {
  readonly url: string;
  /** Read for each request, like `fetch` and `options`. */
  readonly actionUrl: string;
  readonly transport: string | TransportFactory | null;
  readonly fetch: (url: string, init?: RequestInit) => Promise<Response>;
  readonly options: TransportOptions;
  /** The stream was read before, as far as it went, so its opening is old news. */
  readonly resumed?: boolean;
  /** Says whether the person is waiting for the agent to begin. */
  changed(working: boolean): void;
  /** Says that an agent which takes answers is being asked, so that what forms need can load in the meantime. */
  expectForms(): void;
}

/** Errors in one automatic turn, such turns in a row, and the quiet that ends a turn on a standing stream. */
const [MAX_ERRORS, MAX_AUTOMATIC_TURNS, QUIET] = [20, 2, 750];

/** One agent, as the store sees it: its transport, its status, and the errors that it is still to be told of. */
export class Connection implements Omit<Outbox, 'site'> {
  readonly store: Store;
  readonly peer: Peer;
  readonly options: ConnectionOptions;
  /** The person waits for the agent's first words. */
  #working = false;
  #controller = new AbortController();
  readonly #transport: Transport;
  readonly #arrival: Arrival;
  #status: ConnectionStatus | undefined;
  #listening = false;
  #turns = 0;
  readonly #awaiting = new Set<() => void>();
  #errors: JsonObject[] = [];
  #errorTimer: ReturnType<typeof setTimeout> | undefined;
  #automaticTurns = 0;

  constructor({ store, peer, options, site }: Line, create: TransportFactory) {
    this.store = store;
    this.peer = peer;
    this.options = options;
    this.#arrival = { peer, site, touched: new Set() };
    this.#transport = create(this.#link());
  }

  /**
   * Aborts what is under way, and says whether that included a standing stream. A surface that is still on screen
   * can start a new request.
   */
  close(): boolean {
    const wasListening = this.#listening;
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#errors = [];
    this.#listening = false;
    this.#replied();
    if (this.#status) this.#setStatus('closed');
    this.store.inbox.settle(this.#arrival);
    return wasListening;
  }

  async prompt(text: string): Promise<void> {
    this.#automaticTurns = 0;
    this.#setWorking(true);
    await this.#turn({ messages: [], metadata: this.#metadata(), text });
  }

  send(
    { message, metadata }: MessageDetail,
    kind: 'action' | 'call',
    onReply?: () => void,
  ): Promise<boolean> | undefined {
    if (!this.#transport.send) return undefined;
    if (kind === 'action') this.#automaticTurns = 0;
    return this.#turn({ messages: [message], metadata: { ...this.#metadata(), ...metadata } }, onReply);
  }

  complain(message: JsonObject): void {
    if (this.#errors.length >= MAX_ERRORS || !this.#transport.send) return;
    this.#errors.push(message);
    this.#sendErrorsIn(this.#listening ? QUIET : 0);
  }

  openUrl(url: string): boolean {
    this.#transport.openUrl?.(url);
    return !!this.#transport.openUrl;
  }

  #metadata(): JsonObject {
    return this.store.context.outlet.metadata(this.peer);
  }

  #link(): Link {
    const { store, options, peer } = this;
    const { outlet, settings } = store.context;
    const signal = () => this.#controller.signal;
    const arrival = ({ repeat, filter }: Delivery = {}): Arrival => ({
      ...this.#arrival,
      repeat: repeat ?? (options.resumed && this.#listening),
      filter: (message) => filter?.(message) !== false && (this.#replied(), true),
    });
    return {
      url: options.url,
      get actionUrl() {
        return options.actionUrl;
      },
      get signal() {
        return signal();
      },
      get limits() {
        return settings.limits;
      },
      get options() {
        return { allowAction: settings.allowAction, ...options.options };
      },
      fetch: (url, init) => options.fetch(url, { signal: signal(), ...init }),
      metadata: () => this.#metadata(),
      receive: (input, delivery) => store.inbox.receive(input, arrival(delivery)),
      consume: (source, delivery) => readStream(store.inbox, source, arrival(delivery), signal()),
      text: (text) => passProse(store.inbox, text, peer),
      status: (status) => this.#setStatus(status),
      report: (message, severity) => outlet.report(new Fault('TRANSPORT_ERROR', message), { peer }, severity),
    };
  }

  async open(): Promise<void> {
    this.#listening = true;
    this.#setWorking(true);
    this.#setStatus('connecting');
    const { signal } = this.#controller;
    let stood = false;
    const opened = await this.#attempt(async (transport) => {
      await transport.open?.();
      stood = this.#status !== 'connecting' && !this.#turns;
    });
    if (signal.aborted) return;
    this.#listening = false;
    if (opened && !this.#turns) this.#setStatus(stood || !this.#transport.send ? 'closed' : 'idle');
    if (!this.#turns) this.#finish();
  }

  async #turn(turn: Turn, onReply?: () => void): Promise<boolean> {
    const release = () => {
      clearTimeout(timer);
      if (this.#awaiting.delete(release)) onReply?.();
    };
    const timer = setTimeout(release, this.store.context.settings.limits.timeout);
    this.#awaiting.add(release);
    this.#turns++;
    let deferred = false;
    const sent = await this.#attempt(async (transport) => {
      if (!transport.send) throw new Error('There is no way back to the agent. Set "action-url" or "transport".');
      if (this.#status !== 'reconnecting') this.#setStatus('open');
      deferred = (await transport.send(turn)) === 'sent';
    }, onReply && 'The action was cut off, and may not have reached the agent.');
    if (!deferred) release();
    if (--this.#turns) return sent;
    if (sent && !this.#listening) this.#setStatus('idle');
    if (deferred) this.#sendErrorsIn(QUIET);
    else this.#finish();
    return sent;
  }

  /** Reports a failure, and resolves to whether there was none. An abort is one only if `ifAborted` describes it. */
  async #attempt(work: (transport: Transport) => Promise<void>, ifAborted?: string): Promise<boolean> {
    const { signal } = this.#controller;
    try {
      // A turn begins after the code that asked for it is done.
      await Promise.resolve();
      signal.throwIfAborted();
      await work(this.#transport);
      return true;
    } catch (error) {
      const cause = signal.aborted ? ifAborted : error;
      if (cause) this.store.context.outlet.report(toFault(cause, 'TRANSPORT_ERROR'), { peer: this.peer });
      const stands = this.#listening && this.#turns;
      if (!signal.aborted && !stands) this.#setStatus('error');
      return false;
    }
  }

  /** A turn is over, so nothing may go on looking busy. */
  #finish(): void {
    this.#setWorking(false);
    this.store.inbox.settle(this.#arrival);
    this.#sendErrorsIn(0);
  }

  #replied(): void {
    this.#setWorking(false);
    for (const release of [...this.#awaiting]) release();
  }

  /** Waits for the turn's end, so that the agent hears of all its errors at once. */
  #sendErrorsIn(delay: number): void {
    clearTimeout(this.#errorTimer);
    if (!this.#errors.length) return;
    this.#errorTimer = setTimeout(() => {
      const messages = this.#turns ? [] : this.#errors.splice(0);
      if (!messages.length || ++this.#automaticTurns > MAX_AUTOMATIC_TURNS) return;
      void this.#turn({ messages, metadata: this.#metadata() });
    }, delay);
  }

  #setWorking(working: boolean): void {
    if (working === this.#working) return;
    this.#working = working;
    this.options.changed(working);
  }

  #setStatus(status: ConnectionStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.store.context.outlet.emit('status', { status }, { peer: this.peer });
  }
}
