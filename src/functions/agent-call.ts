import type { Compiler } from '../catalog/compiler.js';
import { Fault, quote, toFault } from '../fault.js';
import { adopt } from '../json.js';
import type { Operation, Outcome } from '../protocol/dialect.js';
import type { Application } from '../state/apply.js';
import { Evaluation } from '../state/evaluation.js';
import { Surface } from '../state/surface.js';
import { compileCall } from './compile.js';

/** What a call runs on when it names no surface of its own peer and dialect. */
function standIn({ context, dialect, arrival }: Application, named: Surface | undefined): Surface {
  const surface = new Surface(context, '', dialect, arrival.peer);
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
  const { context, dialect, envelope, arrival } = application;
  const { peer } = arrival;
  const fits = named?.peer === peer && named.dialect.version === dialect.version;
  const surface = fits ? named : standIn(application, named);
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
    if (!named && envelope.surfaceId !== undefined)
      throw new Fault('', `The surface ${quote(envelope.surfaceId)} does not exist.`);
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
