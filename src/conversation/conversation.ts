import { toPlain } from '../shared/json.js';
import type { Sender } from '../store/apply.js';
import type { Store } from '../store/store.js';
import type { StreamSource } from '../stream/bytes.js';
import type { Agent, Host, Turn } from '../surface/parties.js';
import { Connection, type Target } from './connection.js';
import { turnErrorOf } from './request.js';
import { restoreConversation } from './restore.js';
import { readSaved, saveConversation, type SavedConversation, type SavedSurface } from './saved.js';
import { Transcript } from './transcript.js';
import type { LiveTurn } from './turn.js';

/** How much of a standing stream's beginning is saved, by which a replay is known on the next page. */
const SAVED_HISTORY = 1000;

/** What a conversation needs from whatever shows it. */
export interface ConversationOwner {
  readonly host?: Host;
  store(): Store;
  /** The agent that it is set up for now. */
  target(): Target;
  /** Resolves once the page has had its chance to finish setting it up. */
  ready(): Promise<void> | undefined;
  /** A turn came, went or changed. Without an id, all of them have. */
  turnChanged(turnId?: string): void;
  workingChanged(): void;
}

const nameOf = ({ transport }: Target): string => (typeof transport === 'string' ? transport : '');

const isSetUp = ({ url, actionUrl, transport }: Target): boolean => !!(url || actionUrl || transport);

/** Without a stream, the action URL is all that says who the agent is. */
const isSameAgent = (old: Target | undefined, { url, actionUrl, transport, store }: Target): boolean =>
  old?.url === url && old.transport === transport && old.store === store && (!!url || old.actionUrl === actionUrl);

/** The turns between a person and an agent, and the connection that carries them. It needs no DOM. */
export class Conversation {
  /** Owns the surfaces that arrive now. Each agent gets a new one, so that older surfaces keep answering to theirs. */
  agent: Agent;
  /** The owner puts restored surfaces back a few at a time, through `state.catchUp`. */
  pacesRestoring = false;
  #connection: Connection | undefined;
  #isConnected = false;
  /** The connection holds a conversation that has been reset or replaced. */
  #mustStartOver = false;
  /** What was restored, until a connection goes on from it. */
  #restored: SavedConversation | undefined;
  /** The restored surfaces that are not in the store yet. It is absent unless the conversation is a restored one. */
  #missing: Set<SavedSurface> | undefined;
  readonly #transcript: Transcript;

  constructor(readonly owner: ConversationOwner) {
    this.agent = { host: owner.host };
    this.#transcript = new Transcript({
      limits: () => owner.store().state.settings.limits,
      emit: (type, detail) => owner.store().state.events.emit(type, detail, { agent: this.agent }),
      turnChanged: (turnId) => owner.turnChanged(turnId),
    });
  }

  get turns(): readonly Turn[] {
    return this.#transcript.turns;
  }

  /** One turn, at no cost for the others. */
  turn(turnId: string): Turn | undefined {
    return this.#transcript.get(turnId)?.data;
  }

  /** The turn where a surface shows now, and the last one that had a message for it. Earlier turns may also list it. */
  placeOf(surfaceId: string): { shownIn?: string; touchedIn?: string } {
    const surface = this.owner.store().state.surfaces.get(surfaceId);
    return { shownIn: surface?.shownIn?.id, touchedIn: surface?.touchedIn?.id };
  }

  /** The id of the turn that `retry` would send again. */
  get retryable(): string | undefined {
    const turn = this.#transcript.lastAsked;
    const hasEndedBadly = turn?.outcome === 'failed' || turn?.outcome === 'stopped';
    return hasEndedBadly && !turn.lostSecret ? turn.id : undefined;
  }

  /** Some turn that is listed has not ended, so there is something to stop. */
  get isRunning(): boolean {
    return [...this.#transcript.running].some(({ id }) => this.#transcript.get(id));
  }

  /** The person waits for the agent's first message. */
  get isWorking(): boolean {
    return !!this.#connection?.isWorking;
  }

  /** Connects as the owner is set up now, unless that is how it is connected. */
  connect(): Connection {
    this.#isConnected = true;
    const target = this.owner.target();
    const current = this.#connection;
    const old = current?.target;
    const isSame = isSameAgent(old, target);
    if (current && isSame && !this.#mustStartOver) {
      current.target = target;
      current.resume();
      return current;
    }

    this.#mustStartOver = false;
    current?.close();
    if (!isSame && old && isSetUp(old)) this.agent = { host: this.owner.host };
    const { wire, stream } = this.#restored ?? {};
    if (isSetUp(target)) this.#restored = undefined;
    const saved = wire?.transport === nameOf(target) ? wire : undefined;
    const connection = new Connection(target, this.agent, this.#transcript, saved, () => this.owner.workingChanged());
    connection.stream.restore(stream);
    this.#connection = this.agent.channel = connection;
    connection.open();
    return connection;
  }

  disconnect(): void {
    this.#isConnected = false;
    this.#connection?.close();
    this.#transcript.endUnasked();
  }

  /** Applies a batch that the page passes in. More may follow, so its turn lasts until it falls quiet. */
  receive(input: unknown, { repeat }: { repeat?: boolean } = {}): void {
    this.owner.store().inbox.receive(input, { agent: this.agent, repeat, turnFor: () => this.#transcript.unasked() });
  }

  /** Applies the batches that a conversation opens with, as one turn. One that was restored has had them. */
  receiveAll(batches: unknown[]): void {
    if (this.#missing) return;
    const { inbox } = this.owner.store();
    const turn = this.#transcript.create();
    for (const batch of batches) inbox.receive(batch, { agent: this.agent, turnFor: () => turn });
    inbox.enqueue(() => turn.end('done', { isComplete: true }));
  }

  /** A stream of the page's is a turn of its own, which lasts as long as the stream. */
  async consume(source: StreamSource, signal?: AbortSignal): Promise<void> {
    this.#transcript.endUnasked();
    const turn = this.#transcript.create();
    const stopped = new AbortController();
    turn.onEnd(() => stopped.abort());
    const sender: Sender = { agent: this.agent, showsAgain: true, turnFor: () => turn };
    const either = AbortSignal.any(signal ? [signal, stopped.signal] : [stopped.signal]);
    const fault = await this.owner.store().read(source, sender, either);
    if (fault) turn.end('failed', { error: turnErrorOf(fault) });
    else turn.end(either.aborted ? 'stopped' : 'done', { isComplete: true });
  }

  prompt(text: string): Promise<Turn> {
    return this.#start(this.#transcript.create({ text }));
  }

  /** The newest go first, so that none that is waiting gets its turn. */
  stop(): void {
    for (const turn of [...this.#transcript.running].reverse()) if (turn.input || !turn.outgoing) turn.end('stopped');
  }

  async retry(): Promise<Turn | undefined> {
    const failed = this.#transcript.lastAsked;
    if (!failed || !this.retryable) return undefined;
    const turn = this.#transcript.create(failed.input, failed.label, failed.id);
    turn.outgoing = failed.outgoing;
    const { state } = this.owner.store();
    state.catchUp?.();
    failed.undo?.run();
    turn.inherit(failed, state.surfaces);
    return this.#start(turn);
  }

  /** Stops every turn and forgets them all, with every surface. */
  clear(): void {
    this.stop();
    this.#restored = this.#missing = undefined;
    this.#transcript.replace([]);
    this.owner.store().reset();
  }

  /** Clears it, and starts a new conversation with an agent that keeps them. */
  reset(): void {
    this.clear();
    if (this.#connection?.target.transport) this.#startOver();
  }

  save(): SavedConversation {
    const store = this.owner.store();
    const connection = this.#restored || this.#mustStartOver ? undefined : this.#connection;
    const kept = connection?.save();
    const wire = kept && connection ? { ...kept, transport: nameOf(connection.target) } : this.#restored?.wire;
    // A fingerprint of a message would let a secret in it be guessed.
    const stream = connection?.stream.save(store.state.typed.hasSecrets ? 0 : SAVED_HISTORY) ?? this.#restored?.stream;
    return toPlain({
      ...saveConversation(store, this.#transcript, this.#missing),
      conversationId: wire?.conversationId,
      wire,
      stream,
    });
  }

  /** Returns `false`, reports why and changes nothing if `input` is no saved conversation. */
  restore(input: unknown): boolean {
    const store = this.owner.store();
    let saved: SavedConversation;
    try {
      saved = readSaved(input);
    } catch (error) {
      store.state.events.report(error, { agent: this.agent });
      return false;
    }
    this.clear();
    // A standing stream that is being read already goes on from where it is.
    const target = this.owner.target();
    if (target.transport || !isSetUp(target) || !isSameAgent(this.#connection?.target, target)) {
      this.#restored = saved;
      this.#startOver();
    }
    this.#missing = restoreConversation(saved, store, this.#transcript, this.agent);
    if (!this.pacesRestoring) store.state.catchUp?.();
    return true;
  }

  #startOver(): void {
    this.#mustStartOver = true;
    if (this.#isConnected) this.connect();
  }

  /** The turn is listed at once, though a host that has only just come into the page connects a moment later. */
  #start(turn: LiveTurn): Promise<Turn> {
    const send = () => {
      if (!turn.isRunning) return;
      // An action or an error concerns the agent that made the surface, even if the host has moved on to another.
      const agent = turn.input && 'text' in turn.input ? this.agent : turn.outgoing?.agent;
      const earlier = agent !== this.agent && (agent?.channel as Connection | undefined);
      (earlier || this.connect()).send(turn);
    };
    const ready = this.owner.ready();
    if (ready) void ready.then(send);
    else send();
    this.#transcript.begin(turn);
    return turn.ended;
  }
}
