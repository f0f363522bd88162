import { quote } from '../../shared/fault.js';
import { isObject, type JsonObject } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import { METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { failure } from '../request.js';
import { actionOf, at, listOf, objectsIn, textOf } from '../shapes.js';
import type { Link, Turn } from '../transport.js';
import { Results, templateOf } from './results.js';
import type { Ask } from './rpc-client.js';

const FREE_TEXT = /^(prompt|text|query|q|message|input|question|request)$/i;

const requiredOf = (tool: unknown): unknown[] => listOf(at(tool, 'inputSchema', 'required'));

/** The argument of a tool that can hold the person's words, if the tool needs no other. */
export function wordsArgument(tool: unknown): string | undefined {
  const properties = at(tool, 'inputSchema', 'properties');
  const required = requiredOf(tool);
  const names = Object.keys(isObject(properties) ? properties : {}).filter(
    (name) =>
      at(properties, name, 'type') === 'string' &&
      !at(properties, name, 'enum') &&
      required.every((other) => other === name),
  );
  return names.find((name) => required.length > 0 || FREE_TEXT.test(name));
}

/**
 * MCP has no notion of a prompt, so the words go to a tool, if one stands out. A guess must not do harm: a tool that
 * is marked destructive never qualifies, nor one whose argument may be a name or a path, unless it only shows things.
 */
export function choosePromptTool(tools: JsonObject[], actionTools: readonly string[] = []): JsonObject | undefined {
  const offered = tools.filter(({ name }) => !/^a2ui_(action|error|message)$/.test(textOf(name)));
  const others = offered.filter(({ name }) => !actionTools.includes(textOf(name)));
  const safe = (others.length ? others : offered).filter((tool) => at(tool, 'annotations', 'destructiveHint') !== true);
  const callable = safe.filter((tool) => !requiredOf(tool).length || wordsArgument(tool));
  const onlyShows = (tool: JsonObject): boolean =>
    !!templateOf(tool) || at(tool, 'annotations', 'readOnlyHint') === true;
  const ranks = [
    callable.filter((tool) => FREE_TEXT.test(wordsArgument(tool) ?? '')),
    callable.filter(templateOf),
    callable.filter(onlyShows),
    safe.length === 1 ? callable.filter((tool) => !requiredOf(tool).length) : [],
  ];
  const best = ranks.find((rank) => rank.length);
  return best?.length === 1 ? best[0] : undefined;
}

/** Ends a list whose cursor never does. */
const MOST_PAGES = 100;

export async function listTools(ask: Ask): Promise<JsonObject[]> {
  let tools: JsonObject[] = [];
  let cursor: unknown;
  for (let page = 0; page < MOST_PAGES; page++) {
    // A server that has only resources does not know the method.
    const result = await ask('tools/list', cursor ? { cursor } : {}).catch((error: unknown): JsonObject => {
      if (refusalOf(error).rpcCode === METHOD_NOT_FOUND) return {};
      throw error;
    });
    tools = tools.concat(objectsIn(result.tools));
    cursor = result.nextCursor;
    if (!cursor) return tools;
  }
  throw failure(`The server's list of tools goes on for more than ${MOST_PAGES} pages.`);
}

/** `a2uiClientCapabilities` travels as `_meta.a2ui.clientCapabilities`, and so on for each key. */
const metaOf = (metadata: JsonObject): JsonObject => ({
  a2ui: Object.fromEntries(
    Object.entries(metadata).map(([key, value]) => [key.replace(/^a2ui(.)/, (_, c: string) => c.toLowerCase()), value]),
  ),
});

/** Says a turn in tool calls. */
export class Tools {
  readonly results: Results;
  readonly #link: Link;
  readonly #ask: Ask;
  readonly #list;

  /** `list` gives the server's tools, or none if they cannot be known. */
  constructor(link: Link, ask: Ask, list: () => Promise<JsonObject[]>) {
    this.#link = link;
    this.#ask = ask;
    this.#list = once(list);
    this.results = new Results(link, ask);
  }

  /** Shows what the page asked to see first. */
  async start(): Promise<void> {
    const { resource, tool } = this.#link.options;
    await this.#list.get();
    if (resource) await this.results.showResource(resource);
    if (tool) await this.#call(tool.name, tool.arguments ?? {}, this.#link.metadata?.() ?? {});
  }

  async prompt(text: string, metadata: JsonObject): Promise<void> {
    const { promptTool, allowTools } = this.#link.options;
    const tools = await this.#list.get();
    const tool = promptTool ? await this.#find(promptTool) : choosePromptTool(tools, allowTools);
    const name = promptTool ?? textOf(tool?.name);
    if (!name) {
      const names = quote(tools.map((entry) => entry.name).join(', '));
      throw failure(`No tool clearly takes a prompt. Set transportOptions.promptTool to one of ${names}.`);
    }
    const argument = tool ? wordsArgument(tool) : 'text';
    await this.#call(name, argument ? { [argument]: text } : {}, metadata);
  }

  /** Sends each message, also those after one that fails, and then throws the first failure. */
  async send({ messages, metadata }: Turn): Promise<void> {
    const failures: unknown[] = [];
    for (const message of messages) await this.#message(message, metadata).catch((error) => failures.push(error));
    if (failures.length) throw failures[0];
  }

  async #message(message: JsonObject, metadata: JsonObject): Promise<void> {
    const action = actionOf(message);
    if (action) return this.#action(action, metadata);
    if (isObject(message.error) && (await this.#find('a2ui_error'))) {
      return this.#call('a2ui_error', message.error, metadata);
    }
    if (await this.#find('a2ui_message')) return this.#call('a2ui_message', { message }, metadata);
    // The page has already been told of an error, and this server does not ask to be.
    if (!message.error) throw failure('This server has no a2ui_message tool to take a function call or its reply.');
  }

  async #action(action: JsonObject, metadata: JsonObject): Promise<void> {
    const { allowTools, allowAction } = this.#link.options;
    const name = textOf(action.name);
    const isAllowed = allowTools ? allowTools.includes(name) : allowAction?.(name);
    const isUnlisted = !(await this.#list.get()).length;
    if ((await this.#find('a2ui_action')) || (isUnlisted && !isAllowed))
      return this.#call('a2ui_action', action, metadata);
    // The agent wrote the name, so without the page's word a button could call any tool at all.
    if (!isAllowed) throw failure(`The action ${quote(name)} names a tool that is not in transportOptions.allowTools.`);
    return this.#call(name, isObject(action.context) ? action.context : {}, metadata);
  }

  async #find(name: string): Promise<JsonObject | undefined> {
    return (await this.#list.get()).find((tool) => tool.name === name);
  }

  async #call(name: string, input: JsonObject, metadata: JsonObject): Promise<void> {
    // Servers do not pass the capabilities of the handshake on to their tools, so each call repeats them.
    const result = await this.#ask('tools/call', { name, arguments: input, _meta: metaOf(metadata) });
    await this.results.show(result, await this.#find(name));
  }
}
