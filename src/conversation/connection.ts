import { Fault, toFault } from '../shared/fault.js';
import type { JsonObject } from '../shared/json.js';
import { Chunk, once } from '../shared/load.js';
import { startTimer } from '../shared/time.js';
import type { Delivery, Sender } from '../store/apply.js';
import type { Store } from '../store/store.js';
import type { Agent, Channel, ConnectionStatus, MessageDetail } from '../surface/parties.js';
import type { Link, Transport, TransportFactory, TransportOptions, Turn } from '../transport/transport.js';
import { selectTransport } from './transports.js';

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
}

/** Errors in one automatic turn, and such turns in a row. */
const MAX_ERRORS = 20;
const MAX_AUTOMATIC_TURNS = 2;
/** The milliseconds of quiet that end a turn on a standing stream. */
const QUIET = 750;

/** One agent, as the store sees it: its transport, its status, and the errors that it is still to be told of. */
export class Connection implements Channel {
  readonly origin: string;
  /** The person waits for the agent's first words. */
  #working = false;
  #controller = new AbortController();
  /** Set once its code is here. */
  #transport: Transport | undefined;
  readonly #loading = once(() => this.#load());
  readonly #sender: Sender;
  #status: ConnectionStatus | undefined;
  #listening = false;
  #turns = 0;
  readonly #awaiting = new Set<() => void>();
  #errors: JsonObject[] = [];
  #errorTimer: ReturnType<typeof setTimeout> | undefined;
  #automaticTurns = 0;

  constructor(
    readonly store: Store,
    readonly agent: Agent,
    readonly options: ConnectionOptions,
  ) {
    const { transport, url, actionUrl } = options;
    this.origin = /^(?:http|ws)(s?:\/\/[^/]+)/.exec(url || actionUrl)?.[1] ?? '';
    this.#sender = { agent, origin: this.origin, touched: new Set() };
    if (url || transport) void this.#open();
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
    this.store.inbox.settle(this.#sender);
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
    if (!this.#canSend) return undefined;
    if (kind === 'action') this.#automaticTurns = 0;
    return this.#turn({ messages: [message], metadata: { ...this.#metadata(), ...metadata } }, onReply);
  }

  sendError(message: JsonObject): void {
    if (this.#errors.length >= MAX_ERRORS || !this.#canSend) return;
    this.#errors.push(message);
    this.#sendErrorsIn(this.#listening ? QUIET : 0);
  }

  openUrl(url: string): boolean {
    this.#transport?.openUrl?.(url);
    return !!this.#transport?.openUrl;
  }

  get #canSend(): boolean {
    const { transport, url, actionUrl } = this.options;
    return this.#transport ? !!this.#transport.send : !!(transport || actionUrl || url.startsWith('ws'));
  }

  async #load(): Promise<Transport> {
    const { transport, url } = this.options;
    const selected = typeof transport === 'function' ? transport : selectTransport(transport, url);
    const create = selected instanceof Chunk ? await selected.load(this.store.state.settings.limits.timeout) : selected;
    this.#transport = create(this.#link());
    return this.#transport;
  }

  #metadata(): JsonObject {
    return this.store.state.events.metadata(this.agent);
  }

  #link(): Link {
    const { store, options, agent } = this;
    const { events, settings } = store.state;
    const signal = () => this.#controller.signal;
    const sender = ({ repeat, filter }: Delivery = {}): Sender => ({
      ...this.#sender,
      repeat: repeat ?? (options.resumed && this.#listening),
      filter: (message) => {
        if (filter?.(message) === false) return false;
        this.#replied();
        return true;
      },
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
      receive: (input, delivery) => store.inbox.receive(input, sender(delivery)),
      consume: (source, delivery) => store.inbox.consume(source, sender(delivery), signal()),
      text: (text) => store.inbox.prose(text, this.#sender),
      status: (status) => this.#setStatus(status),
      report: (message, severity) => events.report(new Fault('TRANSPORT_ERROR', message), { agent }, severity),
    };
  }

  async #open(): Promise<void> {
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
    if (!opened) this.#setStatus('error');
    else if (!this.#turns) this.#setStatus(stood || !this.#canSend ? 'closed' : 'idle');
    if (!this.#turns) this.#finish();
  }

  async #turn(turn: Turn, onReply?: () => void): Promise<boolean> {
    const release = () => {
      cancelTimer();
      if (this.#awaiting.delete(release)) onReply?.();
    };
    const cancelTimer = startTimer(this.store.state.settings.limits.timeout, release);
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
      const transport = await this.#loading.get();
      signal.throwIfAborted();
      await work(transport);
      return true;
    } catch (error) {
      const cause = signal.aborted ? ifAborted : error;
      if (cause) this.store.state.events.report(toFault(cause, 'TRANSPORT_ERROR'), { agent: this.agent });
      const stands = this.#listening && this.#turns;
      if (!signal.aborted && !stands) this.#setStatus('error');
      return false;
    }
  }

  /** A turn is over, so nothing may go on looking busy. */
  #finish(): void {
    this.#setWorking(false);
    this.store.inbox.settle(this.#sender);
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
    this.store.state.events.emit('status', { status }, { agent: this.agent });
  }
}
