import { isObject } from '../json.js';
import type { Path } from '../pointer.js';
import type { Cell } from './cell.js';
import { type DataModel, isTracking } from './data-model.js';

/** Where relative paths start: the model's root, or one item of a template, wherever that item moves. */
export class Scope {
  /** What shows each component in this scope, so that it can follow the component to another parent. */
  readonly shown = new Map<string, unknown>();
  readonly epoch: number;
  /** The scopes of the rows that are in use. */
  rows: Map<Cell, Scope> | undefined;
  #holds = 0;

  constructor(
    readonly model: DataModel,
    readonly cell: Cell,
    readonly parent?: Scope,
  ) {
    this.epoch = cell.epoch;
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

  /** Makes the scope of a template's row. */
  open(cell: Cell): Scope {
    const row = new Scope(this.model, cell, this);
    cell.templated = true;
    (this.rows ??= new Map()).set(cell, row);
    return row;
  }

  hold(): void {
    if (!this.#holds++) this.cell.holds++;
  }

  release(): void {
    const { cell, parent } = this;
    if (--this.#holds || !parent) return;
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
