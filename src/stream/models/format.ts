import type { JsonObject } from '../../shared/json.js';

/** What one event of a model's answer adds to it. Reasoning is never a part of this. */
export interface Step {
  text?: string;
  /** Words with which the model declines. */
  refusal?: string;
  /** The name of a tool that the model calls. */
  tool?: string;
  /** The answer ends here: as it should, at the limit on tokens, declined, or for another reason. */
  end?: 'done' | 'length' | 'refusal' | 'error';
  /** The API's own word for a bad end. */
  cause?: string;
}

/** Reads an event of one API, or its whole answer. `undefined` means that it is another API's, or says nothing. */
export type Format = (event: JsonObject) => Step | undefined;
