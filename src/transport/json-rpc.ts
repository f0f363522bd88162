import { failure, type WireFault } from '../shared/failure.js';
import { quote } from '../shared/fault.js';
import { at, isObject, type JsonObject, own } from '../shared/json.js';
import { httpFailure } from '../stream/errors.js';
import { parseJson, place } from './request.js';

/** The peer answered with an error, so the request did arrive. */
export interface Refusal extends WireFault {
  rpcCode?: unknown;
}

export const METHOD_NOT_FOUND = -32601;

export const refusalOf = (error: unknown): Partial<Refusal> => error ?? {};

/** The `result` of a response. Throws its `error`. */
export function resultOf(response: unknown, method: string): JsonObject {
  const error = own(response, 'error');
  const result = own(response, 'result');
  if (error == null && isObject(result)) return result;
  if (error == null) throw failure(`The answer to ${method} is not a JSON-RPC result: ${quote(response)}.`);
  const rpcCode = own(error, 'code') ?? 'none';
  const message = `The agent refused ${method}: ${quote(own(error, 'message') ?? error)} (code ${quote(rpcCode)}).`;
  throw Object.assign(failure(message, 'agent'), { rpcCode });
}

/** Throws for an HTTP error, with the JSON-RPC error that its body often holds. */
export async function assertOk(url: string, response: Response): Promise<void> {
  if (response.ok) return;
  const fault = await httpFailure(place(url), response);
  throw Object.assign(fault, { rpcCode: at(fault.body, 'error', 'code') });
}

/** The JSON-RPC message in a server-sent event. Empty events keep a stream alive or give it a first id. */
export const messageIn = (url: string, data: string): unknown => (data.trim() ? parseJson(url, data) : undefined);
