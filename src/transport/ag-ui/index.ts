import { isObject, type JsonObject } from '../../shared/json.js';
import { isEventStream } from '../../stream/server-events.js';
import { cut, discard, failure, parseJson, place, post, readEvents, request } from '../request.js';
import { actionOf, at, listOf, objectsIn, textOf, uuid } from '../shapes.js';
import type { TransportFactory, TransportOptions, Turn } from '../transport.js';
import { History } from './history.js';
import { Activities, Run, type Thread } from './run.js';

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

/** An AG-UI agent. Each turn is a run, POSTed to `src`. A run cannot be resumed, so a cut one is an error. */
export const agUi: TransportFactory = (link) => {
  const { url } = link;
  const thread: Thread = {
    id: link.options.conversationId ?? uuid(),
    history: new History(),
    activities: new Activities(link),
    state: {},
    interrupts: [],
  };

  async function read(response: Response, run: Run): Promise<void> {
    if (!isEventStream(response)) {
      discard(response);
      throw failure(`${place(url)} did not answer with an event stream. Is it an AG-UI endpoint?`);
    }
    for await (const { data } of readEvents(link, url, response)) {
      const event = data.trim() && data !== '[DONE]' && parseJson(url, data);
      if (isObject(event)) await run.apply(event);
    }
    if (!run.finished) throw cut(url, 'it ended before RUN_FINISHED');
  }

  return {
    async send(turn) {
      const { history } = thread;
      const promptId = uuid();
      if (turn.text !== undefined) history.addText(promptId, 'user', turn.text);
      const init = post(inputFor(thread, turn, link.options), { Accept: 'text/event-stream' });
      const response = await request(link, url, init).catch((error: unknown) => {
        // The person will ask again, and the agent should hear it once.
        history.remove(promptId);
        throw error;
      });
      const run = new Run(link, thread);
      try {
        await read(response, run);
      } catch (error) {
        run.reply.abandon(error);
        if (run.finished) return;
        history.dropOpenCalls();
        throw error;
      }
    },
  };
};
