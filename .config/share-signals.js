const LIBRARY = '@lit-labs/signals';
const SHARED = '\0shared-signals';

/**
 * A Rollup plugin that makes all of our scripts on a page use the signals of the first. A signal is tracked only by its
 * own copy of the library, so an `<a2ui-host>` could not otherwise follow the store of an `<a2ui-chat>`.
 */
export const shareSignals = () => ({
  name: 'share-signals',
  resolveId: (source, importer) => (source === LIBRARY && importer !== SHARED ? SHARED : null),
  load: (id) =>
    id === SHARED
      ? `import { Signal as own } from '${LIBRARY}';
         export const Signal = (globalThis[Symbol.for('a2ui-host')] ??= own);`
      : null,
});
