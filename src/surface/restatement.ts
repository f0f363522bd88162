/**
 * The two ways in which an agent sends a surface that is already there. In both, the surface stays the same object, so
 * its fields keep their focus, and the data changes in one write, so typing in a list follows its row.
 */
import { DataModel } from '../model/data-model.js';
import type { WriteOptions } from '../model/edits.js';
import type { Write } from '../protocol/common/dialect.js';
import { at, clone } from '../shared/json.js';
import type { Keys } from '../shared/pointer.js';
import { fieldTest } from './fields.js';
import type { Surface } from './surface.js';
import type { Undo } from './undo.js';

export interface Restatement {
  write(write: Write, options: WriteOptions): void;
  /** These components have just been defined. */
  noteComponents(ids: readonly string[]): void;
  /** No more of it will come. */
  end(): void;
}

/** A write that finds no place would find none on a page that has just been opened either. */
function writeIfPossible(model: DataModel, { keys, value }: Write, options?: WriteOptions): void {
  try {
    model.write(keys, value, options);
  } catch {
    // It is left out.
  }
}

/** The data that `writes` make of `start`. */
function fold(surface: Surface, start: unknown, writes: readonly Write[]): unknown {
  const model = new DataModel(surface.state.settings);
  model.write([], start);
  for (const write of writes) writeIfPossible(model, write);
  return model.peek([]);
}

/**
 * `createSurface` in a later turn. Until the root comes, the surface takes updates like any other. Then all that is
 * older than this turn goes, except unsent typing, which stays for as long as a field may be bound to it.
 */
export class ShownAgain implements Restatement {
  readonly #ids = new Set<string>();
  /** This turn's data alone. */
  readonly #fresh: DataModel;
  #hasRoot = false;
  /** Old lists with typing in their rows. They wait for their new items, by which that typing finds its row. */
  #lists: Keys[] = [];

  constructor(
    readonly surface: Surface,
    readonly undo: Undo | undefined,
  ) {
    this.#fresh = new DataModel(surface.state.settings);
  }

  write({ keys, value }: Write, options: WriteOptions): void {
    const copy = clone(value);
    this.surface.model.write(keys, value, { ...options, repeated: true, anew: true });
    writeIfPossible(this.#fresh, { keys, value: copy });
  }

  noteComponents(ids: readonly string[]): void {
    const { surface } = this;
    const { model } = surface;
    if (this.#hasRoot) return;
    for (const id of ids) this.#ids.add(id);
    this.#hasRoot = this.#ids.has(surface.settings.root!);
    if (!this.#hasRoot) return;

    this.undo?.noteComponents(surface, surface.entries.keys());
    this.undo?.noteWrite(surface, []);
    surface.keepOnly((id) => this.#ids.has(id));
    this.#lists = model.unsentEdits().flatMap(({ keys }) => {
      const length = keys.findIndex((_, i) => Array.isArray(model.peek(keys.slice(0, i))));
      return length > 0 ? [keys.slice(0, length)] : [];
    });
    const old = this.#lists.length ? model.withoutEdits() : undefined;
    const lists = this.#waitingLists.map((keys) => ({ keys, value: at(old, ...keys) }));
    model.write([], fold(surface, clone(this.#fresh.peek([])), lists), { spares: 'unsent' });
    model.root.memory = undefined;
    surface.showings++;
  }

  end(): void {
    const { surface } = this;
    const { model } = surface;
    surface.restatement = undefined;
    if (!this.#hasRoot) return;
    for (const keys of this.#waitingLists) writeIfPossible(model, { keys, value: undefined });
    const isBound = fieldTest(surface);
    for (const { keys } of model.unsentEdits()) {
      if (!isBound(keys)) writeIfPossible(model, { keys, value: this.#fresh.peek(keys) });
    }
  }

  get #waitingLists(): Keys[] {
    return this.#lists.filter((keys) => this.#fresh.peek(keys) === undefined);
  }
}

/** What is known of a batch in which a wire repeats itself. */
export interface Resend {
  /** Each of its messages was applied before. */
  readonly seen: boolean;
  /** It is all that the agent has now, so a surface whose root and data it holds keeps nothing else. */
  readonly whole: boolean;
  /** The surfaces that it deletes and builds again. */
  readonly rebuilt: ReadonlySet<string>;
  /** Gathers what it says of each surface that was there before it. It is `undefined` for one that was not. */
  readonly surfaces: Map<string, Resent | undefined>;
}

/** A replay or a resent state, in one batch. Only its end result reaches the data, and no step on the way to that. */
export class Resent implements Restatement {
  readonly #ids = new Set<string>();
  readonly #writes: Write[] = [];
  /** A wire may repeat a turn that is showing the surface again. */
  readonly #outer: Restatement | undefined;
  /** The batch has the surface's `createSurface`. */
  isFromStart = false;

  constructor(
    readonly surface: Surface,
    readonly resend: Resend,
  ) {
    this.#outer = surface.restatement;
  }

  write(write: Write): void {
    this.#writes.push(write);
  }

  noteComponents(ids: readonly string[]): void {
    for (const id of ids) this.#ids.add(id);
  }

  end(): void {
    const { surface } = this;
    const { model } = surface;
    const { seen, whole, rebuilt } = this.resend;
    const writes = this.#writes;
    const options = { repeated: true, spares: seen ? ('all' as const) : undefined };
    surface.restatement = this.#outer;
    if (surface.status === 'deleted') return;

    const isComplete = whole && this.isFromStart && this.#ids.has(surface.settings.root!) && writes.length > 0;
    if (isComplete || (rebuilt.has(surface.id) && (whole || !seen))) {
      surface.keepOnly((id) => this.#ids.has(id));
      model.write([], fold(surface, {}, writes), { ...options, anew: true });
      surface.updateStatus();
    } else if (seen) {
      if (writes.length) model.write([], fold(surface, model.withoutEdits(), writes), options);
    } else for (const write of writes) writeIfPossible(model, write, options);
  }
}
