import type { Compiler } from '../catalog/compiler.js';
import { compileCall } from '../catalog/dynamic.js';
import { Fault, toFault } from '../fault.js';
import { adopt } from '../json.js';
import type { Operation, Outcome } from '../protocol/dialect.js';
import { Evaluation } from './evaluation.js';
import type { Surface } from './surface.js';

/**
 * Runs a function for the agent, and answers exactly once. `surface` gives the data that its arguments see, and
 * `missing` says that the surface which the call named is not there.
 */
export function answerCall(
  { raw, reply }: NonNullable<Operation['call']>,
  surface: Surface,
  compiler: Compiler,
  missing?: Fault,
): void {
  const { context, peer } = surface;
  const { outlet, settings } = context;
  const answer = (outcome: Outcome) => {
    const body = reply(outcome);
    if (!body) return;
    const detail = outlet.announce(body, surface);
    void peer.outbox?.send(detail, 'call');
  };
  const refuse = (error: unknown) => {
    const { code, message } = toFault(error, 'EXECUTION_ERROR');
    const fault = new Fault(code === 'EXECUTION_ERROR' ? code : 'INVALID_FUNCTION_CALL', message);
    outlet.report(fault, { peer });
    answer({ error: { code: fault.code, message } });
  };

  compiler.forAgent = true;
  try {
    if (missing) throw missing;
    // The draft's calls name no catalog, so the function is sought in each.
    const name = (raw as { call?: string }).call ?? '';
    compiler.catalog =
      surface.catalog ?? settings.catalogs.findLast((one) => one.functions.has(name)) ?? settings.defaultCatalog;
    const call = compiler.at('callFunction', () => compileCall(raw, compiler));
    const evaluation = new Evaluation(surface, surface.scope, 'agent');
    evaluation.complete(
      () => adopt(call(evaluation), settings.limits) ?? null,
      (value) =>
        surface.status === 'deleted'
          ? refuse(new Error('The surface was deleted during the call.'))
          : answer({ value }),
      refuse,
    );
  } catch (error) {
    refuse(error);
  }
}
