import type { Compiler } from '../../catalog/compiler.js';
import { isObject, type JsonObject, mapValues, own, put } from '../../shared/json.js';
import type { Write } from '../common/dialect.js';
import { checked, shape, type Validator } from '../common/shape.js';
import * as schemas from './schemas.generated.js';

const LITERALS = ['literalString', 'literalNumber', 'literalBoolean', 'literalArray', 'literalObject'];

/** The keys of data entries, which models also wrap a prop's value in. */
const ENTRY_KEYS = ['valueString', 'valueNumber', 'valueBoolean'];

const EMPTY = new Map<Validator, unknown>([
  [schemas.text, ''],
  [schemas.count, 0],
  [schemas.flag, false],
  [schemas.strings, []],
  [schemas.children, []],
]);

const isLaterForm = (value: JsonObject) => 'call' in value || 'componentId' in value || !!own(value.template, 'path');

/** Takes the values of one component out of their v0.8 wrappers. What a later version would write is repaired. */
export class Values {
  /** A literal beside a path is first written there. */
  readonly seeds: Write[] = [];

  constructor(readonly compiler: Compiler) {}

  /** Goes by form alone, so that custom components are translated too. */
  unwrap(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.unwrap(item));
    if (!isObject(value)) return value;
    const literal = LITERALS.map((key) => value[key]).find((item) => item !== undefined);
    const { path, template, explicitList } = value;
    if (typeof path === 'string' && Object.keys(value).every((key) => key === 'path' || LITERALS.includes(key))) {
      const { keys } = this.compiler.syntax.path(path);
      if (literal !== undefined && keys.length) this.seeds.push({ keys, value: literal });
      return { path };
    }
    if (isObject(template)) return { componentId: template.componentId, path: template.dataBinding ?? template.path };
    return literal ?? explicitList ?? mapValues(value, (item) => this.unwrap(item));
  }

  /** A value that should come in `wrapper`. */
  wrapped(value: unknown, wrapper: Validator): unknown {
    const entryKey = ENTRY_KEYS.find((key) => own(value, key) !== undefined);
    if (!isObject(value) || isLaterForm(value) || entryKey) {
      const example = wrapper === schemas.children ? '{"explicitList": […]}' : '{"path": …}';
      this.#repair(`must be an object such as ${example} in v0.8.`);
      return this.unwrap(entryKey ? own(value, entryKey) : value);
    }
    // A literal of the wrong kind is left for the prop's type to judge.
    const known = shape(wrapper)(value, this.compiler) as JsonObject;
    return Object.keys(value).length ? this.unwrap(Object.keys(known).length ? known : value) : EMPTY.get(wrapper);
  }

  /** A value that should come in no wrapper. */
  plain(value: unknown): unknown {
    if (!LITERALS.some((key) => own(value, key) !== undefined)) return value;
    this.#repair('must be a plain value, with no wrapper.');
    return this.unwrap(value);
  }

  action(raw: unknown): unknown {
    const isLater = own(raw, 'event') ?? own(raw, 'functionCall');
    if (isLater || isObject(own(raw, 'context'))) {
      this.#repair('must be {"name": …, "context": [{"key": …, "value": …}]} in v0.8.');
    }
    if (own(raw, 'functionCall')) return this.unwrap(raw);
    const event = own(raw, 'event') ?? raw;
    if (isObject(own(event, 'context'))) return { event: this.unwrap(event) };
    const { name, context = [] } = checked<{ name: string; context?: JsonObject[] }>(
      schemas.action,
      event,
      this.compiler,
    );
    const values: JsonObject = {};
    for (const [i, { key, value }] of context.entries()) {
      const read = () => this.compiler.at('value', () => this.wrapped(value, schemas.scalar) ?? '');
      put(
        values,
        key as string,
        this.compiler.at('context', () => this.compiler.at(i, read)),
      );
    }
    return { event: { name, context: values } };
  }

  #repair(problem: string): void {
    this.compiler.repair(this.compiler.fault(problem), 'It is read anyway.');
  }
}
