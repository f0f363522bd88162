import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent } from '@ag-ui/client';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { from } from 'rxjs';
import { runRouter, textEvents, turnOf } from '../../../demo/agent/wires/ag-ui.js';

/** The events of a tool call whose arguments arrive in `pieces`. */
export function* toolCall(toolCallName, pieces, toolCallId = randomUUID()) {
  yield { type: 'TOOL_CALL_START', toolCallId, toolCallName };
  for (const delta of pieces) yield { type: 'TOOL_CALL_ARGS', toolCallId, delta };
  yield { type: 'TOOL_CALL_END', toolCallId };
}

/** Runs `model`, which takes a run's input and yields the events inside the run, behind the official middleware. */
export function middlewareRouter(model) {
  async function* run(input) {
    const { threadId, runId } = input;
    yield { type: 'RUN_STARTED', threadId, runId };
    yield* model(input);
    yield { type: 'RUN_FINISHED', threadId, runId };
  }
  class Agent extends AbstractAgent {
    run(input) {
      return from(run(input));
    }
  }
  return runRouter((body) => {
    const events = new Readable({ objectMode: true, read() {} });
    new A2UIMiddleware().run(RunAgentInputSchema.parse(body), new Agent()).subscribe({
      next: (event) => events.push(event),
      error: (error) => events.destroy(error),
      complete: () => events.push(null),
    });
    return events;
  });
}

/** A model that returns each of the batches of `agent` from a tool, which the middleware turns into an activity. */
export const modelOf = (agent) =>
  async function* (input) {
    for await (const reply of agent(turnOf(input))) {
      if (typeof reply === 'string') {
        yield* textEvents(reply);
        continue;
      }
      const toolCallId = randomUUID();
      const content = JSON.stringify({ a2ui_operations: reply });
      yield* toolCall('show', ['{}'], toolCallId);
      yield { type: 'TOOL_CALL_RESULT', messageId: randomUUID(), toolCallId, content };
    }
  };
