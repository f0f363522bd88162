/** A catalog as an agent is told of it: the official JSON, or compact text. */
import type { Catalog, ComponentDefinition, FunctionDefinition } from '../catalog/catalog.js';
import type { CommonRef, Props } from '../catalog/prop-type.js';
import { objectSchema, signature } from '../catalog/types.js';
import { type JsonObject, mapValues, own, toPlain } from '../shared/json.js';
import { type CatalogVersion, DRAFT_CALLERS, type Vocabulary, vocabularyOf } from './vocabulary.js';

export type { CatalogVersion };

/** JSON Schema has no way to mark a prop that its component writes, so its name must tell. */
export const isValueName = (name: string): boolean => /^(?:values?|checked|selected|selections?|open)$/.test(name);

/** The schema of some props, which says where one is written back, unless its name does. */
function propsSchema(props: Props, common: CommonRef, writable = false) {
  const schema = objectSchema(props, common) as { required: string[]; properties: JsonObject };
  const properties = mapValues(props, ({ traits: { dynamic, twoWay = false } }, name) => ({
    ...(own(schema.properties, name) as JsonObject),
    ...(writable && dynamic && twoWay !== isValueName(name) && { readOnly: !twoWay }),
  }));
  return { ...schema, properties };
}

/** The catalog as the given version's `inlineCatalogs` takes it. */
export function catalogToJson(catalog: Catalog, version: CatalogVersion = 'v0.9'): JsonObject {
  const { folder, propsOf, callKey, rpc } = vocabularyOf(version);
  const published = version === '1.0';
  const common = (name: string) => ({ $ref: `${folder}common_types.json#/$defs/${name}` });

  const component = (definition: ComponentDefinition) => {
    const { name, description, checks, allowedParents, allowedChildren, imported } = definition;
    const { properties, required } = propsSchema(propsOf(definition), common, true);
    const specific = {
      properties: { component: { const: name }, weight: { type: 'number' }, ...properties },
      required: ['component', ...required],
    };
    return {
      type: 'object',
      description,
      allOf: [
        ...(published ? [] : [common('ComponentCommon')]),
        ...(checks ? [common('Checkable')] : []),
        specific,
        ...(imported?.rules(common) ?? []),
      ],
      ...(published ? { allowedParents, allowedChildren } : { unevaluatedProperties: false }),
    };
  };

  const callable = (definition: FunctionDefinition) => {
    const { name, description, returns, allowedCallers, requiresUserActivation, needsOneOf } = definition;
    const anyOf = needsOneOf?.map((arg) => ({ required: [arg] }));
    const args = { ...propsSchema(definition.args, common), anyOf, additionalProperties: false };
    const returnType = returns === 'validationResult' && !published ? 'boolean' : returns;
    if (!rpc) return { name, description, parameters: args, returnType };
    return {
      type: 'object',
      description,
      properties: { [callKey]: { const: name }, args },
      required: args.required[0] ? [callKey, 'args'] : [callKey],
      returnType,
      ...(published
        ? { allowedCallers, requiresUserActivation }
        : { callableFrom: allowedCallers && DRAFT_CALLERS[allowedCallers] }),
    };
  };

  const each = <T, U>(entries: ReadonlyMap<string, T>, map: (entry: T) => U) =>
    Object.fromEntries([...entries].map(([name, entry]) => [name, map(entry)]));
  const functions = each(catalog.functions, callable);
  return toPlain({
    catalogId: catalog.id,
    protocolVersion: published ? version : undefined,
    instructions: rpc ? catalog.instructions : undefined,
    components: each(catalog.components, component),
    functions: rpc ? functions : Object.values(functions),
  });
}

const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

const notesOn = (props: Props) =>
  Object.entries(props).map(([name, { traits }]) => traits.description && `${name}: ${traits.description}`);

export function componentLine(definition: ComponentDefinition, { propsOf, checksKey }: Vocabulary): string {
  const { name, description, checks, allowedParents, allowedChildren } = definition;
  const props = propsOf(definition);
  return sentences(
    `${name}(${[signature(props), checks && `${checksKey}?`].filter(Boolean).join(', ')})`,
    description,
    allowedParents && `Only in: ${allowedParents.join(', ')}.`,
    allowedChildren && `Only holds: ${allowedChildren.join(', ')}.`,
    ...notesOn(props),
  );
}

/** @internal */
export const functionLine = ({ name, args, returns, description, allowedCallers, needsOneOf }: FunctionDefinition) =>
  sentences(
    `${name}(${signature(args)}): ${returns}`,
    description,
    needsOneOf && `Needs ${needsOneOf.join(' or ')}.`,
    allowedCallers && `Callers: ${allowedCallers}.`,
    ...notesOn(args),
  );

/** Compact text for a system prompt that explains the messages itself: what a model may use, and how to spell it. */
export function catalogToPrompt(catalog: Catalog, version: CatalogVersion = 'v0.9'): string {
  const vocabulary = vocabularyOf(version);
  const { pathKey, callKey, checksKey } = vocabulary;
  return [
    `A2UI ${version} catalog "${catalog.id}". A component is {"id", "component": name, ...props}; the root's id is "root".`,
    `? is optional. ~ also takes {"${pathKey}": pointer} or {"${callKey}": name, "args": {…}}.`,
    `An action is {"event": {"name", "context"?}} or {"functionCall": call}. ${checksKey} is [{"condition": call, "message"}].`,
    'Components:',
    ...[...catalog.components.values()].map((definition) => componentLine(definition, vocabulary)),
    'Functions:',
    ...[...catalog.functions.values()].map(functionLine),
  ].join('\n');
}
