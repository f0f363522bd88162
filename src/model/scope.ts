import { isContainer, isObject } from '../shared/json.js';
import type { Path } from '../shared/pointer.js';
import type { Cell } from './cell.js';
import { type DataModel, isTracking } from './data-model.js';

/**
 * Where relative paths start: the model's root, or one item of a list, wherever that item moves. The items of a list that
 * is not in the surface's data, such as a literal, have a `model` of their own.
 */
export class Scope {
  readonly epoch: number;
  /** The surface's own scope, where absolute paths start. */
  readonly top: Scope;
  /** The scopes of the rows that are in use. */
  rows: Map<Cell, Scope> | undefined;
  #holds = 0;

  constructor(
    readonly model: DataModel,
    readonly cell: Cell,
    readonly parent?: Scope,
  ) {
    this.epoch = cell.epoch;
    this.top = parent?.top ?? this;
  }

  /** False once its item has left the list, or can no longer be told from another. */
  get alive(): boolean {
    return this.epoch === this.cell.epoch && this.cell.attached && (this.parent?.alive ?? true);
  }

  /** The same for every scope that shows this item in this place. */
  get address(): string {
    return this.#qualify(`${this.cell.id}.${this.epoch}`);
  }

  /** The keys from the model's root. */
  absolute(path: Path): string[] {
    return [...this.origin(path).keys, ...path.keys];
  }

  /** The cell from which `path` starts. */
  origin({ absolute, itemFirst, keys }: Path): Cell {
    const { model, cell, top } = this;
    if (!absolute || !this.parent) return cell;
    const isItems = itemFirst && (model.read(keys, cell) !== undefined || top.model.read(keys) === undefined);
    return isItems ? cell : top.cell;
  }

  /** The model that `path` leads into. */
  modelOf(path: Path): DataModel {
    const { model, top } = this;
    return model === top.model || this.origin(path) === this.cell ? model : top.model;
  }

  /** The live value at `path`. The caller must neither keep nor change it. */
  peek(path: Path): unknown {
    return this.modelOf(path).peek(path.keys, this.origin(path));
  }

  cellAt(path: Path): Cell {
    return path.keys.reduce((cell, key) => cell.kid(key), this.origin(path));
  }

  index(): number {
    const { cell, model } = this;
    if (isTracking()) cell.watch('place');
    const list = model.peek([], cell.parent);
    return isObject(list) ? Object.keys(list).indexOf(cell.key) : +cell.key;
  }

  /** The scope of one item of a list, if one is in use. */
  existingRow(list: Cell, key: string): Scope | undefined {
    const cell = list.rows?.get(key);
    const row = cell && this.rows?.get(cell);
    return row && row.epoch === cell.epoch ? row : undefined;
  }

  /** The scope of one item of a list in `model`. The caller must `hold` it. */
  row(list: Cell, key: string, model: DataModel): Scope {
    return this.existingRow(list, key) ?? this.open(list.row(key), model);
  }

  open(cell: Cell, model = this.model): Scope {
    const row = new Scope(model, cell, this);
    cell.templated = true;
    (this.rows ??= new Map()).set(cell, row);
    return row;
  }

  hold(): void {
    if (!this.#holds) this.cell.holds++;
    this.#holds++;
  }

  release(): void {
    const { cell, parent } = this;
    this.#holds--;
    if (this.#holds || !parent) return;
    if (parent.rows?.get(cell) === this) parent.rows.delete(cell);
    cell.holds--;
    if (cell.gone) cell.parent!.displaced = undefined;
    cell.prune();
  }

  /** UI state, which stays with the item while its row is off screen or rebuilt. */
  recall(key: string): unknown {
    return this.cell.memory?.get(this.#qualify(key));
  }

  remember(key: string, value: unknown): void {
    for (let scope: Scope | undefined = this.parent; scope; scope = scope.parent) scope.cell.memory ??= new Map();
    (this.cell.memory ??= new Map()).set(this.#qualify(key), value);
  }

  /** A template over an absolute path shows the same item once in each outer row. */
  #qualify(key: string): string {
    return this.parent ? this.parent.#qualify(`${this.parent.cell.id} ${key}`) : key;
  }
}

/** The items that a template repeats over, as they are now. The holes of an array are none. */
export class Rows {
  readonly model: DataModel;
  readonly list: Cell;
  readonly count: number;
  /** Absent where they are simply 0, 1, 2 and so on. */
  readonly #keys: string[] | undefined;

  /** The running computation comes to depend on which items there are. */
  constructor(
    readonly scope: Scope,
    path: Path,
    overMaps = false,
  ) {
    this.model = scope.modelOf(path);
    this.list = scope.cellAt(path);
    this.list.watch('entries');
    const { secrets } = this.model;
    // How many rows there are must not depend on a secret.
    const isSecret = secrets.any && secrets.covers(this.list.keys);
    const value = isSecret ? secrets.hide(this.list.keys, undefined) : scope.peek(path);
    if (Array.isArray(value) && !value.includes(undefined)) this.count = value.length;
    else {
      const isList = (overMaps || Array.isArray(value)) && isContainer(value);
      this.#keys = isList ? Object.keys(value).filter((key) => value[key] !== undefined) : [];
      this.count = this.#keys.length;
    }
  }

  keyAt(position: number): string {
    return this.#keys?.[position] ?? `${position}`;
  }

  /** Where the item of a row is, or -1 if that is no row of this list. */
  positionOf(row: Scope): number {
    const { key } = row.cell;
    return row === this.existing(key) ? (this.#keys?.indexOf(key) ?? +key) : -1;
  }

  /** The scope of an item, if one is in use. */
  existing(key: string): Scope | undefined {
    return this.scope.existingRow(this.list, key);
  }

  /** The scope of an item. The caller must `hold` it. */
  row(key: string): Scope {
    return this.scope.row(this.list, key, this.model);
  }
}
