import { failure } from '../../shared/failure.js';
import { at, clone, isObject, type JsonObject, listOf, mapValues, objectsIn, own, textOf } from '../../shared/json.js';
import { DONE, isEventStream } from '../../stream/server-events.js';
import { cut, discard, parseJson, place, post, readEvents, request } from '../request.js';
import { actionOf, uuid, wordsOf } from '../shapes.js';
import type { Link, TransportFactory, TransportOptions, TurnLink, TurnRequest } from '../transport.js';
import { Activities } from './activities.js';
import { History } from './history.js';
import { Run, type Thread } from './run.js';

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
function inputFor(thread: Thread, { messages, metadata, text }: TurnRequest, options: TransportOptions): JsonObject {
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

async function read(link: Link, response: Response, run: Run): Promise<void> {
  const { url } = link;
  if (!isEventStream(response)) {
    discard(response);
    throw failure(`${place(url)} did not answer with an event stream. Is it an AG-UI endpoint?`);
  }
  for await (const { data } of readEvents(link, url, response)) {
    const event = data.trim() && data !== DONE && parseJson(url, data);
    if (isObject(event)) run.apply(event);
  }
  if (!run.finished) throw cut(url, 'it ended before RUN_FINISHED');
}

/** The keys of a message that name something, and in which a secret can only be by chance. */
const NAMES = ['id', 'role', 'toolCallId'];

/** An AG-UI agent. Each turn is a run, POSTed to `src`. A run cannot be resumed, so a cut one is an error. */
export const agUi: TransportFactory = (link) => {
  const { url, saved } = link;
  const history = new History();
  const thread: Thread = {
    id: textOf(own(saved, 'conversationId')) || (link.options.conversationId ?? uuid()),
    history,
    activities: new Activities(own(saved, 'activities')),
    state: own(saved, 'state') ?? {},
    interrupts: listOf(own(saved, 'interrupts')),
  };
  /** The last turn, unless its run finished, and how long the history was before it. */
  let unfinished = own(saved, 'unfinished') as { turnId: string; size: number } | undefined;
  history.replace(clone(objectsIn(own(saved, 'messages'))));
  if (unfinished) history.dropOpenCalls();

  /** Adds what the request says as a user message, which is all that an agent without the middleware listens to. */
  function addWords(said: TurnRequest, { turnId }: TurnLink): JsonObject | undefined {
    const isHeardAnyway = thread.activities.hasAny || (thread.interrupts.length > 0 && said.messages.some(actionOf));
    if (said.text === undefined && (isHeardAnyway || turnId === undefined)) return undefined;
    return history.addText(uuid(), 'user', wordsOf(said));
  }

  return {
    serial: true,

    async send(said, turn) {
      const { turnId } = turn;
      if (unfinished && unfinished.turnId === turnId) {
        history.replace(history.messages.slice(0, unfinished.size));
        thread.activities.forgetRun();
      }
      if (turnId !== undefined) {
        unfinished = { turnId, size: history.size };
        thread.activities.beginRun();
      }
      const words = addWords(said, turn);
      const init = post(inputFor(thread, said, link.options), { Accept: 'text/event-stream' });
      if (words) words.content = wordsOf({ ...said, messages: turn.messagesToKeep });
      const response = await request(turn, url, init).catch((error: unknown) => {
        // The person will ask again, and the agent should hear it once.
        if (words) history.remove(textOf(words.id));
        throw error;
      });
      const run = new Run(turn, thread);
      try {
        await read(turn, response, run);
      } catch (error) {
        run.answer.abandon();
        if (!run.finished) {
          history.dropOpenCalls();
          throw error;
        }
      }
      if (turnId !== undefined) unfinished = undefined;
    },

    save: (scrub) => ({
      conversationId: thread.id,
      messages: history.messages.map((message) =>
        mapValues(message, (value, key) => (NAMES.includes(key) ? value : scrub(value))),
      ),
      state: scrub(thread.state),
      interrupts: thread.interrupts,
      activities: thread.activities.keys,
      unfinished,
    }),
  };
};
