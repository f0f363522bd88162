import { mismatch, type PropTraits, PropType } from '../catalog/prop-type.js';
import type { Keywords, Schema } from '../protocol/catalog-schema.js';
import { quote } from '../shared/fault.js';
import { binding, isBinding, type Place, schemaOf } from './shapes.js';
import type { TypeBuilder } from './types.js';
import { hasType, Validator } from './validator.js';

/** A union that decides a value's shape. One that only adds demands to a known shape is left to the validator. */
export function unionOf(parts: readonly Keywords[], place: Place, builder: TypeBuilder): PropType | undefined {
  const { document } = builder;
  const isShaped = parts.some((part) => part.type ?? part.properties ?? part.enum ?? part.$common === 'ChildList');
  const bindable = (option: Schema) => document.partsOf([option]).some(isBinding);
  const optionsOf = ({ anyOf, oneOf }: Keywords) => anyOf ?? oneOf;
  const holder =
    parts.find((part) => optionsOf(part)?.some(bindable)) ?? (isShaped ? undefined : parts.find(optionsOf));
  if (!holder) return undefined;

  // Bindings and calls make the type dynamic. Each other option is a type, with all that is said beside the union.
  const keyword = holder.anyOf ? 'anyOf' : 'oneOf';
  const options = optionsOf(holder)!.filter((option) => !bindable(option));
  const remainder = { ...holder };
  delete remainder[keyword];
  const others = parts.map((part) => (part === holder ? remainder : part));
  const branches = options.map((option) => {
    const inner = [...others, ...document.partsOf([option]).filter((part) => !parts.includes(part))];
    return { option, type: builder.build(inner, place) };
  });
  const dynamic = options.length < optionsOf(holder)!.length || branches.some(({ type }) => type.traits.dynamic);
  if (branches.length < 2) return (branches[0]?.type ?? binding()).with({ dynamic });

  /** The options that a value obeys. Failing any, the only one of its JSON type, which can repair it or say more. */
  const choose = (value: unknown, validator: Validator) => {
    const valid = branches.filter(({ option }) => validator.accepts(value, option));
    const alike = branches.filter(({ type }) => hasType(value, type.traits.returns!));
    return valid.length || alike.length > 1 ? valid : alike;
  };
  const label = [...new Set(branches.map(({ type }) => type.traits.label))].join(' | ');
  return new PropType({
    label,
    dynamic,
    kind: branches.find(({ type }) => type.traits.kind)?.type.traits.kind,
    vital: branches.some(({ type }) => type.traits.vital),
    schema: (common) => ({ [keyword]: branches.map(({ type }) => schemaOf(type, common)) }),
    coerce(...args) {
      const [value, environment] = args;
      if (value == null) return value;
      const [branch] = choose(value, new Validator(document));
      if (!branch) environment.report(`The bound value ${quote(value)} is not ${label}.`, 'warning');
      return branch?.type.convert(...args);
    },
    compile(this: PropTraits, raw, compiler) {
      const [branch, second] = choose(raw, new Validator(document, compiler.syntax));
      if (!branch) mismatch(this, raw, compiler);
      if (second && keyword === 'oneOf') throw compiler.fault(`must be only one of ${label}, but is ${quote(raw)}.`);
      return branch.type.read(raw, compiler);
    },
  });
}
