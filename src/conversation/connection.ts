import { failure } from '../shared/failure.js';
import { toFault } from '../shared/fault.js';
import type { JsonObject } from '../shared/json.js';
import { overLimit } from '../shared/limits.js';
import { Chunk, once } from '../shared/load.js';
import { sleep } from '../shared/time.js';
import type { Delivery } from '../store/apply.js';
import type { Store } from '../store/store.js';
import type { Item } from '../stream/items.js';
import type { Agent, Channel, ConnectionStatus, MessageDetail, SentAction } from '../surface/parties.js';
import type { Surface } from '../surface/surface.js';
import { Undo } from '../surface/undo.js';
import { isTransient } from '../transport/request.js';
import { StandingStream } from '../transport/standing-stream.js';
import type { SavedWire, Transport, TransportFactory, TransportOptions } from '../transport/transport.js';
import { linkOf, turnLinkOf } from './link.js';
import { Repairs } from './repairs.js';
import { Request, turnErrorOf } from './request.js';
import { route } from './routing.js';
import type { Transcript } from './transcript.js';
import { selectTransport } from './transports.js';
import type { LiveTurn } from './turn.js';

/** The agent that a host is set up for. The functions are called for each request. */
export interface Target {
  readonly store: Store;
  readonly url: string;
  readonly actionUrl: string;
  readonly transport: string | TransportFactory | null;
  model(): string;
  options(): TransportOptions | undefined;
  fetch(url: string, init?: RequestInit): Promise<Response>;
}

/** One agent: its transport and status, the requests that are under way, and what it says unasked. */
export class Connection implements Channel {
  readonly origin: string;
  readonly stream = new StandingStream((items, delivery) => void this.take(items, delivery));
  /** The person waits for the agent's first message. */
  isWorking = false;
  #controller = new AbortController();
  /** Set once its code is here. */
  #transport: Transport | undefined;
  readonly #loading = once(() => this.#load());
  #status: ConnectionStatus | undefined;

  /** `opening` lasts until the transport says that a stream stands. */
  #listening: 'no' | 'opening' | 'standing' = 'no';
  #wasInterrupted = false;
  #isResumed = false;
  #neverOpened = false;
  /** The surfaces that the standing stream has changed, to be settled at its end. */
  readonly #streamed = new WeakSet<Surface>();

  /** Those whose turns are running, oldest first. */
  readonly #requests = new Set<Request>();
  /** The request whose `send` is the latest to have been called, until that returns, and while it runs at once. */
  #lastSent: Request | undefined;
  #sendingNow: Request | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #repairs: Repairs;

  /** `saved` is what `save` gave, if the conversation is a restored one. */
  constructor(
    public target: Target,
    readonly agent: Agent,
    readonly transcript: Transcript,
    readonly saved: SavedWire | undefined,
    readonly onWorking: () => void,
  ) {
    this.origin = /^(?:http|ws)(s?:\/\/[^/]+)/.exec(target.url || target.actionUrl)?.[1] ?? '';
    const { settings, queue } = target.store.state;
    this.#repairs = new Repairs({
      repairTurns: () => settings.limits.repairTurns,
      isIdle: () => this.#isIdle,
      drawn: () => queue.idle,
      start: (messages) => {
        const turn = transcript.create({ errors: messages.map(({ error }) => error as JsonObject) });
        turn.outgoing = { agent, messages };
        this.send(turn);
        transcript.begin(turn);
      },
    });
  }

  /** Starts to read what the agent says unasked. */
  open(): void {
    if (this.target.url || this.target.transport) void this.#listen();
  }

  /** Aborts what is under way. A surface that is still on screen can start a new request. */
  close(): void {
    const wasListening = this.#listening !== 'no';
    this.#wasInterrupted ||= wasListening || this.#neverOpened;
    this.#neverOpened = false;
    const requests = [...this.#requests];
    this.#requests.clear();
    for (const request of requests) request.abandon();
    this.#transport?.close?.();
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#repairs.clear();
    this.#listening = 'no';
    this.#setWorking(false);
    if (this.#status) this.#setStatus('closed');
    if (wasListening) this.#settleStream();
  }

  /** Picks up the stream that `close` interrupted, if it did. */
  resume(): void {
    if (!this.#wasInterrupted) return;
    this.#wasInterrupted = false;
    this.#isResumed = true;
    this.#transport = undefined;
    this.#loading.forget();
    this.open();
  }

  save(): SavedWire | undefined {
    const { typed } = this.target.store.state;
    return this.#transport?.save?.((value) => typed.withoutSecrets(value)) ?? this.saved;
  }

  // What goes to the agent

  send(turn: LiveTurn): void {
    const { input } = turn;
    const request = new Request(turn, this.target.store.state, this.agent);
    if (input) {
      turn.undo = new Undo();
      if (!('errors' in input)) this.#repairs.allow();
      if ('text' in input) this.#setWorking(true);
    }
    this.#requests.add(request);
    turn.onEnd(() => this.#ended(request));
    void this.#deliver(request);
  }

  act({ message, metadata }: MessageDetail, action: SentAction): boolean {
    if (!this.#canSend) return false;
    const turn = this.transcript.create({ action: action.action }, action.label);
    turn.outgoing = { agent: this.agent, messages: [message], metadata: { ...this.#metadata(), ...metadata }, action };
    this.send(turn);
    this.transcript.begin(turn);
    return true;
  }

  call({ message, metadata }: MessageDetail): Promise<boolean> | undefined {
    if (!this.#canSend) return undefined;
    const turn = this.transcript.create();
    turn.outgoing = { agent: this.agent, messages: [message], metadata: { ...this.#metadata(), ...metadata } };
    this.send(turn);
    return turn.ended.then(({ outcome }) => outcome === 'done');
  }

  sendError(message: JsonObject): void {
    if (this.#canSend) this.#repairs.add(message, this.#listening !== 'no');
  }

  openUrl(url: string): boolean {
    this.#transport?.openUrl?.(url);
    return !!this.#transport?.openUrl;
  }

  // What comes from the agent, through a link that speaks for `request` or for none

  take(items: Item[], delivery: Delivery = {}, request?: Request): Promise<void> | undefined {
    if (request?.signal.aborted) return undefined;
    const { inbox, state } = this.target.store;
    const { limits } = state.settings;
    const own = request?.stage === 'open' && request.turn.isRunning ? request.turn : undefined;
    if (own) request!.heard();
    const turnFor = (surface?: Surface) => {
      if (own) request!.hasContent = true;
      return own ?? this.#turnOnStream(surface, !!delivery.unasked);
    };
    const repeat = delivery.repeat ?? (this.#isResumed && this.#listening !== 'no' && !own);
    inbox.take(items, { ...delivery, repeat, agent: this.agent, origin: this.origin, showsAgain: true, turnFor });
    if (items.some(({ type }) => type === 'message')) this.#setWorking(false);
    if (own && own.size > limits.messageSize)
      request!.fail(overLimit(limits, 'messageSize', "The agent's text is too long"));
    return inbox.pause;
  }

  heard(request: Request | undefined): void {
    if (request) return request.heard();
    for (const other of this.#requests) if (other.stage === 'listening' && !other.isHeard) other.heard();
  }

  signalFor(request: Request | undefined): AbortSignal {
    const { signal } = this.#controller;
    return request ? AbortSignal.any([request.signal, signal]) : signal;
  }

  reportStatus(status: ConnectionStatus, request: Request | undefined): void {
    if (request?.signal.aborted) return;
    if (!request && status === 'open' && this.#listening === 'opening') this.#listening = 'standing';
    if (!request && status === 'reconnecting') this.#failUnheard();
    this.#setStatus(status);
  }

  get #isIdle(): boolean {
    return ![...this.#requests].some(({ turn }) => turn.input);
  }

  get #canSend(): boolean {
    const { transport, url, actionUrl } = this.target;
    return this.#transport ? !!this.#transport.send : !!(transport || actionUrl || url.startsWith('ws'));
  }

  #metadata(): JsonObject {
    return this.target.store.state.events.metadata(this.agent);
  }

  async #load(): Promise<Transport> {
    const { transport, url, store } = this.target;
    const isOwn = typeof transport === 'function';
    const selected = isOwn ? transport : selectTransport(transport, url);
    const create = selected instanceof Chunk ? await selected.load(store.state.settings.limits.timeout) : selected;
    // A page's own transport may answer a turn through this link, and not through the one that `send` is given.
    const requestOf = () =>
      isOwn ? (this.#sendingNow ?? (this.#listening === 'no' ? this.#lastSent : undefined)) : undefined;
    this.#transport = create(linkOf(this, requestOf));
    return this.#transport;
  }

  async #listen(): Promise<void> {
    const { signal } = this.#controller;
    const { inbox, state } = this.target.store;
    this.#listening = 'opening';
    this.#neverOpened = false;
    this.#setWorking(true);
    this.#setStatus('connecting');
    let error: unknown;
    try {
      const transport = await this.#loading.get();
      signal.throwIfAborted();
      await transport.open?.();
    } catch (thrown) {
      error = toFault(thrown, 'TRANSPORT_ERROR');
    }
    await inbox.pause;
    if (signal.aborted) return;

    const stood = this.#hasStood;
    this.#listening = 'no';
    this.#neverOpened = !stood && isTransient(error);
    if (error) state.events.report(error, { agent: this.agent });
    this.#failUnheard();
    for (const { stage, turn } of [...this.#requests]) if (stage === 'listening' && stood) turn.end('done');
    if (error) this.transcript.endUnasked(turnErrorOf(error));
    this.#settleStream();
    this.#repairs.schedule();
    if (!this.#requests.size) this.#setWorking(false);
    if (error) this.#setStatus('error');
    else if (!this.#requests.size) this.#setStatus(stood || !this.#canSend ? 'closed' : 'idle');
  }

  get #hasStood(): boolean {
    return this.#listening === 'standing';
  }

  #turnOnStream(surface: Surface | undefined, isUnasked: boolean): LiveTurn {
    const waiting = [...this.#requests].filter(
      ({ turn, stage, hasContent }) => turn.input && (stage === 'listening' || (stage === 'open' && !hasContent)),
    );
    const turn = (isUnasked ? undefined : route(waiting, surface)?.turn) ?? this.transcript.unasked();
    if (surface) this.#streamed.add(surface);
    return turn;
  }

  /** The standing stream has ended, so what its surfaces still lack will not come. */
  #settleStream(): void {
    this.transcript.endUnasked();
    for (const surface of this.target.store.state.surfaces.values()) if (this.#streamed.has(surface)) surface.settle();
  }

  /** The standing stream has dropped, and with it any request of which the agent has given no sign. */
  #failUnheard(): void {
    for (const request of [...this.#requests]) {
      if (request.stage !== 'listening' || request.isHeard) continue;
      request.fail(failure('The connection closed before the agent answered.', 'cut'));
    }
  }

  async #deliver(request: Request): Promise<void> {
    const { turn } = request;
    const { input, outgoing } = turn;
    try {
      if (this.#neverOpened && typeof this.target.transport !== 'function') this.open();
      const transport = await this.#loading.get();
      if (!transport.send) throw failure('There is no way back to the agent. Set "action-url" or "transport".');
      if (transport.serial && input) await this.#waitForTurn(turn);
      if (!turn.isRunning) return;

      if (input) this.#makeWay();
      if (this.#status !== 'reconnecting') this.#setStatus('open');
      const { messages = [], metadata = this.#metadata() } = outgoing ?? {};
      const text = input && 'text' in input ? { text: input.text } : {};
      request.open();
      this.#lastSent = this.#sendingNow = request;
      const sending = transport.send({ messages, metadata, ...text }, turnLinkOf(this, request));
      this.#sendingNow = undefined;
      const way = await sending;
      await this.target.store.inbox.pause;
      if (request.fault) throw request.fault;
      if (way === 'sent' && input) request.listen();
      else turn.end('done', { isComplete: true });
    } catch (error) {
      this.#sendingNow = undefined;
      request.fail(error);
    } finally {
      if (this.#lastSent === request) this.#lastSent = undefined;
    }
  }

  /** The pause lets a transport tidy up after a turn that was stopped. */
  async #waitForTurn(turn: LiveTurn): Promise<void> {
    const earlier = this.#queue;
    this.#queue = earlier.then(() => turn.ended).then(({ outcome }) => (outcome === 'done' ? undefined : sleep()));
    await earlier;
  }

  /** What the standing stream brings from now on is for the new turn, not for those that have had their answer. */
  #makeWay(): void {
    this.stream.asked();
    for (const { stage, isAnswered, turn } of [...this.#requests]) {
      if (stage === 'listening' && (isAnswered || 'errors' in turn.input!)) turn.end('done');
    }
  }

  #ended(request: Request): void {
    const { outcome, input } = request.turn;
    if (!this.#requests.delete(request)) return;
    if (outcome === 'done') this.#repairs.schedule();
    else if (input && this.#isIdle) this.#repairs.forbid();
    else if (input) this.#repairs.clear();

    const isListening = this.#listening !== 'no';
    if (outcome === 'failed' && !isListening) this.#setStatus('error');
    if (this.#requests.size) return;
    this.#setWorking(false);
    if (outcome !== 'failed' && !isListening) this.#setStatus('idle');
  }

  #setWorking(isWorking: boolean): void {
    if (isWorking === this.isWorking) return;
    this.isWorking = isWorking;
    this.onWorking();
  }

  #setStatus(status: ConnectionStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.target.store.state.events.emit('status', { status }, { agent: this.agent });
  }
}
