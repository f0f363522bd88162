import type { TransportFactory } from '../transport.js';
import { connect } from './session.js';
import { listTools, Tools } from './tools.js';

/** An MCP server at `src`, whose tools and resources return A2UI. */
export const mcp: TransportFactory = (link) => {
  const { ask, close } = connect(link);
  const tools = new Tools(link, ask, () => listTools((method, params) => ask(method, params, link)));
  return {
    open: () => tools.start(),
    async send({ messages, metadata, text }, turn) {
      await tools.send(messages, metadata, turn);
      if (text !== undefined) await tools.prompt(text, metadata, turn);
    },
    close,
  };
};
