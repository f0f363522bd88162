import { Signal } from '@lit-labs/signals';
import { type Diagnostic, toFault } from '../fault.js';
import { clone, type JsonObject, put } from '../json.js';
import type { Dialect } from '../protocol/dialect.js';
import { capabilitiesOf, errorBody, versioned } from '../protocol/outgoing.js';
import type { Audience, MessageDetail, Peer, StoreEvents } from './peer.js';
import type { CommitQueue } from './queue.js';
import type { Settings } from './settings.js';
import type { Surface } from './surface.js';

/** Whom a diagnostic or a message concerns. Without a dialect, only the page is told. */
export interface Addressee {
  readonly peer: Peer;
  readonly dialect?: Dialect;
  readonly surfaceId?: string;
  /** The host where it happened, if that is not the peer's. */
  readonly audience?: Audience;
}

type Listener = (detail: never) => unknown;

/** Diagnostics of each severity between two commits. The rest are counted. */
const MAX_DIAGNOSTICS = 25;

/** Everything that leaves the store: events for the page, and messages for the agent. */
export class Outlet {
  readonly audiences = new Set<Audience>();
  readonly listeners = new Map<keyof StoreEvents, Set<Listener>>();
  readonly #counts = { error: 0, warning: 0 };

  constructor(
    readonly settings: Settings,
    readonly queue: CommitQueue,
    readonly surfaces: ReadonlyMap<string, Surface>,
  ) {}

  /** Emits on one host only, so that a common ancestor of several hears it once. False if it was cancelled. */
  emit<Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type], to: Addressee): boolean {
    return Signal.subtle.untrack(() => {
      let audience = to.audience ?? to.peer.audience;
      if (!audience || !this.audiences.has(audience)) {
        const all = [...this.audiences];
        audience = all.find((other) => other.shows(to.surfaceId ?? '')) ?? audience ?? all[0];
      }
      const verdicts = [...(this.listeners.get(type) ?? [])].map((listener) => listener(detail as never));
      return (audience?.emit(type, detail) ?? true) && !verdicts.includes(false);
    });
  }

  report(error: unknown, to: Addressee, severity: Diagnostic['severity'] = 'error'): void {
    const count = ++this.#counts[severity];
    if (count === 1) this.queue.afterwards(() => this.#summarise(severity, to));
    if (count <= MAX_DIAGNOSTICS) this.#publish(error, to, severity);
  }

  /** Emits a message for the agent as `a2ui-message`, and returns it for the transport. */
  announce(body: JsonObject, to: Addressee & { dialect: Dialect }, extra?: JsonObject): MessageDetail {
    const build = () => ({ ...this.metadata(to.peer, to.dialect), ...extra });
    // A burst of errors should not copy the data model for each, unless someone reads it.
    let metadata = 'error' in body ? undefined : build();
    const detail = {
      message: versioned(to.dialect, body),
      get metadata() {
        return (metadata ??= build());
      },
    };
    this.emit('message', detail, to);
    return detail;
  }

  /** The capabilities, and the data models that this peer's surfaces asked to have sent. */
  metadata(peer: Peer, dialect?: Dialect): JsonObject {
    const metadata: JsonObject = {};
    const capabilities = capabilitiesOf(this.settings.catalogs);
    for (const role of dialect?.roles ?? ['Client', 'Renderer']) metadata[`a2ui${role}Capabilities`] = capabilities;
    for (const surface of this.surfaces.values()) {
      if (surface.peer !== peer || !surface.settings.sendDataModel) continue;
      const data = clone(surface.model.peek([]));
      for (const role of surface.dialect.roles) {
        const version = (dialect?.version && dialect.roles.includes(role) ? dialect : surface.dialect).version;
        const models = (metadata[`a2ui${role}DataModel`] ??= { version, surfaces: {} }) as { surfaces: JsonObject };
        put(models.surfaces, surface.id, data);
      }
    }
    return metadata;
  }

  #publish(error: unknown, to: Addressee, severity: Diagnostic['severity']): void {
    const { code, message, path } = toFault(error);
    const { dialect, surfaceId } = to;
    const diagnostic: Diagnostic = { severity, code, message };
    if (surfaceId !== undefined) diagnostic.surfaceId = surfaceId;
    if (path !== undefined) diagnostic.path = path;
    this.emit('error', diagnostic, to);
    if (severity !== 'error' || !dialect) return;
    const detail = this.announce(errorBody(dialect, diagnostic), { ...to, dialect });
    to.peer.outbox?.complain(detail.message);
  }

  #summarise(severity: Diagnostic['severity'], to: Addressee): void {
    const more = this.#counts[severity] - MAX_DIAGNOSTICS;
    this.#counts[severity] = 0;
    const summary = toFault(`${more} more ${severity}s followed, too many to list.`, 'TOO_MANY_FAULTS');
    if (more > 0) this.#publish(summary, to, severity);
  }
}
