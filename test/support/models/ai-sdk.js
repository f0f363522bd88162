/** The AI SDK's own server code, on its own mock model. */
import { convertToModelMessages, jsonSchema, simulateReadableStream, streamText, tool, validateUIMessages } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { OVERLOADED } from './formats.js';

const usage = { inputTokens: { total: 9 }, outputTokens: { total: 9 } };

function* chunksOf({ text, reasoning, call, end }) {
  for (const [kind, words] of Object.entries({ reasoning, text })) {
    if (!words) continue;
    yield { type: `${kind}-start`, id: kind };
    for (const delta of words.match(/[^]{1,7}/gu)) yield { type: `${kind}-delta`, id: kind, delta };
    yield { type: `${kind}-end`, id: kind };
  }
  if (call) yield { type: 'tool-call', toolCallId: 'call', toolName: call.name, input: JSON.stringify(call.args) };
  if (end === 'error') yield { type: 'error', error: new Error(OVERLOADED) };
  const unified =
    { length: 'length', refusal: 'content-filter', error: 'error' }[end] ?? (call ? 'tool-calls' : 'stop');
  yield { type: 'finish', finishReason: { unified }, usage };
}

/** A model that gives `answers` in turn, each as in `formats.js`. */
export const mockModel = (answers) =>
  new MockLanguageModelV3({
    doStream: async () => ({
      stream: simulateReadableStream({ chunks: [...chunksOf(answers.shift())], chunkDelayInMs: null }),
    }),
  });

const tools = { search: tool({ inputSchema: jsonSchema({ type: 'object' }) }) };
const onError = (error) => error.message;

/** A `useChat` route for Express. It refuses a body that the SDK's own client would not send. */
export const chatRoute = (model, system) => async (request, response) => {
  const messages = await convertToModelMessages(await validateUIMessages({ messages: request.body.messages }));
  streamText({ model, system, messages, tools, onError() {} }).pipeUIMessageStreamToResponse(response, { onError });
};

/** The body of the response for one answer. */
export async function aiSdkStream(answer) {
  const result = streamText({ model: mockModel([answer]), prompt: 'Hi', tools, onError() {} });
  const body = await result.toUIMessageStreamResponse({ onError }).text();
  return answer.end === 'cut' ? body.slice(0, body.indexOf('data: {"type":"text-end"')) : body;
}
