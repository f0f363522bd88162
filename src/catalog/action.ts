import { isObject, type JsonObject, mapValues } from '../shared/json.js';
import type { Path } from '../shared/pointer.js';
import type { Compiler } from './compiler.js';
import { combine, compileCall, compileValue, type Dynamic, nest, requireDynamic } from './expression.js';

export interface AgentEvent {
  readonly name: string;
  readonly context: unknown;
  readonly userMessage: unknown;
  readonly wantResponse: boolean;
  readonly responsePath: Path | undefined;
}

export interface Action {
  /** As the agent wrote it, to tell a resend from a redefinition. */
  readonly raw: unknown;
  /** The paths that it reads, to keep their values as of a press. */
  readonly paths: readonly Path[];
  /** Those whose values reach the agent, and are not only tested or counted. */
  readonly carried: readonly Path[];
  readonly event?: AgentEvent;
  readonly call?: Dynamic;
}

interface RawEvent {
  name: string;
  context?: JsonObject;
  userMessage?: unknown;
  wantResponse?: boolean;
  responsePath?: string;
}

/** Registers an action with the component being read, and returns the key under which `act` finds it. */
export function compileAction(raw: unknown, compiler: Compiler): string {
  const { event, functionCall } = compiler.syntax.shapes.action(raw, compiler) as {
    event?: RawEvent;
    functionCall?: unknown;
  };
  if (!event === !functionCall) {
    throw compiler.fault('must have exactly one of "event": {"name": …} and "functionCall".');
  }
  const reads = { paths: [], carried: [] };
  compiler.reads = reads;
  const action: Action = nest(compiler, () =>
    event
      ? { raw, ...reads, event: compiler.at('event', () => compileEvent(event, compiler)) }
      : { raw, ...reads, call: compiler.at('functionCall', () => compileCall(functionCall, compiler)) },
  );
  compiler.reads = undefined;
  const key = compiler.place.join('/');
  (compiler.actions ??= new Map()).set(key, action);
  return key;
}

function compileEvent(event: RawEvent, compiler: Compiler): AgentEvent {
  const { name, context = {}, userMessage, wantResponse, responsePath } = event;
  try {
    compiler.policy.action(name);
  } catch (error) {
    // The component stays, because the rest of it is sound; the action is refused again if it is triggered.
    if (compiler.strict) throw error;
    compiler.note(error);
  }
  return {
    name,
    context: compiler.at('context', () =>
      combine(mapValues(context, (raw, key) => compiler.at(key, () => compileValue(raw, compiler)))),
    ),
    userMessage: isObject(userMessage)
      ? compiler.at('userMessage', () => requireDynamic(userMessage, compiler))
      : userMessage,
    wantResponse: wantResponse === true,
    responsePath: typeof responsePath === 'string' ? compiler.syntax.path(responsePath) : undefined,
  };
}
