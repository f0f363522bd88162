import type { Catalog, ComponentDefinition } from '../catalog/catalog.js';
import { Compiler, type Policy } from '../catalog/compiler.js';
import { childIdsOf, compileComponent } from '../catalog/component.js';
import { defaultDialect } from '../protocol/dialects.js';
import type { Vocabulary } from '../protocol/vocabulary.js';
import type { JsonObject } from '../shared/json.js';
import { defaultLimits } from '../shared/limits.js';

/** One surface, whose first component is its root. */
export interface Example {
  readonly surfaceId: string;
  readonly data: JsonObject;
  readonly components: readonly JsonObject[];
}

export type Spelling = Pick<Vocabulary, 'pathKey' | 'callKey' | 'checksKey'>;

/** Writes an example in a given spelling. */
export type Recipe = (spelling: Spelling) => Example;

/** Examples are tried in the default dialect, which is the only one that never has to be loaded. */
export const TRIAL_SPELLING: Spelling = { pathKey: 'path', callKey: 'call', checksKey: 'checks' };

const mayHold = (parent: Pick<ComponentDefinition, 'name' | 'allowedChildren'>, child: ComponentDefinition) =>
  (parent.allowedChildren?.includes(child.name) ?? true) && (child.allowedParents?.includes(parent.name) ?? true);

/** Whether `strict` takes an example with this catalog. */
export function fits(example: Example, catalog: Catalog): boolean {
  const policy: Policy = {
    validation: 'strict',
    limits: defaultLimits,
    defaultCatalog: catalog,
    catalog: () => catalog,
    url: (text) => text,
    action: () => {},
  };
  const compiler = new Compiler(policy, defaultDialect.syntax);
  compiler.catalog = catalog;
  let components;
  try {
    components = example.components.map((raw) => compileComponent(raw, compiler));
  } catch {
    return false;
  }
  const definitions = new Map(components.map(({ id, definition }) => [id, definition]));
  return (
    !compiler.notes.length &&
    mayHold({ name: 'Surface' }, definitions.get('root')!) &&
    components.every((parent) => childIdsOf(parent).every((id) => mayHold(parent.definition, definitions.get(id)!)))
  );
}
