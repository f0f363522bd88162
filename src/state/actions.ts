import type { Action } from '../catalog/action.js';
import { toText } from '../catalog/coerce.js';
import { resolve } from '../catalog/environment.js';
import { toFault } from '../fault.js';
import { type JsonObject, mapValues, toPlain } from '../json.js';
import type { Evaluation } from './evaluation.js';
import type { ActionDetail, MessageDetail } from './peer.js';
import type { Surface } from './surface.js';

/** Carries out a person's action. `revision` is that of the surface as they saw it. */
export function perform({ event, call }: Action, evaluation: Evaluation, revision: number): void {
  const { surface, audience } = evaluation;
  const { outlet, settings } = surface.context;
  const { peer, dialect, surfaceId } = surface;
  const fail = (error: unknown, tellsAgent = true) => {
    const fault = toFault(error, event ? 'EXPRESSION_ERROR' : 'EXECUTION_ERROR');
    if (fault.code !== 'CANCELLED')
      outlet.report(fault, { peer, surfaceId, audience, dialect: tellsAgent ? dialect : undefined });
  };
  if (!event)
    return evaluation.complete(
      () => resolve(call, evaluation),
      () => {},
      fail,
    );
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
    (action) => {
      const to = { peer, dialect, surfaceId, audience };
      if (surface.status === 'deleted' || !outlet.emit('action', action, to)) return;
      const announce = (body: object) =>
        outlet.announce({ [dialect.actionKey]: body }, to, { a2uiRevision: { [surfaceId]: revision } });
      if (!event.wantResponse) return send(surface, edits, () => announce(action));
      const question = (actionId: string) => announce({ ...action, wantResponse: true, actionId });
      surface.context.questions.askForResponse(event, evaluation, question).catch((error) => fail(error, false));
    },
    fail,
  );
}

/** Releases the edits before the page hears of the message, since a listener may reset the form at once. */
function send(surface: Surface, edits: number, announce: () => MessageDetail): void {
  const { model, context } = surface;
  const { released } = model;
  model.released = Math.max(released, edits);
  const update = (state: Partial<Pick<Surface, 'busy' | 'failed'>>) => {
    Object.assign(surface, state);
    context.changed(surface.id);
  };
  const detail = announce();
  const sending = surface.peer.outbox?.send(detail, 'action', () => update({ busy: false }));
  if (!sending) return;
  update({ busy: true, failed: false });
  void sending.then((sent) => {
    if (sent) return;
    if (model.released === edits) model.released = released;
    update({ failed: true });
  });
}
