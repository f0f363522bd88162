import type { TransportFactory } from '../transport.js';
import { connect } from './session.js';
import { listTools, Tools } from './tools.js';

/** An MCP server at `src`, whose tools and resources return A2UI. */
export const mcp: TransportFactory = (link) => {
  const ask = connect(link);
  const tools = new Tools(link, ask, () => listTools(ask));
  return {
    open: () => tools.start(),
    async send(turn) {
      await tools.send(turn);
      if (turn.text !== undefined) await tools.prompt(turn.text, turn.metadata);
    },
  };
};
