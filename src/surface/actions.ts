import type { Action } from '../catalog/action.js';
import { resolve } from '../catalog/expression.js';
import { actionBody } from '../protocol/outgoing.js';
import { toFault } from '../shared/fault.js';
import { type JsonObject, mapValues, toPlain } from '../shared/json.js';
import { toText } from '../values/coerce.js';
import type { Evaluation } from './evaluation.js';
import type { ActionDetail, MessageDetail } from './parties.js';
import type { Surface } from './surface.js';

/** Carries out a person's action. `revision` is that of the surface as they saw it. */
export function perform({ event, call }: Action, evaluation: Evaluation, revision: number): void {
  const { surface, host } = evaluation;
  const { events, settings } = surface.state;
  const { agent, dialect, surfaceId } = surface;
  const fail = (error: unknown, tellsAgent = true) => {
    const fault = toFault(error, event ? 'EXPRESSION_ERROR' : 'EXECUTION_ERROR');
    if (fault.code !== 'CANCELLED')
      events.report(fault, { agent, surfaceId, host, dialect: tellsAgent ? dialect : undefined });
  };
  if (!event) return evaluation.complete(() => resolve(call, evaluation), fail);
  try {
    settings.action(event.name);
  } catch (error) {
    // The agent was told when it sent the component.
    return fail(error, false);
  }
  const edits = surface.model.clock;
  evaluation.complete(
    (): ActionDetail => ({
      name: event.name,
      surfaceId,
      sourceComponentId: evaluation.componentId,
      timestamp: new Date().toISOString(),
      context: toPlain(mapValues(resolve(event.context, evaluation) as JsonObject, (value) => value ?? null)),
      ...(event.userMessage !== undefined && { userMessage: toText(resolve(event.userMessage, evaluation)) }),
    }),
    fail,
    (action) => {
      const to = { agent, dialect, surfaceId, host };
      if (surface.status === 'deleted' || !events.emit('action', action, to)) return;
      const announce = (actionId?: string) =>
        events.announce(actionBody(dialect, action, actionId), to, { a2uiRevision: { [surfaceId]: revision } });
      if (!event.wantResponse) return send(surface, edits, announce);
      surface.state.calls.askForResponse(event, evaluation, announce).catch((error) => fail(error, false));
    },
  );
}

/** Releases the edits before the page hears of the message, since a listener may reset the form at once. */
function send(surface: Surface, edits: number, announce: () => MessageDetail): void {
  const { model } = surface;
  const { released } = model;
  model.released = Math.max(released, edits);
  const update = (state: Partial<Pick<Surface, 'busy' | 'failed'>>) => {
    Object.assign(surface, state);
    surface.state.changed(surface.id);
  };
  const detail = announce();
  const sending = surface.agent.channel?.send(detail, 'action', () => update({ busy: false }));
  if (!sending) return;
  update({ busy: true, failed: false });
  void sending.then((sent) => {
    if (sent) return;
    if (model.released === edits) model.released = released;
    update({ failed: true });
  });
}
