import { isObject, type JsonObject } from '../../json.js';
import { actionOf, at, listOf, objectsIn, textOf } from '../shapes.js';
import type { TransportOptions, Turn } from '../transport.js';
import { uuid } from '../uuid.js';
import type { Thread } from './run.js';

/** The A2UI middleware finds the client's catalog by this exact description. */
const CATALOG_CONTEXT =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

const ERRORS_CONTEXT = 'A2UI errors: the renderer refused these parts of the UI. Correct them and send them again.';

/** The middleware speaks v0.9 and takes one catalog: the page's own if it has one, else the basic one. */
function catalogOf(metadata: JsonObject, options: TransportOptions): JsonObject | undefined {
  const capabilities = at(metadata, 'a2uiClientCapabilities', 'v0.9');
  const ids = listOf(at(capabilities, 'supportedCatalogIds')).map(textOf);
  const catalogId =
    options.catalogId ??
    ids.find((id) => id !== 'basic' && !id.startsWith('https://a2ui.org/specification/')) ??
    ids[0];
  const inline = objectsIn(at(capabilities, 'inlineCatalogs')).find((catalog) => catalog.catalogId === catalogId);
  return catalogId ? { catalogId, components: inline?.components } : undefined;
}

/** A run cannot start while questions are open: an action answers them, and a new prompt sets them aside. */
function resume(interrupts: unknown[], action: JsonObject | undefined): JsonObject[] | undefined {
  const answer = action ? { status: 'resolved', payload: action.context } : { status: 'cancelled' };
  return interrupts.length ? interrupts.map((interruptId) => ({ interruptId, ...answer })) : undefined;
}

/** The `RunAgentInput` for a turn. */
export function inputFor(thread: Thread, { messages, metadata, text }: Turn, options: TransportOptions): JsonObject {
  const userAction = messages.map(actionOf).find(Boolean);
  const errors = messages.map(({ error }) => error).filter(isObject);
  const catalog = catalogOf(metadata, options);
  return {
    threadId: thread.id,
    runId: uuid(),
    messages: thread.history.messages,
    state: thread.state,
    tools: [],
    // A model sees `context` but not `forwardedProps`, so errors go in both.
    context: [
      ...(catalog ? [{ description: CATALOG_CONTEXT, value: JSON.stringify(catalog) }] : []),
      ...(errors.length ? [{ description: ERRORS_CONTEXT, value: JSON.stringify(errors) }] : []),
    ],
    // The wrapper is `userAction` in every dialect.
    forwardedProps: { ...metadata, a2uiMessages: messages, a2uiAction: userAction && { userAction } },
    resume: userAction || text !== undefined ? resume(thread.interrupts, userAction) : undefined,
  };
}
