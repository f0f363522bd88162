import { article } from './conversations/article.js';
import { booking, bookingForm } from './conversations/booking.js';
import { cities } from './conversations/cities.js';
import { operations } from './conversations/operations.js';
import { rating } from './conversations/rating.js';
import { tasks } from './conversations/tasks.js';
import { button, card, freshId, surface, text } from './surface.js';

/**
 * An agent takes a turn and yields its replies: a string is prose, an array is a batch of A2UI messages. A turn with
 * `greeting` set stands for a page that has just opened a stream.
 *
 * @typedef {{text?: string, messages?: object[], metadata?: object, greeting?: boolean}} Turn
 * @typedef {(turn: Turn) => AsyncIterable<string | object[]>} Agent
 */

const conversations = [rating, operations, booking, cities, tasks, article];

/** What to say to start each conversation. */
export const prompts = conversations.map(({ prompt }) => prompt);

const gather = (key) => new Map(conversations.flatMap((conversation) => Object.entries(conversation[key] ?? {})));
const actions = gather('actions').set('choose', ({ context }) => answerPrompt(context.prompt));
const functions = gather('functions');

function* menu() {
  const ui = surface(freshId('menu'));
  const ids = conversations.map((_, index) => `choice-${index}`);
  yield 'I am a scripted agent, not a model, and I know only these conversations.';
  yield [
    ui.create(),
    ui.components(
      ...card('title', ...ids),
      text('title', 'What shall we try?', { variant: 'h2' }),
      ...conversations.flatMap(({ prompt }, index) => button(ids[index], prompt, 'choose', { prompt })),
    ),
  ];
}

const answerPrompt = (words) => conversations.find(({ matches }) => matches.test(words))?.start() ?? menu();

/** A function gives its `value`, and any `messages` that go with it. */
function answerCall(version, { functionCallId, callFunction }) {
  const unknown = { error: { code: 'INVALID_FUNCTION_CALL', message: 'The script has no such function.' } };
  const { messages = [], ...outcome } = functions.get(callFunction['@call'])?.(callFunction.args ?? {}) ?? unknown;
  return [...messages, { version, agentFunctionResponse: { functionCallId, ...outcome } }];
}

function* answer({ greeting, text: words, messages = [] }) {
  // The id is fixed so that a page which reconnects is told of the same surface.
  if (greeting) yield* bookingForm('booking');
  if (words !== undefined) yield* answerPrompt(words);
  for (const { version, action, error, callAgentFunction } of messages) {
    if (action) yield* actions.get(action.name)?.(action) ?? ['The script has no answer to that action.'];
    if (callAgentFunction) yield answerCall(version, callAgentFunction);
    if (error) yield 'The page refused something I sent. A model would correct it now, but I am scripted.';
  }
}

/**
 * @param pace Milliseconds between replies, which make the streaming visible.
 * @returns {Agent}
 */
export const scriptedAgent = (pace) =>
  async function* (turn) {
    let wait = 0;
    for (const reply of answer(turn)) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      wait = pace;
      yield reply;
    }
  };
