import { Signal } from '@lit-labs/signals';
import type { Dialect } from '../protocol/common/dialect.js';
import { errorBody, metadataOf, versioned } from '../protocol/outgoing.js';
import { DIAGNOSTICS_PER_FRAME } from '../shared/budgets.js';
import { type Diagnostic, Fault, logException, toFault } from '../shared/fault.js';
import { clone, type JsonObject } from '../shared/json.js';
import { placeOf } from '../stream/outline.js';
import type { Source } from '../stream/places.js';
import type { Agent, Host, MessageDetail, StoreEvents } from './parties.js';
import type { CommitQueue } from './queue.js';
import type { Settings } from './settings.js';
import type { Surface } from './surface.js';

/** Whom a diagnostic or a message concerns. Without a dialect, only the page is told. */
export interface Addressee {
  readonly agent: Agent;
  readonly dialect?: Dialect;
  readonly surfaceId?: string;
  /** The host where it happened, if that is not the agent's. */
  readonly host?: Host;
  /** The text that is at fault, and the path to the place in it where the fault's own does not lead there. */
  readonly source?: Source;
  readonly path?: string;
}

type Severity = Diagnostic['severity'];
type Listener = (detail: never) => unknown;

/** Everything that leaves the store: events for the page, and messages for the agent. */
export class Events {
  readonly hosts = new Set<Host>();
  /** Every fault is told, however many there are, and even after one that has refused its message. */
  listsAll = false;
  /** The latest errors, which may explain what is missing from the screen, each with the revision of its surface. */
  errors: { diagnostic: Diagnostic; revision: number | undefined }[] = [];
  readonly #listeners = new Map<keyof StoreEvents, Set<Listener>>();
  /** The diagnostics since the last summary, and whom the first of them concerned. */
  readonly #counts = new Map<Severity, { count: number; to: Addressee }>();
  readonly #summary = { run: () => this.summarise() };

  constructor(
    readonly settings: Settings,
    readonly queue: CommitQueue,
    readonly state: { readonly surfaces: ReadonlyMap<string, Surface>; readonly all: readonly Surface[] },
  ) {}

  /** Returns the function that stops listening. */
  on(type: keyof StoreEvents, listener: Listener): () => void {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => {
      listeners.delete(listener);
    };
  }

  /** Returns `false` if the event was cancelled. As in the DOM, a listener that throws is logged and costs nothing else. */
  emit<Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type], to: Addressee): boolean {
    return Signal.subtle.untrack(() => {
      let proceeds = true;
      for (const listener of [...(this.#listeners.get(type) ?? [])]) {
        try {
          if (listener(detail as never) === false) proceeds = false;
        } catch (error) {
          logException(error);
        }
      }
      return this.#hostFor(to)?.emit(type, detail) !== false && proceeds;
    });
  }

  /** Tells the page of a fault, and the agent too if it is an error. Of a flood, only the first are told one by one. */
  report(error: unknown, to: Addressee, severity: Severity = 'error'): void {
    if (this.listsAll) return this.#publish(error, to, severity);
    const counted = this.#counts.get(severity) ?? { count: 0, to };
    this.#counts.set(severity, counted);
    this.queue.add('settle', this.#summary);
    counted.count++;
    if (counted.count <= DIAGNOSTICS_PER_FRAME) this.#publish(error, to, severity);
  }

  /** Says how many diagnostics were left out, and counts anew. */
  summarise(): void {
    const counts = [...this.#counts];
    this.#counts.clear();
    for (const [severity, { count, to }] of counts) {
      const more = count - DIAGNOSTICS_PER_FRAME;
      if (more <= 0) continue;
      this.#publish(
        new Fault('TOO_MANY_FAULTS', `${more} more ${severity}s followed, too many to list.`),
        { agent: to.agent, dialect: to.dialect, surfaceId: to.surfaceId, host: to.host },
        severity,
      );
    }
  }

  /** Emits a message for the agent as `a2ui-message`, and returns it for the transport unless a listener cancels it. */
  announce(body: JsonObject, to: Addressee & { dialect: Dialect }, extra?: JsonObject): MessageDetail | undefined {
    const build = () => ({ ...this.metadata(to.agent, to.dialect), ...extra });
    // A burst of errors should not copy the data model for each, unless someone reads it.
    let metadata = 'error' in body ? undefined : build();
    const detail = {
      message: versioned(to.dialect, body),
      get metadata() {
        return (metadata ??= build());
      },
    };
    return this.emit('message', detail, to) ? detail : undefined;
  }

  /** Whether any code of the page takes the actions that go to `to`. */
  isHeard(to: Addressee): boolean {
    const listens = (type: keyof StoreEvents) => !!this.#listeners.get(type)?.size;
    return listens('action') || listens('message') || !!this.#hostFor(to)?.isHeard;
  }

  /** The capabilities, and the data models that this agent's surfaces asked to have sent. */
  metadata(agent: Agent, dialect?: Dialect): JsonObject {
    const sent = this.state.all.filter((one) => one.agent === agent && one.settings.sendDataModel);
    for (const { model } of sent) model.noteSecretsSent([]);
    const models = sent.map(({ id, dialect, model }) => ({ id, dialect, data: clone(model.peek([])) }));
    return metadataOf(this.settings.catalogs, models, dialect);
  }

  /** An event fires on one host only, so that a common ancestor of several hears it once. */
  #hostFor(to: Addressee): Host | undefined {
    const host = to.host ?? to.agent.host;
    if (host && this.hosts.has(host)) return host;
    const all = [...this.hosts];
    return all.find((other) => other.shows(to.surfaceId ?? '')) ?? host ?? all[0];
  }

  #publish(error: unknown, to: Addressee, severity: Severity): void {
    const fault = toFault(error);
    const { code, message, path } = fault;
    const { dialect, surfaceId, source } = to;
    const diagnostic: Diagnostic = { severity, code, message };
    if (surfaceId !== undefined) diagnostic.surfaceId = surfaceId;
    if (path !== undefined) diagnostic.path = path;
    if (source) Object.assign(diagnostic, placeOf(source, to.path ? to : fault));
    if (severity === 'error') {
      const { revision } = this.state.surfaces.get(surfaceId!) ?? {};
      this.errors = [...this.errors.slice(-DIAGNOSTICS_PER_FRAME), { diagnostic: { ...diagnostic }, revision }];
    }
    this.emit('error', diagnostic, to);
    if (severity !== 'error' || !dialect) return;
    const detail = this.announce(errorBody(dialect, diagnostic), { ...to, dialect });
    if (detail) to.agent.channel?.sendError(detail.message);
  }
}
