/** `a2ui-host/core`: the store and the validator, with every dialect and no DOM. */
import './protocol/preload.js';

export * from './api.js';
export { Catalog, type ImportOptions } from './kit/catalog.js';
export { type FoundMessage, findMessages } from './kit/recording.js';
export { validate, type ValidateOptions } from './kit/validate.js';
export { type PromptOptions, systemPrompt } from './prompt/system-prompt.js';
