import type { AgentEvent } from '../catalog/action.js';
import type { Outcome } from '../protocol/common/dialect.js';
import { callBody } from '../protocol/outgoing.js';
import { Fault, quote } from '../shared/fault.js';
import type { JsonObject } from '../shared/json.js';
import { startTimer } from '../shared/time.js';
import type { Evaluation } from './evaluation.js';
import type { MessageDetail } from './parties.js';
import type { Surface } from './surface.js';

interface OpenCall {
  readonly surface: Surface;
  settle(outcome: Outcome): void;
}

const failed = (code: string, message: string): Outcome => ({ error: { code, message } });

/** The questions that we have put to agents. Each ends: by its answer, a failed send, a time-out or its surface's end. */
export class PendingCalls {
  readonly #open = new Map<string, OpenCall>();
  /** Tells our ids from those of an earlier page that an agent may still answer. */
  readonly #prefix = Math.random().toString(36).slice(2, 10);
  /** The number of the question whose answer was last written at each response path. */
  readonly #written = new WeakMap<Surface, Map<string, number>>();
  #count = 0;

  /** `announce` gets a fresh id, and gives the message that asks. */
  #ask(surface: Surface, what: string, announce: (id: string) => MessageDetail | undefined): Promise<unknown> {
    const id = `${this.#prefix}-${++this.#count}`;
    const { timeout } = surface.state.settings.limits;
    return new Promise((resolve, reject) => {
      const settle = (outcome: Outcome) => {
        this.#open.delete(id);
        cancelTimer();
        if ('error' in outcome) {
          const { code, message } = outcome.error;
          reject(
            new Fault(code === 'CANCELLED' ? code : 'EXPRESSION_ERROR', `${quote(what)} failed (${code}): ${message}`),
          );
        } else resolve(outcome.value);
      };
      const cancelTimer = startTimer(timeout, () =>
        settle(failed('TIMEOUT', `no answer came within the limit "timeout", ${timeout} ms.`)),
      );
      this.#open.set(id, { surface, settle });
      const detail = announce(id);
      const sent = detail && surface.agent.channel?.call(detail);
      void sent?.then((worked) => worked || settle(failed('CANCELLED', 'it could not be sent.')));
    });
  }

  /** Returns `false` if no such question is open, or if `origin` is not the agent that was asked. */
  answer(id: string, outcome: Outcome, origin: string | undefined): boolean {
    const call = this.#open.get(id);
    if (!call?.surface.accepts(origin)) return false;
    call.settle(outcome);
    return true;
  }

  cancel(surface: Surface): void {
    for (const call of this.#open.values()) {
      if (call.surface === surface) call.settle(failed('CANCELLED', 'its surface was deleted.'));
    }
  }

  /** An answer that arrives after that of a later question is dropped, as when a type-ahead's replies cross. */
  async askForResponse(
    { name, responsePath }: AgentEvent,
    { surface, scope }: Evaluation,
    announce: (id: string) => MessageDetail | undefined,
  ): Promise<void> {
    const number = this.#count + 1;
    scope.hold();
    try {
      const value = await this.#ask(surface, name, announce);
      if (!responsePath) return;
      const origin = scope.origin(responsePath);
      const key = JSON.stringify([origin.id, responsePath.keys]);
      const written = this.#written.get(surface) ?? new Map<string, number>();
      if (!origin.attached || number < (written.get(key) ?? 0)) return;
      this.#written.set(surface, written.set(key, number));
      surface.model.write(scope.absolute(responsePath), value);
    } finally {
      scope.release();
    }
  }

  /** Has the agent run a function that the renderer lacks. */
  callAgent(surface: Surface, name: string, catalogId: string | undefined, args: JsonObject): Promise<unknown> {
    const { dialect, id: surfaceId } = surface;
    return this.#ask(surface, name, (functionCallId) =>
      surface.state.events.announce(
        callBody(dialect, { name, args, catalogId }, { surfaceId, functionCallId }),
        surface,
      ),
    );
  }
}
