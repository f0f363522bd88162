import type { ChildLink } from '../catalog/compiler.js';
import { isContainer } from '../json.js';
import type { Cell } from './cell.js';
import type { Scope } from './scope.js';

/** The items that a template repeats over, as they are now. The holes of an array are none. */
export class Rows {
  readonly list: Cell;
  readonly count: number;
  /** Absent where they are simply 0, 1, 2 and so on. */
  readonly #keys: string[] | undefined;

  /** The running computation comes to depend on which items there are. */
  constructor(
    readonly scope: Scope,
    { path, overMaps }: ChildLink,
  ) {
    this.list = path!.keys.reduce((cell, key) => cell.kid(key), scope.origin(path!));
    this.list.watch('entries');
    const value = scope.model.peek([], this.list);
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
    const cell = this.list.rows?.get(key);
    const row = cell && this.scope.rows?.get(cell);
    return row && row.epoch === cell.epoch ? row : undefined;
  }

  /** The scope of an item. The caller must `hold` it. */
  row(key: string): Scope {
    return this.existing(key) ?? this.scope.open(this.list.row(key));
  }
}
