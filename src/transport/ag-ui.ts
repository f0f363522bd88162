import { isObject } from '../json.js';
import { Activities } from './ag-ui/activities.js';
import { History } from './ag-ui/history.js';
import { inputFor } from './ag-ui/input.js';
import { Run, type Thread } from './ag-ui/run.js';
import { parseJson, readEvents } from './body.js';
import { cut, discard, failure, isEventStream, place, post, request } from './request.js';
import type { TransportFactory } from './transport.js';
import { uuid } from './uuid.js';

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
