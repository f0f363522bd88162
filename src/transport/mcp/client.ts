import type { JsonObject } from '../../json.js';
import { MEDIA_TYPE, OLD_MEDIA_TYPE } from '../shapes.js';

/** Makes an MCP request, over whichever wire, and gives its result. */
export type Ask = (method: string, params: JsonObject) => Promise<JsonObject>;

export const CLIENT_INFO = { name: 'a2ui-host', version: '1' };

export const CAPABILITIES = {
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [MEDIA_TYPE, OLD_MEDIA_TYPE] } },
};

/** The last revision with a handshake, which servers of both eras accept. */
export const INITIALIZE = { protocolVersion: '2025-11-25', capabilities: CAPABILITIES, clientInfo: CLIENT_INFO };
