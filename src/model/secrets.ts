/**
 * Secrets. A place in the data model becomes secret when a password is typed into it, and stays so. The model holds
 * the real value, but only checks, actions and the password's own field read that. Every other reader gets the agent's
 * own value in its stead, as if nothing had been typed. So no text, URL or condition can depend on a secret, whatever
 * is computed on the way.
 */
import { clone, type JsonObject, own, put } from '../shared/json.js';
import { type Keys, startsWith } from '../shared/pointer.js';
import type { Cell } from './cell.js';
import type { TypedTexts } from './typed-texts.js';

export interface Secret {
  /** The agent's last value here that was no echo. */
  standIn: unknown;
  /** Every value that was entered here, by which an echo is known. */
  readonly entered: Set<string>;
}

/** The secret places of one data model. */
export class Secrets {
  readonly #cells = new Set<Cell>();

  constructor(readonly typed: TypedTexts) {}

  /** Those at or under `keys`. */
  under(keys: Keys): Cell[] {
    return [...this.#cells].filter((cell) => cell.attached && startsWith(cell.keys, keys));
  }

  /** Whether `keys` lead to a secret place, or into one. */
  covers(keys: Keys): boolean {
    return [...this.#cells].some((cell) => cell.attached && startsWith(keys, cell.keys));
  }

  get any(): boolean {
    return this.#cells.size > 0;
  }

  /** The person has entered `value` over `before`. */
  entered(cell: Cell, before: unknown, value: unknown): void {
    cell.secret ??= { standIn: clone(before), entered: new Set() };
    if (value !== '') cell.secret.entered.add(textOf(value));
    this.#cells.add(cell);
  }

  /** The agent has written `value` to a secret place. */
  written(secret: Secret, value: unknown): void {
    const text = textOf(value);
    if (!secret.entered.has(text) && this.typed.withoutSecrets(text) === text) secret.standIn = clone(value);
  }

  /** The `data` at `keys` with the stand-ins in it. Only what lies on the way to a secret is copied. */
  hide(keys: Keys, data: unknown): unknown {
    for (const cell of this.#cells) {
      if (!cell.attached) continue;
      const place = cell.keys;
      const { standIn } = cell.secret!;
      if (startsWith(keys, place)) return keys.slice(place.length).reduce(own, standIn);
      if (startsWith(place, keys)) data = replaced(data, place.slice(keys.length), standIn);
    }
    return data;
  }
}

/** `data` with `value` in place of what it has at `keys`, if it has anything there. */
function replaced(data: unknown, [key, ...rest]: Keys, value: unknown): unknown {
  if (key === undefined) return value;
  if (own(data, key) === undefined) return data;
  const copy = (Array.isArray(data) ? data.slice() : { ...(data as object) }) as JsonObject;
  const inner = replaced(copy[key], rest, value);
  if (inner === undefined && !Array.isArray(copy)) delete copy[key];
  else put(copy, key, inner);
  return copy;
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
