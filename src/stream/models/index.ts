import { failure, saying } from '../../shared/failure.js';
import { quote } from '../../shared/fault.js';
import type { JsonObject } from '../../shared/json.js';
import { aiSdk } from './ai-sdk.js';
import { anthropic } from './anthropic.js';
import type { Step } from './format.js';
import { gemini } from './gemini.js';
import { chatCompletions, responses } from './openai.js';
import { indexInEvent } from './text-places.js';

const FORMATS = [chatCompletions, responses, anthropic, gemini, aiSdk];
const LONGEST_REFUSAL = 1000;

/** Follows a model's answer through the events of any of the APIs, and knows whether it ended well. */
export class ModelAnswer {
  static readonly indexInEvent = indexInEvent;

  /** The last event ended it. */
  hasEnded = false;
  hasText = false;
  /** It has begun, and has not ended. */
  #isUnfinished = false;
  #last: Step = {};
  #refusal = '';
  #tool = '';

  /** Returns the text that `event` adds. */
  read(event: JsonObject): string {
    const step = FORMATS.reduce<Step | undefined>((found, format) => found ?? format(event), undefined);
    this.hasEnded = !!step?.end;
    if (!step) return '';
    const { text = '', refusal = '', tool = '' } = step;
    // An empty choice may come after the end, with the usage or a filter's findings.
    this.#isUnfinished = !step.end && (this.#isUnfinished || !this.#last.end || !!(text || tool));
    if (step.end) this.#last = step;
    this.hasText ||= !!text.trim();
    this.#refusal = (this.#refusal + refusal).slice(0, LONGEST_REFUSAL);
    this.#tool ||= tool;
    return text;
  }

  /** The stream has its end marker, which some servers send in place of a reason for the end. */
  close(): void {
    this.#isUnfinished = false;
  }

  /** Throws the reason why the answer is no good. Unless it `isLast`, another may follow a call to a tool. */
  check(isLast = true): void {
    const { end, cause = '' } = this.#last;
    if (end === 'refusal' || this.#refusal) {
      throw failure(`The model refused to answer${saying(this.#refusal || cause)}`, 'refusal');
    }
    if (end === 'length') throw failure(`The model's answer was cut off at its length limit${saying(cause)}`, 'length');
    if (end === 'error') throw failure(`The model failed${saying(cause)}`, 'agent');
    if (this.#isUnfinished) throw failure("The stream was cut before the end of the model's answer.", 'cut');
    if (isLast && this.#tool && !this.hasText) {
      throw failure(`The model answered only with a call to the tool ${quote(this.#tool)}.`, 'tool-call');
    }
  }
}
