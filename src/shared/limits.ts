import { Fault } from './fault.js';

/** Ceilings on what an agent may send. Past one, the message is refused with `LIMIT_EXCEEDED`. */
export interface Limits {
  /** Characters of JSON in one message. */
  messageSize: number;
  /** Characters of JSON that all surfaces together hold, as components and data. */
  stateSize: number;
  /** Component definitions on one surface. */
  components: number;
  /** Levels of components. */
  depth: number;
  /** Levels of JSON, or of nested calls. */
  jsonDepth: number;
  /** Elements that one surface expands to. */
  elements: number;
  /** Items in one template. */
  templateItems: number;
  surfaces: number;
  /** Empty slots that one write may add to an array. */
  arrayPadding: number;
  /** Characters in a `formatString` template or a date pattern. */
  expressionLength: number;
  /** Milliseconds to wait for a reply to an action or a function call. `Infinity` waits for ever. */
  timeout: number;
  /** Milliseconds for which a turn may hear nothing from the agent before it fails. */
  silence: number;
  /** Turns in a row that errors may start by themselves. */
  repairTurns: number;
}

export const defaultLimits: Readonly<Limits> = {
  messageSize: 16 * 2 ** 20,
  stateSize: 128 * 2 ** 20,
  components: 50_000,
  depth: 100,
  jsonDepth: 64,
  elements: 100_000,
  templateItems: 1_000_000,
  surfaces: 1000,
  arrayPadding: 10_000,
  expressionLength: 10_000,
  timeout: 30_000,
  silence: 120_000,
  repairTurns: 2,
};

/** The given limits, with the default for each that is left out or is no number. */
export function withDefaults(limits: Partial<Limits> | undefined): Limits {
  const given = Object.entries(limits ?? {}).filter(([, value]) => typeof value === 'number' && !Number.isNaN(value));
  return { ...defaultLimits, ...Object.fromEntries(given) };
}

/** The refusal for `what`, which names the limit and its value. */
export const overLimit = (limits: Limits, name: keyof Limits, what: string): Fault =>
  new Fault('LIMIT_EXCEEDED', `${what}: the limit "${name}" is ${limits[name]}.`);
