import { isObject, type JsonObject, own } from '../../json.js';
import { toBytes } from '../body.js';
import { textOf } from '../shapes.js';

/** Names come from the agent, so what is not plain ASCII goes in the encoding that MCP defines for headers. */
const encode = (value: string): string =>
  /^[!-~]([ -~]*[!-~])?$/.test(value) && !value.startsWith('=?base64?') ? value : `=?base64?${btoa(toBytes(value))}?=`;

/** The arguments that a tool's schema marks with `x-mcp-header`. */
function mirrored(schema: unknown, value: unknown): [string, string][] {
  const name = textOf(own(schema, 'x-mcp-header'));
  if (value == null) return [];
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && !isObject(value)) return [[`Mcp-Param-${name}`, encode(String(value))]];
  const properties = own(schema, 'properties');
  return Object.entries(isObject(properties) ? properties : {}).flatMap(([key, inner]) =>
    mirrored(inner, own(value, key)),
  );
}

/** Since 2026-07-28, a request repeats in its headers what a gateway routes on. `tool` is the one being called. */
export function routingHeaders(method: string, params: JsonObject, tool?: JsonObject): Record<string, string> {
  const name = params.name ?? params.uri;
  return {
    'Mcp-Method': method,
    ...(typeof name === 'string' && { 'Mcp-Name': encode(name) }),
    ...Object.fromEntries(mirrored(tool?.inputSchema, params.arguments)),
  };
}
