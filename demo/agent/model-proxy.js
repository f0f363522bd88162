import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import express from 'express';
import { isLoopback } from './cors.js';
import { json } from './wires/streams.js';

/**
 * Whoever reaches the proxy spends the key's tokens, so other pages are refused, even on this machine. The host is
 * checked too, since any site can point a name of its own at loopback.
 */
function ownPagesOnly(request, response, next) {
  const own = `http://${request.headers.host}`;
  if (isLoopback(own) && (request.headers.origin ?? own) === own) next();
  else response.status(403).json({ error: { message: 'This model is only for the pages of the demo.' } });
}

/** Passes a page's messages to an OpenAI-compatible server, with the name of the model and the key. */
const relayTo = ({ url, name, key }) =>
  async function relay(request, response) {
    const stopped = new AbortController();
    response.on('close', () => stopped.abort());
    const answer = await fetch(`${url.replace(/\/$/, '')}/chat/completions`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model: name, stream: true, messages: request.body?.messages }),
      signal: stopped.signal,
    }).catch(() => Response.json({ error: { message: 'Nothing answers at MODEL_URL.' } }, { status: 502 }));
    response.status(answer.status).type(answer.headers.get('Content-Type') ?? 'text');
    await pipeline(answer.body ? Readable.fromWeb(answer.body) : [], response).catch(() => response.destroy());
  };

/** The part of OpenAI's API that the playground uses. Without a `model`, it lists none. */
export function modelProxy(model) {
  const router = express
    .Router()
    .use(ownPagesOnly)
    .get('/models', (_, response) => response.json({ data: model ? [{ id: model.name }] : [] }));
  return model ? router.post('/chat/completions', json, relayTo(model)) : router;
}
