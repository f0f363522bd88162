/**
 * Turns a schema into a prop type. What gives a value its shape becomes one of `t`'s types, so that it is repaired,
 * bound and converted like any other. Every other keyword is a rule that the validator holds a literal to.
 */
import type { Compiler } from '../catalog/compiler.js';
import { type Props, type PropTraits, PropType } from '../catalog/prop-type.js';
import type { Keywords, Schema } from '../protocol/catalog-schema.js';
import { quote } from '../shared/fault.js';
import { put } from '../shared/json.js';
import { ANNOTATION, conditionalsOf, merge, type SchemaDocument } from './document.js';
import { type Place, shapeOf } from './shapes.js';
import { unionOf } from './union.js';
import { schemasAt, Validator } from './validator.js';

/** Types that contain each other many times over would have labels of no use to anyone. */
const MAX_LABEL = 2000;

export class TypeBuilder {
  readonly #built = new Map<string, PropType>();

  constructor(readonly document: SchemaDocument) {}

  /** The type of a value that all of `schemas` apply to. */
  typeOf(schemas: readonly Schema[], place: Place): PropType {
    const key = JSON.stringify([schemas, place]);
    const known = this.#built.get(key);
    if (known) return known;
    // A schema that contains itself meets this stand-in, which looks the real type up once there is a value.
    const real = () => this.#built.get(key)!;
    const standIn = new PropType({
      label: '…',
      schema: () => ({}),
      compile: (raw, compiler) => real().read(raw, compiler),
      coerce: (...args) => real().convert(...args),
    });
    this.#built.set(key, standIn);
    const parts = this.document.partsOf(schemas);
    const type = this.build(parts, place);
    const { label } = type.traits;
    const { description } = merge(parts);
    this.#built.set(key, type.with({ description, label: label.length > MAX_LABEL ? 'JSON' : label }));
    return real();
  }

  /** The schemas of each property. One that is declared only under conditions may have any of its forms. */
  propertiesOf(parts: readonly Keywords[]): Map<string, Schema[]> {
    const found = new Map<string, Schema[]>();
    const declare = (from: Iterable<Keywords>) => {
      for (const { properties = {} } of from) {
        for (const [name, schema] of Object.entries(properties)) found.set(name, [...(found.get(name) ?? []), schema]);
      }
    };
    declare(parts);
    const certain = new Map([...found].map(([name, schemas]) => [name, [...new Set(schemas)]]));
    const reached = new Set(parts);
    // A set's iterator also visits what is added on the way.
    for (const part of reached) if (!part.$common) this.document.partsOf(conditionalsOf(part), reached);
    declare([...reached].slice(parts.length));
    return new Map([...found].map(([name, anyOf]) => [name, certain.get(name) ?? [{ anyOf }]]));
  }

  /** Each declared or required property, optional unless it is required. */
  propsOf(parts: readonly Keywords[], placeOf: (name: string) => Place): Props {
    const required = parts.flatMap((part) => part.required ?? []);
    const declared = this.propertiesOf(parts);
    const props: Props = {};
    for (const name of new Set([...declared.keys(), ...required])) {
      const schemas = [...new Set([...(declared.get(name) ?? []), ...parts.flatMap((part) => schemasAt(part, name))])];
      const type = this.typeOf(schemas, placeOf(name));
      const fallback = type.traits.kind ? undefined : (merge(this.document.partsOf(schemas)).default ?? undefined);
      put(props, name, required.includes(name) ? type : type.with({ optional: true, fallback }));
    }
    return props;
  }

  /** Throws unless `raw` obeys `schema`. */
  enforce(schema: Schema, raw: unknown, compiler: Compiler): void {
    const breach = new Validator(this.document, compiler.syntax).check(raw, schema);
    if (!breach) return;
    const { rule, value, keys } = breach;
    const problem = quote(rule.not) === '{}' ? 'is not allowed.' : `must obey ${quote(rule)}, but is ${quote(value)}.`;
    throw compiler.fault(problem, ...keys);
  }

  /** What `parts` demand beyond the keywords that a type enforces by itself. */
  rulesOf(parts: readonly Keywords[], enforced: readonly string[]): Keywords[] {
    const outermost = merge(parts);
    const isRule = ([keyword, value]: [string, unknown]) => {
      if (/^(?:\$ref|allOf)$/.test(keyword) || ANNOTATION.test(keyword)) return false;
      // A type takes in the containers' keywords of all parts, but only one enum or range.
      const isMerged = /ties$|^(?:items|prefixItems|required)$/.test(keyword) || value === outermost[keyword];
      return !(isMerged && enforced.includes(keyword));
    };
    return parts
      .filter((part) => !part.$common)
      .map((part) => Object.entries(part).filter(isRule))
      .flatMap((entries) => (entries.length ? [Object.fromEntries(entries)] : []));
  }

  /** The type for `parts`: its shape, held to the rules that the shape leaves over. */
  build(parts: readonly Keywords[], place: Place): PropType {
    const union = unionOf(parts, place, this);
    if (union) return union;
    const [type, ...enforced] = shapeOf(parts, place, this);
    const allOf = this.rulesOf(parts, enforced);
    if (!allOf.length) return type;
    const { label, schema, compile } = type.traits;
    const stated = Object.entries(merge(allOf)).filter(([, value]) => typeof value !== 'object');
    const notes = stated.map(([keyword, value]) => `${keyword} ${JSON.stringify(value)}`).join(', ');
    const enforce = (raw: unknown, compiler: Compiler) => this.enforce({ allOf }, raw, compiler);
    return type.with({
      label: notes ? `${label} (${notes})` : label,
      common: undefined,
      schema: (common) => ({ ...schema(common), ...this.document.detach({ allOf }, common) }),
      compile(this: PropTraits, raw, compiler) {
        const value = compile.call(this, raw, compiler);
        enforce(raw, compiler);
        return value;
      },
    });
  }
}
