import type { ChildLink } from '../catalog/compiler.js';
import { isContainer, isObject } from '../json.js';
import type { Path } from '../pointer.js';
import type { Cell } from './cell.js';
import { type DataModel, isTracking } from './data-model.js';

/** The entries that a template repeats over. The holes of an array are none. */
export interface Entries {
  readonly list: Cell;
  readonly count: number;
  keyAt(position: number): string;
  positionOf(key: string): number;
}

/** Where relative paths start: the model's root, or one item of a template, wherever that item moves. */
export class Scope {
  /** What shows each component in this scope, so that it can follow the component to another parent. */
  readonly shown = new Map<string, unknown>();
  readonly #epoch: number;
  #rows: Map<Cell, Scope> | undefined;
  #holds = 0;

  constructor(
    readonly model: DataModel,
    readonly cell: Cell,
    readonly parent?: Scope,
  ) {
    this.#epoch = cell.epoch;
  }

  /** False once its item has left the list, or can no longer be told from another. */
  get alive(): boolean {
    return this.#epoch === this.cell.epoch && this.cell.attached && (this.parent?.alive ?? true);
  }

  /** The same for every scope that shows this item in this place. */
  get address(): string {
    return this.#qualify(`${this.cell.id}.${this.#epoch}`);
  }

  /** The keys from the model's root. */
  absolute(path: Path): string[] {
    return [...this.origin(path).keys, ...path.keys];
  }

  /** The cell from which `path` starts. */
  origin({ absolute, itemFirst, keys }: Path): Cell {
    const { model, cell } = this;
    if (!absolute || !this.parent) return cell;
    const isItems = itemFirst && (model.read(keys, cell) !== undefined || model.read(keys) === undefined);
    return isItems ? cell : model.root;
  }

  index(): number {
    const { cell, model } = this;
    if (isTracking()) cell.watch('place');
    const list = model.peek([], cell.parent);
    return isObject(list) ? Object.keys(list).indexOf(cell.key) : +cell.key;
  }

  /** The running computation comes to depend on which entries there are. */
  entries({ path, overMaps }: ChildLink): Entries {
    const list = path!.keys.reduce((cell, key) => cell.kid(key), this.origin(path!));
    if (isTracking()) list.watch('entries');
    const value = this.model.peek([], list);
    if (Array.isArray(value) && !value.includes(undefined)) {
      return { list, count: value.length, keyAt: String, positionOf: Number };
    }
    const isList = overMaps || Array.isArray(value);
    const keys = isList && isContainer(value) ? Object.keys(value).filter((key) => value[key] !== undefined) : [];
    return { list, count: keys.length, keyAt: (i) => keys[i]!, positionOf: (key) => keys.indexOf(key) };
  }

  /** The scope of an entry, if one is in use. */
  existingRow(list: Cell, key: string): Scope | undefined {
    const cell = list.rows?.get(key);
    const scope = cell && this.#rows?.get(cell);
    return scope && scope.#epoch === cell.epoch ? scope : undefined;
  }

  /** The scope of an entry. The caller must `hold` it. */
  row(list: Cell, key: string): Scope {
    let scope = this.existingRow(list, key);
    if (!scope) {
      scope = new Scope(this.model, list.row(key), this);
      scope.cell.templated = true;
      (this.#rows ??= new Map()).set(scope.cell, scope);
    }
    return scope;
  }

  hold(): void {
    if (!this.#holds++) this.cell.holds++;
  }

  release(): void {
    const { cell, parent } = this;
    if (--this.#holds || !parent) return;
    if (parent.#rows?.get(cell) === this) parent.#rows.delete(cell);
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
