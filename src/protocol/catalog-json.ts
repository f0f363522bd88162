import { SPECIFICATION } from '../catalog/basic/index.js';
import type { Catalog, ComponentDefinition, FunctionDefinition } from '../catalog/catalog.js';
import { objectSchema, signature } from '../catalog/types.js';
import { type JsonObject, toPlain } from '../shared/json.js';
import { lacksInV0_9, lacksInV1 } from './common/dialect.js';

/** `v1.0` is the draft. */
export type CatalogVersion = 'v0.9' | 'v1.0' | '1.0';

const DRAFT_CALLERS = { rendererOnly: 'clientOnly', agentOnly: 'remoteOnly', rendererOrAgent: 'clientOrRemote' };

function propsIn(version: CatalogVersion, { name, props, basic }: ComponentDefinition) {
  const lacks = (basic && (version === 'v0.9' ? lacksInV0_9 : lacksInV1)[name]) || [];
  return Object.fromEntries(Object.entries(props).filter(([prop]) => !lacks.includes(prop)));
}

/** The catalog as the given version's `inlineCatalogs` takes it. */
export function catalogToJson(catalog: Catalog, version: CatalogVersion = 'v0.9'): JsonObject {
  const published = version === '1.0';
  const folder = version === 'v0.9' ? 'v0_9' : 'v1_0';
  const common = (name: string) => ({ $ref: `${SPECIFICATION}${folder}/common_types.json#/$defs/${name}` });

  const component = (definition: ComponentDefinition) => {
    const { name, description, checks, allowedParents, allowedChildren } = definition;
    const { properties, required } = objectSchema(propsIn(version, definition), common);
    const own = {
      properties: { component: { const: name }, weight: { type: 'number' }, ...(properties as JsonObject) },
      required: ['component', ...(required as string[])],
    };
    return {
      type: 'object',
      description,
      allOf: [...(published ? [] : [common('ComponentCommon')]), ...(checks ? [common('Checkable')] : []), own],
      ...(published ? { allowedParents, allowedChildren } : { unevaluatedProperties: false }),
    };
  };

  const callable = (definition: FunctionDefinition) => {
    const { name, description, returns, allowedCallers, requiresUserActivation } = definition;
    const args: JsonObject = { ...objectSchema(definition.args, common), additionalProperties: false };
    const returnType = returns === 'validationResult' && !published ? 'boolean' : returns;
    if (version === 'v0.9') return { name, description, parameters: args, returnType };
    const key = published ? '@call' : 'call';
    return {
      type: 'object',
      description,
      properties: { [key]: { const: name }, args },
      required: (args.required as string[])[0] ? [key, 'args'] : [key],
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
    components: each(catalog.components, component),
    functions: version === 'v0.9' ? Object.values(functions) : functions,
  });
}

/** Compact text for a system prompt: what a model may use, and how to spell it. */
export function catalogToPrompt(catalog: Catalog, version: CatalogVersion = 'v0.9'): string {
  const at = version === '1.0' ? '@' : '';
  const notes = (description: string | undefined, ...facts: (string | false | undefined)[]) =>
    ['', description, ...facts].filter((fact, i) => fact || !i).join(' ');
  const components = [...catalog.components.values()].map((definition) => {
    const { name, description, checks, allowedParents, allowedChildren } = definition;
    const props = propsIn(version, definition);
    return `${name}(${signature(props)}${checks ? `, ${at}checks?` : ''})${notes(
      description,
      allowedParents && `Only in: ${allowedParents.join(', ')}.`,
      allowedChildren && `Only holds: ${allowedChildren.join(', ')}.`,
      ...Object.entries(props).map(([prop, { traits }]) => traits.description && `${prop}: ${traits.description}`),
    )}`;
  });
  const functions = [...catalog.functions.values()].map(
    ({ name, args, returns, description, allowedCallers }) =>
      `${name}(${signature(args)}): ${returns}${notes(description, allowedCallers && `Callers: ${allowedCallers}.`)}`,
  );
  return [
    `A2UI ${version} catalog "${catalog.id}". A component is {"id", "component": name, ...props}; the root's id is "root".`,
    `? is optional. ~ also takes {"${at}path": pointer} or {"${at}call": name, "args": {…}}.`,
    `An action is {"event": {"name", "context"?}} or {"functionCall": call}. ${at}checks is [{"condition": call, "message"}].`,
    'Components:',
    ...components,
    'Functions:',
    ...functions,
  ].join('\n');
}
