import { messageKeysOf } from '../protocol/envelope.js';

/** The messages of `text`, if it is nothing but one message or one array of them, in correct JSON. */
function parse(text: string): unknown[] | undefined {
  // Blanks that no line break ends may be the start of prose.
  if (/^\s*\n$/.test(text)) return [];
  try {
    const messages = [JSON.parse(text)].flat();
    return messages.every((message) => messageKeysOf(message)[0] && !('messages' in message)) ? messages : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Reads text for as long as it is clean JSON or JSONL, as most servers send it, and returns the rest. The framer would
 * give the same messages, but it is a download, and slower.
 */
export function readClean(text: string, maxSize: number, take: (message: unknown) => void): string {
  let at = 0;
  while (at < text.length) {
    let end = text.indexOf('\n', at) + 1 || text.length;
    let messages = end - at <= maxSize && parse(text.slice(at, end));
    // It may be pretty-printed.
    if (!messages && end < text.length) messages = (end = text.length) - at <= maxSize && parse(text.slice(at));
    if (!messages) break;
    for (const message of messages) take(message);
    at = end;
  }
  return text.slice(at);
}
