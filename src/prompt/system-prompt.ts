import { Catalog, type FunctionDefinition } from '../catalog/catalog.js';
import { componentLine, functionLine } from '../protocol/catalog-json.js';
import { type CatalogVersion, type Vocabulary, vocabularyOf } from '../protocol/vocabulary.js';
import { examplesFor } from './examples.js';
import { rulesFor } from './rules.js';

export interface PromptOptions {
  /** The version of A2UI that the model is to write. The default is `v0.9`. */
  version?: CatalogVersion;
}

/**
 * All that a model needs to write A2UI for a catalog, or for the list of catalogs that a host has.
 *
 * @example
 * const system = `You take orders for a bakery.\n\n${systemPrompt(basicCatalog)}`;
 */
export function systemPrompt(catalog: Catalog | readonly Catalog[], { version = 'v0.9' }: PromptOptions = {}): string {
  const vocabulary = vocabularyOf(version);
  // As on a host, the last catalog of an id is the one that counts.
  const byId = new Map([catalog].flat().map((one) => [one.id, one]));
  const catalogs = [...byId.values()].map((one) => usablePart(one, vocabulary));
  if (!catalogs.some(({ components }) => components.size)) {
    throw new RangeError('A system prompt needs a catalog with at least one component.');
  }
  const examples = examplesFor(catalogs, vocabulary);
  return [
    rulesFor(catalogs, vocabulary),
    ...describe(catalogs, vocabulary),
    ...(examples.length ? ['# Examples', ...examples] : []),
  ].join('\n\n');
}

/** Leaves out the functions that nobody can call in this version. */
function usablePart(catalog: Catalog, { rpc, agentFunctions }: Vocabulary): Catalog {
  const isUsable = ({ run, inline, allowedCallers }: FunctionDefinition) =>
    run || inline ? rpc || allowedCallers !== 'agentOnly' : agentFunctions;
  const { components, functions } = catalog;
  return new Catalog({
    ...catalog,
    components: [...components.values()],
    functions: [...functions.values()].filter(isUsable),
  });
}

/** Catalogs often extend one another, so an entry that has just been described is only named. */
function describe(catalogs: readonly Catalog[], vocabulary: Vocabulary): string[] {
  const described = new Map<string, string>();
  const list = <T>(title: string, entries: ReadonlyMap<string, T>, lineOf: (entry: T) => string) => {
    const repeated: string[] = [];
    const lines: string[] = [];
    for (const [name, entry] of entries) {
      const line = lineOf(entry);
      if (described.get(name) === line) repeated.push(name);
      else lines.push(line);
      described.set(name, line);
    }
    if (repeated.length) lines.unshift(`As above: ${repeated.join(', ')}`);
    return lines.length ? [title, ...lines] : [];
  };
  return catalogs.map((catalog) =>
    [
      `# Catalog "${vocabulary.idOf(catalog)}"`,
      ...list('Components:', catalog.components, (definition) => componentLine(definition, vocabulary)),
      ...list('Functions:', catalog.functions, functionLine),
      ...(catalog.instructions ? [catalog.instructions] : []),
    ].join('\n'),
  );
}
