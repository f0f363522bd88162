/** The code that a page downloads only when a message needs it. */
const loaders = {
  'v0.8': () => import('./protocol/v0-8.js'),
  v1: () => import('./protocol/v1.js'),
  functions: () => import('./functions/index.js'),
  streaming: () => import('./streaming.js'),
};

export type PartName = keyof typeof loaders;

export type Parts = { [Name in PartName]?: Awaited<ReturnType<(typeof loaders)[Name]>> } & {
  /** Rows and edits come only from elements, so it is they that load this. */
  edits?: typeof import('./state/rewrite.js');
};

/**
 * The parts that are here. Other modules reach them through the settings, because a chunk may import a second copy of
 * this one: it does on a page that loads the script with a query in its URL.
 */
export const parts: Parts = {};

export async function loadPart(name: PartName): Promise<void> {
  (parts as Record<PartName, unknown>)[name] ??= await loaders[name]();
}
