import { Client } from './client.js';
import { eventStream, serve, sever, until } from './server.js';

/**
 * A client on an SSE stream and an action URL, both of which the test drives by hand. `posts` holds the responses to
 * the POSTs so far; `onPost` may answer them.
 */
export async function standing(t, { onPost = (response) => response.sendStatus(204), ...settings } = {}) {
  const streams = [];
  const posts = [];
  const server = await serve(t, (app) =>
    app
      .get('/', (_, response) => {
        streams.push({ response, send: eventStream(response) });
        response.write('retry: 1\n\n');
      })
      .post('/', ({ body }, response) => {
        posts.push(response);
        onPost(response, body);
      }),
  );
  const client = new Client(t, { url: server.url, actionUrl: server.url, ...settings });
  await until(() => client.status === 'open');
  return {
    client,
    server,
    posts,
    streams,
    /** Sends each of `events` over the latest connection. */
    push: (...events) => events.forEach((event) => streams.at(-1).send(event)),
    /** Cuts the stream, and resolves when the client is back. */
    async cut() {
      const { length } = streams;
      sever(streams.at(-1).response);
      await until(() => streams.length > length && client.status === 'open');
    },
  };
}
