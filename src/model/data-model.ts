import { Signal } from '@lit-labs/signals';
import { Fault, quote } from '../shared/fault.js';
import { clone, isContainer, isObject, type JsonObject, own, put, sizeOf } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';
import { isIndex, type Keys, toPointer } from '../shared/pointer.js';
import { Cell, wakeChanged } from './cell.js';
import { isUnsent, lastSent, noteSent, type Place, Sending, type WriteOptions } from './edits.js';
import { Rewrite } from './rewrite.js';
import { Secrets } from './secrets.js';
import { TypedTexts } from './typed-texts.js';

export const isTracking = (): boolean => !!Signal.subtle.currentComputed();

const EMPTY_SLOT_SIZE = 5;

/** What an absent parent of `key` becomes. A number too large to be a position, such as an order's, is a map's key. */
const containerFor = (key: string, limits: Limits): object =>
  isIndex(key) && Number(key) <= limits.arrayPadding ? [] : {};

function editedCells(cell: Cell): Cell[] {
  if (cell.edit) return [cell];
  return [...(cell.kids?.values() ?? []), ...(cell.rows?.values() ?? [])]
    .filter(({ edited }) => edited)
    .flatMap(editedCells);
}

function endUnder(cell: Cell): void {
  for (const row of cell.rows?.values() ?? []) row.gone = true;
  cell.rows = undefined;
  for (const kid of cell.kids?.values() ?? []) {
    kid.edit = undefined;
    endUnder(kid);
  }
}

/** One surface's data. It is changed in place, and its cells tell readers of exactly what changed. */
export class DataModel {
  readonly root = new Cell();
  /** About how many characters it takes as JSON. */
  size = 0;
  /** Counts the actions that have been sent. */
  sendings = 0;
  readonly secrets: Secrets;
  #data: unknown = {};
  /** The actions whose reply may still come. */
  #open: Sending[] = [];

  constructor(
    readonly settings: { readonly limits: Limits },
    readonly typed = new TypedTexts(),
  ) {
    this.secrets = new Secrets(typed);
  }

  /** The live value at `keys` under `from`. The caller must neither keep nor change it. */
  peek(keys: Keys, from = this.root): unknown {
    let value = from.parent ? (from.gone ? undefined : own(this.peek([], from.parent), from.key)) : this.#data;
    for (const key of keys) value = own(value, key);
    return value;
  }

  /** As `peek`, and a running computation comes to depend on the value. */
  read(keys: Keys, from = this.root): unknown {
    const value = this.peek(keys, from);
    if (isTracking()) {
      let cell = from;
      for (const key of keys) cell = cell.kid(key);
      cell.seen = value;
      cell.watch('value');
    }
    return value;
  }

  /** The agent's write; `undefined` deletes. It leaves the model untouched if it throws. */
  write(keys: Keys, value: unknown, options: WriteOptions = {}): void {
    if (value === undefined && !keys.length) value = {};
    const before = this.peek(keys);
    const grownAt = this.#assign(keys, value);
    const rewrite = new Rewrite(this, options);
    rewrite.follow(keys, before, value);
    for (const [cell, typed] of rewrite.kept) {
      try {
        this.#assign(cell.keys, typed);
        if (cell.secret) this.secrets.entered(cell, undefined, typed);
      } catch {
        // The agent's new data has no place for it.
        cell.edit = undefined;
      }
    }
    // Replies come in the order of their actions.
    const answered = options.spares ? undefined : this.#open.find((one) => one.isAnsweredBy(keys, options.reply));
    answered?.noteWritten(keys, options.reply);
    this.#wake(keys, grownAt);
  }

  /** The person's write, which later writes by the agent treat with care. */
  edit(keys: Keys, value: unknown, from = this.root, secret = false): void {
    const path = [...from.keys, ...keys];
    const old = this.peek(path);
    // What is replaced is kept as the agent's value, and must not bring the secrets inside it along.
    const before = isContainer(old) ? this.secrets.hide(path, old) : old;
    const grownAt = this.#assign(path, value);
    let cell = from;
    for (const key of keys) cell = Array.isArray(this.peek([], cell)) ? cell.row(key) : cell.kid(key);
    if (secret || this.secrets.covers(path)) this.secrets.entered(cell, before, value);
    else this.typed.replace(cell.edit && before, value);
    cell.edit ??= { base: before, sent: [] };
    // An action has carried the agent's own value, if that is what was here.
    for (const sending of this.#open) if (sending.isOpen && sending.carries(path)) noteSent(cell.edit, sending, before);
    for (let above: Cell | undefined = cell; above; above = above.parent) above.edited = true;
    this.#wake(path, grownAt);
  }

  /**
   * The person's write of a whole value that is no secret. An object over an object is an edit of each of its fields.
   * Any other value replaces all that was there, so the rows and edits under it end.
   */
  replace(keys: Keys, value: unknown, from: Cell): void {
    const before = this.peek(keys, from);
    if (isObject(before) && isObject(value)) {
      for (const key of Object.keys({ ...before, ...value })) this.replace([...keys, key], own(value, key), from);
      return;
    }
    this.edit(keys, value, from);
    for (const cell of this.descend([...from.keys, ...keys], () => {})) endUnder(cell);
  }

  /** Notes that an action carries `places`, and expects its reply for `timeout` milliseconds. */
  send(places: readonly Place[], timeout: number): Sending {
    const sending = new Sending(places, Date.now() + timeout);
    this.sendings++;
    this.#open = [...this.#open.filter(({ isOpen }) => isOpen), sending];
    for (const cell of editedCells(this.root)) {
      if (!sending.carries(cell.keys)) continue;
      const value = this.peek([], cell);
      noteSent(cell.edit!, sending, clone(value));
      if (!cell.secret) this.typed.noteSent(value);
    }
    return sending;
  }

  /** The secrets at or under `keys` are on their way to the agent, which may echo them anywhere. */
  noteSecretsSent(keys: Keys): void {
    for (const cell of this.secrets.under(keys)) if (cell.edit) this.typed.noteSecretSent(this.peek([], cell));
  }

  /** What the person has entered and the agent has not written over. */
  edits(): { keys: Keys; base: unknown; secret: boolean; isSent: boolean }[] {
    return editedCells(this.root).map((cell) => ({
      keys: cell.keys,
      base: clone(cell.edit!.base),
      secret: !!cell.secret,
      isSent: !isUnsent(cell.edit!, this.peek([], cell)),
    }));
  }

  /** Those of the edits that the agent has not received. */
  unsentEdits(): { keys: Keys }[] {
    return this.edits().filter(({ isSent }) => !isSent);
  }

  /** A copy in which each edit is back at the agent's value. */
  withoutEdits(): unknown {
    const copy = new DataModel(this.settings);
    copy.write([], clone(this.#data));
    for (const cell of editedCells(this.root)) copy.write(cell.keys, clone(cell.edit!.base));
    return copy.#data;
  }

  /**
   * Drops what was entered since an action into the places that it carried, where the reply has left no field. A
   * confirmation then shows what the agent knows. `fieldTest` is called only if there is such an edit.
   */
  dropLateEdits(fieldTest: () => (keys: Keys) => boolean): void {
    if (!this.#open.some(({ isOpen }) => isOpen)) return;
    const late = editedCells(this.root).filter(
      (cell) => lastSent(cell.edit!)?.by.isOpen && isUnsent(cell.edit!, this.peek([], cell)),
    );
    const hasField = late.length ? fieldTest() : () => true;
    for (const cell of late.filter(({ keys }) => !hasField(keys))) {
      const { known } = lastSent(cell.edit!)!;
      cell.edit = undefined;
      this.#wake(cell.keys, this.#assign(cell.keys, clone(known)));
    }
  }

  /** A copy in which each secret is back at the agent's value. */
  withoutSecrets(): unknown {
    return clone(this.secrets.hide([], this.#data)) ?? {};
  }

  /** Changes the data, or throws before changing any of it. Returns the first level that gained or lost an entry. */
  #assign(keys: Keys, value: unknown): number {
    const before = this.peek(keys);
    if (!keys.length) {
      this.#data = value;
      this.size = sizeOf(value);
      return 0;
    }
    if (before === undefined && value === undefined) return keys.length;

    const { limits } = this.settings;
    let grownAt = keys.length - 1;
    let growth = sizeOf(value) - sizeOf(before);
    let parent = this.#data;
    for (const [level, key] of keys.entries()) {
      const refuse = (why: string) =>
        new Fault(
          'DATA_ERROR',
          `Cannot write ${quote(toPointer(keys))}: ${quote(toPointer(keys.slice(0, level)) || '/')} ${why}.`,
        );
      if (parent != null && !isContainer(parent)) throw refuse(`is a ${typeof parent}, not an object or array`);
      if (Array.isArray(parent) && !isIndex(key)) throw refuse(`is an array, and ${quote(key)} is not an index`);
      const list = parent ?? containerFor(key, limits);
      const padding = Array.isArray(list) ? Math.max(0, Number(key) - list.length) : 0;
      if (padding > limits.arrayPadding) {
        throw overLimit(limits, 'arrayPadding', `The index ${quote(key)} is too far past the end`);
      }
      parent = own(parent, key);
      if (parent != null) continue;
      grownAt = Math.min(grownAt, level);
      if (parent === undefined) growth += key.length + 4 + padding * EMPTY_SLOT_SIZE;
    }

    let target = (this.#data ??= containerFor(keys[0]!, limits)) as JsonObject;
    for (const [level, key] of keys.slice(0, -1).entries()) {
      if (own(target, key) == null) put(target, key, containerFor(keys[level + 1]!, limits));
      target = target[key] as JsonObject;
    }
    const last = keys.at(-1)!;
    if (value === undefined) growth -= last.length + 4;
    if (value === undefined && !Array.isArray(target)) delete target[last];
    else put(target, last, value);
    this.size += growth;
    return grownAt;
  }

  /** The cells at `keys`, of which there may be several: by position and by row. Visits them and their ancestors. */
  descend(keys: Keys, visit: (cell: Cell, level: number) => unknown): Cell[] {
    let cells = [this.root];
    for (let level = 0; cells.length; level++) {
      for (const cell of cells) visit(cell, level);
      const key = keys[level];
      if (key === undefined) break;
      const next: Cell[] = [];
      for (const { kids, rows } of cells) {
        for (const child of [kids?.get(key), rows?.get(key)]) if (child) next.push(child);
      }
      cells = next;
    }
    return cells;
  }

  #wake(keys: Keys, grownAt: number): void {
    const cells = this.descend(keys, (cell, level) => {
      if (level === keys.length) return;
      cell.wake('value');
      if (level >= grownAt) cell.wake('entries');
    });
    for (const cell of cells) wakeChanged(cell, this.peek(keys));
  }
}
