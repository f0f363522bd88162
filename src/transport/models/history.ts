/** A model keeps nothing between requests, so each request tells it the latest turns, as many as fit. */
import { objectsIn, textOf } from '../../shared/json.js';
import type { Item } from '../../stream/items.js';

/** About 8,000 tokens. With the system prompt and an answer, that fits a context of 16,000. */
export const HISTORY_SIZE = 32_000;

/** What was said to a model in one turn, and what it wrote, without its reasoning. */
export interface Exchange {
  readonly turnId: string;
  readonly user: string;
  assistant: string;
}

const OPENING = '<a2ui-json>\n';
const CLOSING = '\n</a2ui-json>';

/** Adds to a model's text what was read of it, with its messages framed as the system prompt asks. */
export function transcribe(exchange: Exchange, items: readonly Item[]): void {
  for (const item of items) {
    if (item.type === 'prose') exchange.assistant += item.text;
    const text = item.type === 'message' || item.type === 'broken' ? item.source?.text : undefined;
    if (!text) continue;
    const { assistant } = exchange;
    const before = assistant.endsWith(CLOSING) ? `${assistant.slice(0, -CLOSING.length)}\n` : assistant + OPENING;
    exchange.assistant = before + text + CLOSING;
  }
}

/** The latest turns, whole, that have at most `size` characters together. */
export function latest(history: readonly Exchange[], size: number): readonly Exchange[] {
  let room = size;
  return history.slice(
    history.findLastIndex(({ user, assistant }) => (room -= user.length + assistant.length) < 0) + 1,
  );
}

export const restored = (saved: unknown): readonly Exchange[] =>
  objectsIn(saved).map(({ turnId, user, assistant }) => ({
    turnId: textOf(turnId),
    user: textOf(user),
    assistant: textOf(assistant),
  }));
