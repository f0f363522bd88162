import { type JsonObject, objectsIn, textOf } from '../../shared/json.js';
import { uuid } from '../shapes.js';

/** The conversation so far. An AG-UI agent keeps none, so the client rebuilds it from events and sends it each run. */
export class History {
  #messages = new Map<string, JsonObject>();
  /** The tool calls whose arguments may still be arriving. */
  readonly #calls = new Map<string, { call: JsonObject; target: { name: unknown; arguments: string } }>();

  get messages(): JsonObject[] {
    return [...this.#messages.values()];
  }

  get size(): number {
    return this.#messages.size;
  }

  /** The message with this id, which is added if it is new. */
  open(id: string, role: string): JsonObject {
    const message = this.#messages.get(id) ?? { id, role };
    this.#messages.set(id, message);
    return message;
  }

  has(id: string): boolean {
    return this.#messages.has(id);
  }

  remove(id: string): void {
    this.#messages.delete(id);
  }

  /** Takes the agent's own account. Activities are for the screen and never go back. */
  replace(messages: JsonObject[]): void {
    const kept = messages.filter(({ role }) => role !== 'activity');
    this.#messages = new Map(kept.map((message) => [textOf(message.id), message]));
    this.#calls.clear();
  }

  addText(id: string, role: string, delta: string): JsonObject {
    const message = this.open(id, role);
    message.content = textOf(message.content) + delta;
    return message;
  }

  addToCall(id: string, { toolCallName, parentMessageId, delta }: JsonObject): void {
    let entry = this.#calls.get(id);
    if (!entry) {
      if (toolCallName === undefined) return;
      const target = { name: toolCallName, arguments: '' };
      entry = { call: { id, type: 'function', function: target }, target };
      this.#calls.set(id, entry);
      const parent = this.open(textOf(parentMessageId) || id, 'assistant');
      parent.toolCalls = [...objectsIn(parent.toolCalls), entry.call];
    }
    entry.target.arguments += textOf(delta);
  }

  addResult({ messageId, toolCallId, content }: JsonObject): void {
    this.#calls.delete(textOf(toolCallId));
    Object.assign(this.open(textOf(messageId) || uuid(), 'tool'), { toolCallId, content });
  }

  /** Keeps a provider's sealed reasoning, which it needs back with the message or call that it belongs to. */
  seal({ subtype, entityId, encryptedValue }: JsonObject): void {
    const id = textOf(entityId);
    const entity = subtype === 'tool-call' ? this.#calls.get(id)?.call : this.#messages.get(id);
    if (entity) entity.encryptedValue = encryptedValue;
  }

  /** Model APIs refuse a history in which a call has no result, and that is what a cut run leaves. */
  dropOpenCalls(): void {
    const results = new Set(this.messages.map(({ toolCallId }) => toolCallId));
    for (const [id, message] of this.#messages) {
      if (!message.toolCalls) continue;
      const answered = objectsIn(message.toolCalls).filter((call) => results.has(call.id));
      message.toolCalls = answered.length ? answered : undefined;
      if (!answered.length && !message.content) this.#messages.delete(id);
    }
    this.#calls.clear();
  }
}
