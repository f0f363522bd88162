import type { Catalog } from '../catalog/catalog.js';
import { childIdsOf, type Component } from '../catalog/component.js';
import { DataModel } from '../model/data-model.js';
import { Scope } from '../model/scope.js';
import type { Dialect, ReadComponent, SurfaceSettings } from '../protocol/common/dialect.js';
import { PREVIEW_STEPS } from '../shared/budgets.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { equal, own } from '../shared/json.js';
import { overLimit } from '../shared/limits.js';
import type { Addressee } from './events.js';
import { reachableIds } from './fields.js';
import type { Agent, OpenTurn, SurfaceStatus } from './parties.js';
import type { Restatement } from './restatement.js';
import type { State } from './state.js';
import { Structure } from './structure.js';

/** A component as a surface holds it. */
export interface Entry {
  readonly component: ReadComponent;
  /** As the agent wrote it, in `dialect`, for snapshots and for telling a resend from a change. */
  readonly raw: unknown;
  readonly dialect: Dialect;
  readonly catalog: Catalog | undefined;
  readonly size: number;
  /** The revision since which its actions have been what they are. */
  actionsSince: number;
  /** A parent has let go of it, so it is no mistake if nothing refers to it. */
  wasDropped?: boolean;
}

/** Something that shows a surface. */
export interface SurfaceObserver {
  /** Whether the person is inside it. */
  readonly focused: boolean;
  /** `reshaped` means that it appeared, vanished or changed type, which concerns its parents too. */
  componentChanged(id: string, reshaped: boolean): void;
}

const MAX_REPORTED = 1000;
const MAX_REFUSED_ID = 1000;
/** What agents call a root when they forget that its id is prescribed. */
const ROOT_LIKE = /^(?:root|main|app|page|screen|container|layout)$|^root[-_]|[-_]root$/i;

const rawActions = (component: Component) => [...(component.actions ?? [])].map(([key, { raw }]) => [key, raw]);

export class Surface implements Addressee {
  settings: SurfaceSettings = {};
  catalog: Catalog | undefined;
  readonly entries = new Map<string, Entry>();
  /** Components of a message that is still arriving. They lie over `entries`, and take no edits or actions. */
  readonly preview = new Map<string, Entry>();
  /** Why the latest definition of an id was refused, for as long as no later one is taken. */
  readonly refused = new Map<string, Fault>();
  readonly model: DataModel;
  readonly scope: Scope;
  readonly observers = new Set<SurfaceObserver>();
  status: SurfaceStatus | undefined;
  /** Counts the agent's messages for this surface, refused ones included. */
  revision = 0;
  /** An action is waiting for its reply. */
  busy = false;
  /** The last action could not be sent. */
  failed = false;
  /** The turn or the stream that fed it has ended. */
  settled = false;
  /** The turn that created it or last showed it again, and the last one that had a message for it. */
  shownIn: OpenTurn | undefined;
  touchedIn: OpenTurn | undefined;
  /** Counts how often it has been built anew. What its components remember is forgotten each time. */
  showings = 0;
  /** Set while the agent is sending all of it again. */
  restatement: Restatement | undefined;
  #componentSize = 0;
  readonly #structure = new Structure((id) => this.lookup(id)?.component);
  readonly #reported = new Set<string>();

  constructor(
    readonly state: State,
    readonly id: string,
    public dialect: Dialect,
    readonly agent: Agent,
    /** Surfaces show in this order: that of the messages which created them. */
    readonly order: number,
  ) {
    this.model = new DataModel(state.settings, state.typed);
    this.scope = new Scope(this.model, this.model.root);
  }

  get surfaceId(): string {
    return this.id;
  }

  get size(): number {
    return this.#componentSize + this.model.size;
  }

  lookup(id: string): Entry | undefined {
    return (this.preview.size ? this.preview.get(id) : undefined) ?? this.entries.get(id);
  }

  /** Whether an agent at `origin` may change it. What the page passes in has no origin. */
  accepts(origin: string | undefined): boolean {
    return !origin || origin === (this.agent.channel?.origin || origin);
  }

  /** Takes all of `entries`, or throws and takes none. Returns the faults that refuse nothing by themselves. */
  define(entries: readonly Entry[], layer = this.entries): Fault[] {
    const { limits, validation } = this.state.settings;
    const undo = new Map<string, Entry | undefined>();
    const replaced = new Map<string, Component | undefined>();
    for (const entry of entries) {
      const { id } = entry.component;
      if (!undo.has(id)) {
        undo.set(id, layer.get(id));
        replaced.set(id, this.lookup(id)?.component);
      }
      layer.set(id, entry);
    }

    let faults: Fault[];
    try {
      if (layer.size > limits.components) throw overLimit(limits, 'components', 'The surface has too many components');
      faults = this.settings.root === undefined ? [] : this.#structure.check(this.settings.root, replaced, limits);
      const misplaced = validation === 'strict' && faults.find(({ code }) => code.startsWith('UNALLOWED'));
      if (misplaced && entries.length) throw misplaced;
    } catch (error) {
      undo.forEach((entry, id) => (entry ? layer.set(id, entry) : layer.delete(id)));
      this.#structure.forget();
      throw error;
    }

    undo.forEach((old, id) => {
      const entry = layer.get(id)!;
      const { component } = entry;
      const sameActions = old && (!component.actions || equal(rawActions(old.component), rawActions(component)));
      entry.actionsSince = sameActions ? old.actionsSince : this.revision;
      if (layer === this.entries) {
        this.#componentSize += entry.size - (old?.size ?? 0);
        if (old && old !== entry) this.#noteDropped(old.component, component);
      }
      if (entry !== old) this.#notify(id, replaced.get(id));
    });
    return faults;
  }

  noteRefused(raw: unknown, fault: Fault): void {
    const id = own(raw, 'id');
    const hasRoom = this.refused.size < MAX_REPORTED;
    if (typeof id === 'string' && id.length < MAX_REFUSED_ID && hasRoom) this.refused.set(id, fault);
  }

  /** Applies new settings, or throws if the graph under a new root is past a limit. */
  configure(settings: SurfaceSettings): Fault[] {
    const before = this.settings;
    this.settings = settings;
    this.#structure.forget();
    try {
      return this.define([]);
    } catch (error) {
      this.settings = before;
      throw error;
    }
  }

  /** Drops the components for whose id `test` fails. */
  keepOnly(test: (id: string) => boolean): void {
    for (const [id, { component, size }] of this.entries) {
      if (test(id)) continue;
      this.entries.delete(id);
      this.#componentSize -= size;
      this.#structure.forget();
      this.#notify(id, component);
    }
  }

  /** A graph that needs a whole walk at each change would cost the square of its size, so its preview stops early. */
  extendPreview(entries: readonly Entry[]): void {
    if (!this.preview.size) this.#structure.walked = 0;
    if (this.#structure.walked < PREVIEW_STEPS) this.define(entries, this.preview);
  }

  dropPreview(): void {
    if (!this.preview.size) return;
    const previews = [...this.preview];
    this.preview.clear();
    // Bounds that only grew still hold; those of a whole walk are for a graph that is now gone.
    if (this.#structure.walked) this.#structure.forget();
    for (const [id, { component }] of previews) this.#notify(id, component);
    this.state.changed(this.id);
  }

  setStatus(status: SurfaceStatus): void {
    this.state.changed(this.id);
    if (status === this.status) return;
    this.status = status;
    this.state.events.emit('surface', { surfaceId: this.id, status }, this);
  }

  /** Its status, by whether it has its root. */
  updateStatus(): void {
    this.setStatus(this.entries.has(this.settings.root!) ? 'ready' : 'waiting');
  }

  /** Reports a fault that rendering may meet again and again. */
  reportOnce(error: unknown, severity: 'error' | 'warning' = 'error', to: Addressee = this): void {
    const { code, message } = toFault(error);
    if (code === 'CANCELLED' || this.#reported.has(message) || this.status === 'deleted') return;
    if (this.#reported.size >= MAX_REPORTED) this.#reported.clear();
    this.#reported.add(message);
    this.state.events.report(error, to, severity);
  }

  /** Its agent has fallen quiet, and may or may not go on. A surface that has no root goes on waiting for one. */
  rest(): void {
    if (this.status === 'deleted') return;
    this.settled ||= this.status === 'ready';
    this.state.changed(this.id);
    if (this.status === 'waiting') this.#warnOfMisnamedRoot();
  }

  /** Its turn or stream has ended: stop looking busy and, unless that was cut short, say what never came. */
  settle(isComplete = true): void {
    this.settled = true;
    if (this.status !== 'deleted') this.state.changed(this.id);
    if (!isComplete) return;
    const { root } = this.settings;
    const missing = new Set([...reachableIds(this)].filter((id) => !this.entries.has(id)));
    const isRootless = root === undefined || missing.has(root);
    if (!isRootless && !missing.size) return;
    const what =
      root === undefined ? this.dialect.beginKey : `the ${isRootless ? 'root' : 'children'} ${quote([...missing])}`;
    const message = `The stream ended, and surface ${quote(this.id)} still lacks ${what}.`;
    this.reportOnce(new Fault(isRootless ? 'MISSING_ROOT' : 'MISSING_CHILDREN', message), 'warning');
  }

  /** A root may come last, so only a component that looks as if it was meant to be one is a sign that none will. */
  #warnOfMisnamedRoot(): void {
    const { root } = this.settings;
    const children = new Set([...this.entries.values()].flatMap(({ component }) => childIdsOf(component)));
    const [top, other] = [...this.entries.keys()].filter((id) => !children.has(id));
    if (root === undefined || top === undefined || other !== undefined || !ROOT_LIKE.test(top)) return;
    const message = `Surface ${quote(this.id)} shows nothing until it has ${quote(root)}. Give ${quote(top)} that id.`;
    this.reportOnce(new Fault('MISSING_ROOT', message), 'warning');
  }

  /** It goes by position, so that a list which only grows costs no lookup. A child that has just moved is marked too. */
  #noteDropped(before: Component, after: Component): void {
    before.links.forEach(({ ids }, link) => {
      const now = after.links[link]?.ids;
      ids.forEach((id, i) => {
        const child = id !== now?.[i] && this.entries.get(id);
        if (child) child.wasDropped = true;
      });
    });
  }

  #notify(id: string, before: Component | undefined): void {
    if (!this.observers.size) return;
    const reshaped = before?.definition !== this.lookup(id)?.component.definition;
    for (const observer of this.observers) observer.componentChanged(id, reshaped);
  }
}
