import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { serve } from '../agents/server.js';
import { anthropic, chatCompletions, gemini, responses } from './formats.js';

/**
 * The four APIs, answered by `next(body)`, which gives an answer as in `formats.js`. An answer may also have `status`
 * and `message` for an HTTP error, and `hold`, a promise until which the response stays open and unfinished.
 */
export function modelRouter(next) {
  const route = (format) => async (request, response) => {
    const answer = next(request.body);
    if (answer.status)
      return response.status(answer.status).json({ error: { code: answer.status, message: answer.message } });
    if (answer.whole || !(request.body.stream || request.path.includes(':stream'))) {
      await answer.hold;
      return response.json(format.whole(answer));
    }
    response.set('Content-Type', 'text/event-stream').flushHeaders();
    for (const event of format.stream({ ...answer, end: answer.hold ? 'cut' : answer.end })) {
      // Google's client finds an error only in a read of its own.
      if (event.startsWith('{')) await sleep(100);
      response.write(event);
    }
    await answer.hold;
    response.end();
  };
  return express
    .Router()
    .post('/v1/chat/completions', route(chatCompletions))
    .post('/v1/responses', route(responses))
    .post('/v1/messages', route(anthropic))
    .post('/v1beta/models/:call', route(gemini));
}

/** A model that gives `answers` in turn. A test may add more, and reads the bodies of the requests in `calls`. */
export async function serveModel(t, answers = []) {
  const calls = [];
  function next(body) {
    calls.push(body);
    return answers.shift() ?? { text: 'The script has run out.' };
  }
  return { ...(await serve(t, (app) => app.use(modelRouter(next)))), answers, calls };
}

/** Messages as a model writes them. */
export const tagged = (messages) => `<a2ui-json>\n${JSON.stringify(messages)}\n</a2ui-json>`;
