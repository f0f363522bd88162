/** How each version writes a catalog as JSON Schema. This brings them all to one form, for `Catalog.fromJson`. */
import type { FunctionDefinition, ReturnKind } from '../catalog/catalog.js';
import { isObject, own } from '../shared/json.js';
import { DRAFT_CALLERS } from './vocabulary.js';

export type Schema = boolean | Keywords;

/** The keywords of JSON Schema that are read by name. */
export interface Keywords {
  [keyword: string]: unknown;
  /** Ours: this schema stands for the type of that name in `common_types.json`. */
  $common?: string;
  $ref?: string;
  type?: string;
  format?: string;
  enum?: unknown[];
  description?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  then?: Schema;
  else?: Schema;
  items?: Schema;
  prefixItems?: Schema[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  dependentSchemas?: Record<string, Schema>;
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
}

const having = (...keys: string[]): Keywords => ({ type: 'object', anyOf: keys.map((key) => ({ required: [key] })) });

/** What a common type means, as far as is needed to tell it from the other options of a union. */
export function commonType(name: string): Keywords | undefined {
  const string = { type: 'string' };
  const strings = { type: 'array', items: string };
  const dynamic = (literal: Keywords) => ({
    anyOf: [literal, { $common: 'DataBinding' }, { $common: 'FunctionCall' }],
  });
  const types = {
    DynamicString: dynamic(string),
    DynamicNumber: dynamic({ type: 'number' }),
    DynamicBoolean: dynamic({ type: 'boolean' }),
    DynamicStringList: dynamic(strings),
    ComponentId: string,
    ChildList: { anyOf: [strings, having('componentId')] },
    Action: having('event', 'functionCall', '@action', '@functionCall', 'name'),
    DynamicValue: {},
    DataBinding: {},
    FunctionCall: {},
    Checkable: {},
    ComponentCommon: {},
    FunctionCommon: {},
  };
  if (name === 'CallId') return string;
  const $common = name === 'Child' ? 'ComponentId' : name;
  const type = own(types, $common) as Keywords | undefined;
  return type && { ...type, $common };
}

const common = (name: string): Keywords => ({ $ref: `common_types.json#/$defs/${name}` });

/** The common type that a schema spells out in full, as those of v0.8 must, having none to refer to. */
export function spelledOut({ properties }: Keywords): Keywords | undefined {
  if (!isObject(properties)) return undefined;
  const keys = Object.keys(properties).sort().join();
  const literals = Object.keys(properties).filter((key) => /^literal[A-Z]/.test(key));
  if (literals.length) {
    const anyOf = literals.map((key) => properties[key]!);
    return { anyOf: 'path' in properties ? [...anyOf, common('DataBinding')] : anyOf };
  }
  if ('explicitList' in properties) return common('ChildList');
  if (keys === 'context,name' && own(properties.context, 'type') === 'array') return common('Action');
  if (/^@?path$/.test(keys)) return common('DataBinding');
  // With a fixed name, it is the definition of one function.
  const isCall = /^(?:args,call(?:,returnType)?|@call,args)$/.test(keys);
  return isCall && !own(properties.call ?? properties['@call'], 'const') ? common('FunctionCall') : undefined;
}

/** Whether a catalog is of v0.8, which states no version, but wraps its values or at least has `styles`. */
export const isNestedForm = (catalog: Keywords): boolean =>
  'styles' in catalog || /"(?:literal[A-Z]\w+|explicitList)":\{/.test(JSON.stringify(catalog.components));

/** v0.8 types a child as a plain string, so only its name tells. */
export const NESTED_CHILD = /^child(?:ren)?$|Child$/;

/** The props of v0.8's basic components that go by another name today. */
export const RENAMED =
  /^(?:text|usageHint|altText|alignment|distribution|tabItems|\w+Child|primary|textFieldType|selections|maxAllowedSelections|m(?:in|ax)Value)$/;

/** The keys of a component that are the protocol's to read. */
export const isProtocolKey = (key: string): boolean => /^(?:id|component|checks|accessibility|@.*)$/.test(key);

/** A function's definition but for its arguments. `returnType` is the schema of that key in a call, if it has one. */
export function readSignature(json: Keywords, returnType: Keywords) {
  const draft = Object.entries(DRAFT_CALLERS).find(([, spelling]) => spelling === json.callableFrom);
  return {
    returns: (json.returnType ?? returnType.const ?? 'any') as ReturnKind,
    allowedCallers: (json.allowedCallers ?? draft?.[0]) as FunctionDefinition['allowedCallers'],
    requiresUserActivation: json.requiresUserActivation as boolean | undefined,
  };
}

/** The keys that a catalog's theme adds to those that the protocol fixes. */
export function foreignThemeKeys({ styles, theme, $defs }: Keywords): string[] {
  const schema = own($defs, 'theme') ?? own($defs, 'surfaceProperties');
  return Object.keys(styles ?? theme ?? own(schema, 'properties') ?? {}).filter(
    (key) => !['font', 'primaryColor', 'iconUrl', 'agentDisplayName'].includes(key),
  );
}
