/** `a2ui-host/core`: the store and the validator, with every dialect and no DOM. */
import './protocol/preload.js';

export * from './api.js';
export { extendedComponents, type ExtendedName, type ExtendedProps } from './catalog/extended/components.js';
export { extendedCatalog } from './catalog/extended/index.js';
export type { Items } from './catalog/items.js';
export { Catalog, type ImportOptions } from './kit/catalog.js';
export { type FoundMessage, findMessages } from './kit/recording.js';
export { validate, type ValidateOptions } from './kit/validate.js';
export { type PromptOptions, systemPrompt } from './prompt/system-prompt.js';
