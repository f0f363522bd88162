import type { Compiler } from '../catalog/compiler.js';
import { compileCall } from '../catalog/expression.js';
import type { Operation, Outcome } from '../protocol/common/dialect.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { adopt } from '../shared/json.js';
import { Evaluation } from '../surface/evaluation.js';
import { Surface } from '../surface/surface.js';
import type { Application } from './apply.js';

/** What a call runs on when it names no surface of its own agent and dialect. */
function standIn({ state, dialect, sender, order }: Application, named: Surface | undefined): Surface {
  const surface = new Surface(state, '', dialect, sender.agent, order);
  if (named) surface.model.write([], named.model.withoutSecrets());
  return surface;
}

/** Runs a function for the agent, and answers exactly once. Its arguments see the data of the surface that it `named`. */
export function answerCall(
  { raw, reply }: NonNullable<Operation['call']>,
  application: Application,
  named: Surface | undefined,
  compiler: Compiler,
): void {
  const { state, dialect, surfaceId, sender } = application;
  const { agent } = sender;
  const fits = named?.agent === agent && named.dialect.name === dialect.name;
  const surface = fits ? named : standIn(application, named);
  const { events, settings } = state;
  const answer = (outcome: Outcome) => {
    const body = reply(outcome);
    if (!body) return;
    const detail = events.announce(body, surface);
    if (detail) void agent.channel?.call(detail);
  };
  const refuse = (error: unknown) => {
    const { code, message } = toFault(error, 'EXECUTION_ERROR');
    const fault = new Fault(code === 'EXECUTION_ERROR' ? code : 'INVALID_FUNCTION_CALL', message);
    events.report(fault, { agent });
    answer({ error: { code: fault.code, message } });
  };

  compiler.forAgent = true;
  try {
    if (!named && surfaceId !== undefined) {
      throw new Fault('INVALID_FUNCTION_CALL', `The surface ${quote(surfaceId)} does not exist.`);
    }
    // A call that names no catalog is sought in each.
    const name = (raw as { call?: string }).call ?? '';
    compiler.catalog =
      surface.catalog ?? settings.catalogs.findLast((one) => one.functions.has(name)) ?? settings.defaultCatalog;
    const call = compiler.at('callFunction', () => compileCall(raw, compiler));
    const evaluation = new Evaluation(surface, surface.scope, 'agent');
    const run = () => adopt(call(evaluation), settings.limits) ?? null;
    evaluation.complete(run, refuse, (value) => {
      if (surface.status === 'deleted') refuse(new Error('The surface was deleted during the call.'));
      else answer({ value });
    });
  } catch (error) {
    refuse(error);
  }
}
