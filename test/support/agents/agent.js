import { form, write } from './messages.js';

/**
 * An agent for the demo's wires that shows the test form, greets whoever submits it, and records its `turns`. A test
 * may replace `onPrompt` or `onAction`.
 */
export function formAgent(overrides) {
  const agent = async function* (turn) {
    if (turn.greeting === false) return;
    agent.turns.push(turn);
    if (turn.greeting || turn.text !== undefined) yield* agent.onPrompt(turn);
    for (const { action, error } of turn.messages ?? []) {
      if (action) agent.actions.push(action);
      if (action) yield* agent.onAction(action);
      if (error) yield* agent.onError(error);
    }
  };
  return Object.assign(agent, {
    turns: [],
    actions: [],
    onPrompt: () => ['Here is the form.', form()],
    onAction: ({ context, surfaceId }) => [[write('/note', `Hello ${context.name}`, surfaceId)]],
    onError: () => [],
    ...overrides,
  });
}
