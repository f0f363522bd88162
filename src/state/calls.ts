import { Fault, quote } from '../fault.js';
import type { JsonObject } from '../json.js';
import type { Outcome } from '../protocol/dialect.js';
import type { MessageDetail } from './peer.js';
import type { Surface } from './surface.js';

interface OpenCall {
  readonly surface: Surface;
  settle(outcome: Outcome): void;
}

const failed = (code: string, message: string): Outcome => ({ error: { code, message } });

/** The questions that we have put to agents. Each ends: by its answer, a failed send, a time-out or its surface's end. */
export class Calls {
  readonly #open = new Map<string, OpenCall>();
  /** Tells our ids from those of an earlier page that an agent may still answer. */
  readonly #prefix = Math.random().toString(36).slice(2, 10);
  #count = 0;

  /** `announce` gets a fresh id, and gives the message that asks. */
  ask(surface: Surface, what: string, announce: (id: string) => MessageDetail): Promise<unknown> {
    const id = `${this.#prefix}-${++this.#count}`;
    const { timeout } = surface.context.settings.limits;
    return new Promise((resolve, reject) => {
      const settle = (outcome: Outcome) => {
        this.#open.delete(id);
        clearTimeout(timer);
        if ('error' in outcome) {
          const { code, message } = outcome.error;
          reject(
            new Fault(code === 'CANCELLED' ? code : 'EXPRESSION_ERROR', `${quote(what)} failed (${code}): ${message}`),
          );
        } else resolve(outcome.value);
      };
      const timer = setTimeout(
        settle,
        timeout,
        failed('TIMEOUT', `no answer came within the limit "timeout", ${timeout} ms.`),
      );
      this.#open.set(id, { surface, settle });
      const detail = announce(id);
      void surface.peer.outbox
        ?.send(detail, 'call')
        ?.then((sent) => sent || settle(failed('CANCELLED', 'it could not be sent.')));
    });
  }

  /** Returns `false` if no such question is open, or if `site` is not the agent that was asked. */
  answer(id: string, outcome: Outcome, site: string | undefined): boolean {
    const call = this.#open.get(id);
    if (!call?.surface.accepts(site)) return false;
    call.settle(outcome);
    return true;
  }

  cancel(surface: Surface): void {
    for (const call of this.#open.values()) {
      if (call.surface === surface) call.settle(failed('CANCELLED', 'its surface was deleted.'));
    }
  }

  /** Has the agent run a function that the renderer lacks. */
  callAgent(surface: Surface, name: string, catalogId: string | undefined, args: JsonObject): Promise<unknown> {
    const { dialect, id: surfaceId } = surface;
    const callFunction = { [dialect.callKey ?? 'call']: name, args, ...(catalogId !== undefined && { catalogId }) };
    return this.ask(surface, name, (functionCallId) =>
      surface.context.outlet.announce({ callAgentFunction: { surfaceId, functionCallId, callFunction } }, surface),
    );
  }
}
