import type { Action, AgentEvent } from '../catalog/action.js';
import { resolve } from '../catalog/expression.js';
import type { Place, Sending } from '../model/edits.js';
import { actionBody } from '../protocol/outgoing.js';
import { type JsonObject, mapValues, toPlain } from '../shared/json.js';
import { toText } from '../values/coerce.js';
import type { Evaluation } from './evaluation.js';
import type { ActionDetail, MessageDetail } from './parties.js';
import type { Surface } from './surface.js';

/** The places whose values go to the agent with an event action. */
function carriedPlaces({ carried }: Action, { surface, scope }: Evaluation): Place[] {
  if (surface.settings.sendDataModel) return [[surface.model.root, []]];
  return carried.map((path) => [scope.origin(path), path.keys]);
}

function detailOf({ name, context, userMessage }: AgentEvent, evaluation: Evaluation): ActionDetail {
  const detail = {
    name,
    surfaceId: evaluation.surface.id,
    sourceComponentId: evaluation.componentId,
    timestamp: new Date().toISOString(),
    context: toPlain(mapValues(resolve(context, evaluation) as JsonObject, (value) => value ?? null)),
  };
  if (userMessage === undefined) return detail;
  // These words are for the transcript, where no secret may show.
  return { ...detail, userMessage: toText(evaluation.withoutSecrets(() => resolve(userMessage, evaluation))) };
}

/** Carries out a person's action. `revision` is that of the surface as they saw it. */
export function perform(action: Action, evaluation: Evaluation, revision: number): void {
  const { event, call } = action;
  const { surface, host } = evaluation;
  const { events, settings, calls } = surface.state;
  const { agent, dialect, surfaceId } = surface;
  const report = (error: unknown, tellsAgent = true) => {
    const fault = evaluation.faultOf(error, event ? 'EXPRESSION_ERROR' : 'EXECUTION_ERROR');
    if (fault.code === 'CANCELLED') return;
    events.report(fault, { agent, surfaceId, host, dialect: tellsAgent ? dialect : undefined });
  };
  if (!event) return evaluation.complete(() => resolve(call, evaluation), report);
  try {
    settings.action(event.name);
  } catch (error) {
    // The agent was told when it sent the component.
    return report(error, false);
  }

  // The edits are released before the page hears of the action, since a listener may reset the form at once.
  const sending = event.wantResponse
    ? undefined
    : surface.model.send(carriedPlaces(action, evaluation), settings.limits.timeout);
  const fail = (error: unknown) => {
    sending?.cancel();
    report(error);
  };
  evaluation.complete(
    () => detailOf(event, evaluation),
    fail,
    (detail) => {
      const to = { agent, dialect, surfaceId, host };
      evaluation.noteSecretsSent();
      if (surface.status === 'deleted' || !events.emit('action', detail, to)) return sending?.cancel();
      const announce = (actionId?: string) =>
        events.announce(actionBody(dialect, detail, actionId), to, { a2uiRevision: { [surfaceId]: revision } });
      if (sending) send(surface, sending, announce());
      else calls.askForResponse(event, evaluation, announce).catch((error) => report(error, false));
    },
  );
}

function send(surface: Surface, sending: Sending, message: MessageDetail): void {
  const update = (state: Partial<Pick<Surface, 'busy' | 'failed'>>) => {
    Object.assign(surface, state);
    surface.state.changed(surface.id);
  };
  const delivery = surface.agent.channel?.send(message, 'action', () => update({ busy: false }));
  if (!delivery) return;
  update({ busy: true, failed: false });
  void delivery.then((sent) => {
    if (sent) return;
    sending.cancel();
    update({ failed: true });
  });
}
