import type { Surface } from '../surface/surface.js';
import type { Request } from './request.js';

/**
 * Finds the request whose turn gets something that came over a standing stream, and marks those that it answers.
 * `surface` is the one that it changes; there is none for prose and for a new surface.
 *
 * A stream does not say what it is answering. Prose or a new surface answers every request that is waiting, and a change
 * answers the action of its own surface. A change elsewhere may be a ticking clock, so it never answers an action.
 */
export function route(waiting: readonly Request[], surface: Surface | undefined): Request | undefined {
  const answered = waiting.filter(
    (request) => !surface || request.surface === surface || surface.shownIn === request.turn,
  );
  for (const request of answered) request.answer();
  if (answered.length) return answered.at(-1);

  const request = waiting.findLast(({ isAnswered, surface }) => isAnswered || !surface);
  // For a prompt or an error, such a change may be all the answer there is. That shows if the stream then falls quiet.
  if (request && !request.isAnswered) request.turn.noteContent();
  return request;
}
