import type { Diagnostic } from '../shared/fault.js';
import { Store } from '../store/store.js';
import type { Item } from '../stream/items.js';
import { locatorOf } from '../stream/places.js';
import { itemsOf } from '../stream/reader.js';
import type { StoreOptions } from '../surface/settings.js';
import { explainSurface, toDiagnostic } from './explain/index.js';
import { whyNoA2ui } from './explain/no-a2ui.js';
import { explainTree, treeOf } from './explain/tree.js';
import { Origins } from './origins.js';
import { readRecording } from './recording.js';

export interface ValidateOptions extends StoreOptions {
  /** Also says what `host.explain()` would at the end, such as that a binding has no data. */
  explain?: boolean;
}

/**
 * Checks a complete stream as a renderer would, and returns all its errors and warnings. It takes what `receive` takes,
 * and the text of a recorded event stream or model's stream.
 *
 * @example
 * const problems = validate(modelOutput).filter(({ severity }) => severity === 'error');
 */
export function validate(input: unknown, { explain, ...options }: ValidateOptions = {}): Diagnostic[] {
  const check = new Check(options);
  check.read(input);
  if (explain) check.explain();
  else check.settle();
  return check.diagnostics;
}

class Check {
  readonly diagnostics: Diagnostic[] = [];
  readonly #store: Store;
  readonly #sender = { agent: {} };
  readonly #origins = new Origins();
  #prose = '';
  #hasAttempt = false;

  constructor(options: StoreOptions) {
    this.#store = new Store(options);
    this.#store.state.events.listsAll = true;
    this.#store.on('error', (diagnostic) => void this.diagnostics.push(diagnostic));
  }

  read(input: unknown): void {
    const { settings, events } = this.#store.state;
    const take = (items: Item[]) => items.forEach((item) => this.#take(item));
    const locate = typeof input === 'string' ? locatorOf(input) : undefined;
    if (typeof input === 'string' && locate) {
      // What is wrong with the stream as a whole shows at its end.
      const source = { offset: 0, text: '', locate: () => locate(input.trimEnd().length) };
      const report = (fault: unknown) => events.report(fault, { ...this.#sender, source });
      readRecording(input, { limits: settings.limits, take, report });
    } else take(itemsOf(input, settings));
    if (this.#hasAttempt || this.diagnostics.length) return;

    const { message, index, isAttempt } = whyNoA2ui(this.#prose, typeof input === 'string' ? input : '');
    // An agent may well answer in words alone.
    const severity = isAttempt || settings.validation === 'strict' ? 'error' : 'warning';
    this.diagnostics.push({ severity, code: 'NO_A2UI', message, ...locate?.(index) });
  }

  /** Adds what a host reports at the end of a stream, at the place of its first cause. */
  settle(): void {
    for (const surface of this.#store.state.surfaces.values()) {
      const count = this.diagnostics.length;
      surface.settle();
      const lack = this.diagnostics[count];
      if (!lack) continue;
      const tree = treeOf(surface);
      const [refused, parent] = [...tree.parents].find(([id]) => !surface.entries.has(id)) ?? [];
      const cause = explainTree(surface, tree).find(({ code }) => code === lack.code);
      Object.assign(lack, this.#origins.placeOf({ ...lack, componentId: parent, mention: refused, ...cause }));
    }
  }

  explain(): void {
    const { state } = this.#store;
    const told = new Set(this.diagnostics.map(({ message }) => message));
    for (const finding of [...state.surfaces.values()].flatMap((surface) => explainSurface(surface))) {
      if (told.has(finding.message)) continue;
      this.diagnostics.push(toDiagnostic({ ...finding, ...this.#origins.placeOf(finding) }, state));
    }
  }

  #take(item: Item): void {
    const { inbox, state } = this.#store;
    if (item.type === 'prose') this.#prose += item.text;
    else this.#hasAttempt = true;
    inbox.take([item], this.#sender);
    if (item.type === 'message') this.#origins.note(item, state.surfaces);
  }
}
