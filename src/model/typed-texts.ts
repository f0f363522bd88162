import { isContainer, mapValues } from '../shared/json.js';

/** A shorter secret is too likely to occur by chance to be left out wherever it does. */
const SHORTEST_SECRET = 4;

/** How many texts that were sent are remembered as the person's own. */
const MAX_SENT = 1000;

/** What the person has typed on any surface of a store, so that it is known again wherever the agent echoes it. */
export class TypedTexts {
  /** How many fields hold each text. */
  readonly #held = new Map<string, number>();
  readonly #sent = new Set<string>();
  #secrets: string[] = [];

  has(value: unknown): boolean {
    return typeof value === 'string' && (this.#held.has(value) || this.#sent.has(value));
  }

  /** A field that held what the person typed `before` now holds `after`. */
  replace(before: unknown, after: unknown): void {
    const count = (text: unknown, change: number) => {
      if (typeof text !== 'string' || !text) return;
      const fields = (this.#held.get(text) ?? 0) + change;
      if (fields > 0) this.#held.set(text, fields);
      else this.#held.delete(text);
    };
    count(before, -1);
    count(after, 1);
  }

  noteSent(value: unknown): void {
    if (typeof value !== 'string' || !value) return;
    // Agents often trim what they echo.
    this.#sent.add(value).add(value.trim());
    for (const oldest of this.#sent) {
      if (this.#sent.size <= MAX_SENT) break;
      this.#sent.delete(oldest);
    }
  }

  noteSecretSent(value: unknown): void {
    const text = typeof value === 'number' ? `${value}` : value;
    if (typeof text !== 'string' || text.length < SHORTEST_SECRET || this.#secrets.includes(text)) return;
    // It may come back inside JSON or a URL.
    this.neverStore(text, JSON.stringify(text).slice(1, -1), new URLSearchParams({ '': text }).toString().slice(1));
  }

  /** Has these texts left out as a secret is. The longest go first, so that no part of one stays behind. */
  neverStore(...texts: string[]): void {
    const long = texts.filter(({ length }) => length >= SHORTEST_SECRET);
    this.#secrets = [...new Set([...this.#secrets, ...long])].sort((a, b) => b.length - a.length);
  }

  get hasSecrets(): boolean {
    return this.#secrets.length > 0;
  }

  /** A copy of some JSON in whose values no secret that was sent recurs. Without such secrets, it is `value` itself. */
  withoutSecrets<T>(value: T): T {
    return this.#secrets.length ? (this.#scrub(value) as T) : value;
  }

  #scrub(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#scrub(item));
    if (isContainer(value)) return mapValues(value, (item) => this.#scrub(item));
    if (typeof value === 'number') return this.#secrets.includes(`${value}`) ? null : value;
    if (typeof value !== 'string') return value;
    const rest = this.#secrets.reduce((text, secret) => text.replaceAll(secret, ''), value);
    // Leaving one out may have joined the halves of another.
    return rest === value ? rest : this.#scrub(rest);
  }
}
