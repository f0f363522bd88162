/** Finds the bindings and lists whose path has no data, and the path that was probably meant. */
import { quote } from '../../shared/fault.js';
import { isContainer, isObject, own } from '../../shared/json.js';
import { type Keys, type Path, pathText, toPointer } from '../../shared/pointer.js';
import { notAList } from '../../surface/evaluation.js';
import type { Surface } from '../../surface/surface.js';
import { isBlank } from '../../values/coerce.js';
import { type Finding, MOST_HINTS, warning } from './finding.js';
import { didYouMean, listOfNames, nearest } from './nearest.js';
import { valueAt } from './probe.js';
import { placeOfUse, SAMPLE, type Scopes, type Use, Uses } from './uses.js';

/** How many places of the data are candidates for a path, those nearest to the top first. */
const MOST_CANDIDATES = 2000;

interface Candidate extends Path {
  readonly value?: unknown;
}

/** The places in some values. Of a list, the first item stands for all. */
function placesIn(values: readonly unknown[], absolute: boolean): Candidate[] {
  const found: Candidate[] = values.map((value) => ({ keys: [], absolute, value }));
  for (const { keys, value } of found) {
    const inner = Array.isArray(value) ? ['0'] : isContainer(value) ? Object.keys(value) : [];
    for (const key of inner.slice(0, Math.max(0, MOST_CANDIDATES - found.length))) {
      if (own(value, key) !== undefined) found.push({ keys: [...keys, key], absolute, value: own(value, key) });
    }
  }
  return found.slice(values.length);
}

const endsWith = (keys: Keys, end: Keys) => end.length > 0 && toPointer(keys).endsWith(toPointer(end));

/** A pointer, and those of all the places around it. */
const pointersTo = (keys: Keys) => Array.from({ length: keys.length + 1 }, (_, i) => toPointer(keys.slice(0, i)));

export function explainBindings(surface: Surface, top: string): Finding[] {
  const { model } = surface;
  const data = model.typed.withoutSecrets(model.secrets.any ? model.withoutSecrets() : model.peek([]));
  const uses = new Uses(surface, data, top);
  return [...new Bindings(uses.all, data).explain(), ...uses.faults];
}

class Bindings {
  /** The pointers that some component uses, those that one writes to, and those with such a place under them. */
  readonly #used: Set<string>;
  readonly #written: Set<string>;
  readonly #aroundWritten: Set<string>;
  readonly #inData: Candidate[];
  readonly #ofFields: Candidate[];
  /** Counted apart, so that the empty fields of a long form take no hint from a real mistake. */
  readonly #searches = { sure: 0, likely: 0 };

  constructor(
    readonly uses: readonly Use[],
    readonly data: unknown,
  ) {
    const writers = uses.filter(({ role }) => role === 'field' || role === 'target');
    this.#used = new Set(uses.map((use) => toPointer(placeOfUse(use))));
    this.#written = new Set(writers.map((use) => toPointer(placeOfUse(use))));
    this.#aroundWritten = new Set(writers.flatMap((use) => pointersTo(placeOfUse(use))));
    this.#inData = placesIn([data], true);
    this.#ofFields = writers.filter(({ path }) => path.absolute).map(({ path }) => path);
  }

  explain(): Finding[] {
    return this.uses.flatMap((use) => this.#explainUse(use) ?? []);
  }

  #explainUse(use: Use): Finding | undefined {
    const { componentId, path, scopes, role } = use;
    const written = pathText(path);
    const say = (code: string, problem: string) =>
      warning(code, `Component ${quote(componentId)}: ${problem}`, { componentId, mention: written });

    const item = scopes.items.findIndex((one) => valueAt(path, this.data, one) !== undefined);
    if (item >= 0) {
      const value = valueAt(path, this.data, scopes.items[item]);
      const isList = Array.isArray(value) || (isObject(value) && (use.overMaps || !Object.keys(value).length));
      if (role !== 'list' || isList || isBlank(value)) return undefined;
      const key = isObject(value) ? Object.keys(value).find((one) => Array.isArray(value[one])) : undefined;
      const meant = key && pathText({ ...path, keys: [...path.keys, key] });
      const { code, message } = notAList(path, value);
      return say(code, message + didYouMean(meant));
    }

    // A form needs no data to start with, so an empty field is a mistake only if its data lies right beside it.
    if (role === 'target' || (role !== 'field' && this.#isWritten(placeOfUse(use)))) return undefined;
    const mayBeEmpty = role === 'field' || scopes.isConditional;
    const getsHint = this.#searches[mayBeEmpty ? 'sure' : 'likely']++ < MOST_HINTS;
    const meant = getsHint ? this.#meant(use, !!mayBeEmpty) : undefined;
    if (mayBeEmpty && !meant) return undefined;
    const where = scopes.place.length && (!path.absolute || path.itemFirst) ? ' in any item' : '';
    const problem = role === 'list' ? `its list ${quote(written)} has no data` : `${quote(written)} has no data`;
    const hint = meant ? didYouMean(pathText(meant)) : getsHint ? this.#whatIsThere(use) : '';
    return say('NO_DATA', `${problem}${where}.${hint}`);
  }

  #isWritten(place: Keys): boolean {
    return this.#aroundWritten.has(toPointer(place)) || pointersTo(place).some((one) => this.#written.has(one));
  }

  #meant({ path, scopes, role, overMaps }: Use, mustBeSure: boolean): Path | undefined {
    const inItems = scopes.place.length ? placesIn(scopes.items.slice(0, SAMPLE), false) : [];
    let candidates = [...inItems, ...this.#inData];
    if (role === 'list') candidates = candidates.filter(({ value }) => (overMaps ? isContainer : Array.isArray)(value));
    const unused = candidates.filter((one) => !this.#isUsed(one, scopes));
    const pool = mustBeSure ? unused : role === 'list' ? candidates : [...candidates, ...this.#ofFields];
    const likely =
      nearest(path.keys.join('/'), pool, ({ keys }) => keys.join('/')) ??
      pool.find(({ keys }) => endsWith(path.keys, keys) || endsWith(keys, path.keys));
    if (likely || mustBeSure) return likely;
    const onlyList = role === 'list' && unused.length === 1 ? unused[0] : undefined;
    return nearest(path.keys.at(-1) ?? '', unused, ({ keys }) => keys.at(-1)!) ?? onlyList;
  }

  #isUsed(path: Path, scopes: Scopes): boolean {
    return this.#used.has(toPointer(placeOfUse({ path, scopes })));
  }

  /** Names the keys of the last place on the path that exists. */
  #whatIsThere({ path, scopes }: Use): string {
    const isInItem = scopes.place.length > 0 && (!path.absolute || path.itemFirst);
    let value = isInItem ? scopes.items[0] : this.data;
    let depth = 0;
    while (isContainer(own(value, path.keys[depth]!))) value = own(value, path.keys[depth++]!);
    const keys = isObject(value) ? Object.keys(value) : [];
    if (!keys.length) return depth || isInItem ? '' : ' The data model is empty.';
    const top = isInItem ? 'An item' : 'The data model';
    const place = depth ? quote(pathText({ ...path, keys: path.keys.slice(0, depth) })) : top;
    return ` ${place} has ${listOfNames(keys)}.`;
  }
}
