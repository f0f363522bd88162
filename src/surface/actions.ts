import type { Action, AgentEvent } from '../catalog/action.js';
import { resolve } from '../catalog/expression.js';
import type { Place, Sending } from '../model/edits.js';
import { actionBody, versioned } from '../protocol/outgoing.js';
import { Fault, quote } from '../shared/fault.js';
import { clone, type JsonObject, mapValues, own, toPlain } from '../shared/json.js';
import { toText } from '../values/coerce.js';
import { Evaluation } from './evaluation.js';
import type { ActionDetail, SentAction } from './parties.js';

/** How many components are searched for the words on a button. */
const LABEL_REACH = 20;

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

/** The words on a component: its accessible name, or else the texts inside it. */
function labelOf({ surface, scope, componentId, host }: Evaluation): string | undefined {
  const evaluation = new Evaluation(surface, scope, 'binding', componentId, host);
  const words: string[] = [];
  const ids = [componentId];
  try {
    for (let i = 0; i < ids.length && i < LABEL_REACH; i++) {
      const component = surface.entries.get(ids[i]!)?.component;
      if (!component) continue;
      const name = own(resolve(component.accessibility, evaluation), 'label');
      words.push(toText(name || resolve(component.fields.text ?? component.fields.label, evaluation)));
      if (!name) for (const link of component.links) if (!link.path) ids.push(...link.ids.slice(0, LABEL_REACH));
    }
  } catch {
    // A text that fails, or is still waiting for its value, is not on the screen either.
  }
  return words.filter(Boolean).join(' ') || undefined;
}

/** An action for its turn, which is shown and stored, and so holds no secret. */
function describe(event: AgentEvent, detail: ActionDetail, evaluation: Evaluation, sending: Sending): SentAction {
  const { surface, hasReadSecret } = evaluation;
  const action = clone(detail);
  try {
    if (hasReadSecret) action.context = evaluation.withoutSecrets(() => detailOf(event, evaluation)).context;
  } catch {
    action.context = {};
  }
  const message = versioned(surface.dialect, actionBody(surface.dialect, action));
  const hasSecret = hasReadSecret || (!!surface.settings.sendDataModel && surface.model.secrets.any);
  return { surface, sending, action, message, hasSecret, label: labelOf(evaluation) };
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
      if (!sending)
        return void calls.askForResponse(event, evaluation, announce).catch((error) => report(error, false));
      // A listener may change the surface, so what the turn tells of it is read first.
      const sent = describe(event, detail, evaluation, sending);
      const message = announce();
      if (!message || agent.channel?.act(message, sent) || events.isHeard(to)) return;
      const problem = `The action ${quote(detail.name)} went nowhere. Set "action-url" or "transport", or listen for "a2ui-action".`;
      surface.reportOnce(new Fault('NO_WAY_BACK', problem), 'warning', to);
    },
  );
}
