import { failure } from '../../shared/failure.js';
import { quote } from '../../shared/fault.js';
import { at, isObject, type JsonObject, listOf, objectsIn, own, textOf } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import { METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { actionOf } from '../shapes.js';
import type { Link, TurnLink } from '../transport.js';
import { Results, templateOf } from './results.js';
import type { Ask } from './rpc-client.js';

const FREE_TEXT = /^(prompt|text|query|q|message|input|question|request)$/i;

const requiredOf = (tool: unknown): unknown[] => listOf(at(tool, 'inputSchema', 'required'));

const propertyOf = (tool: unknown, name: string): unknown => at(tool, 'inputSchema', 'properties', name);

/** Python's `str | None` is an `anyOf`, and other SDKs give a list of types. */
const takesAnyString = (schema: unknown): boolean =>
  [schema, ...listOf(own(schema, 'anyOf') ?? own(schema, 'oneOf'))].some(
    (option) => [own(option, 'type')].flat().includes('string') && !own(option, 'enum') && !own(option, 'const'),
  );

/** The tools that take any action and any error: by the names of the specification, or of its samples and their arguments. */
const takesActions = (tool: JsonObject): boolean =>
  tool.name === 'action' && !!propertyOf(tool, 'name') && !!propertyOf(tool, 'context');
const takesErrors = (tool: JsonObject): boolean =>
  tool.name === 'error' && !!propertyOf(tool, 'code') && !!propertyOf(tool, 'message');

/** Leaves out the fields that a tool would refuse. */
const fit = (fields: JsonObject, tool: JsonObject | undefined): JsonObject =>
  at(tool, 'inputSchema', 'additionalProperties') === false
    ? Object.fromEntries(Object.entries(fields).filter(([name]) => propertyOf(tool, name)))
    : fields;

/** The argument of a tool that can hold the person's words, if the tool needs no other. */
export function wordsArgument(tool: unknown): string | undefined {
  const properties = at(tool, 'inputSchema', 'properties');
  const required = requiredOf(tool);
  const names = Object.keys(isObject(properties) ? properties : {}).filter(
    (name) => takesAnyString(own(properties, name)) && required.every((other) => other === name),
  );
  return names.find((name) => required.length > 0 || FREE_TEXT.test(name));
}

/**
 * MCP has no notion of a prompt, so the words go to a tool, if one stands out. A guess must not do harm: a tool that
 * is marked destructive never qualifies, nor one whose argument may be a name or a path, unless it only shows things.
 */
export function choosePromptTool(tools: JsonObject[], actionTools: readonly string[] = []): JsonObject | undefined {
  const offered = tools.filter(
    (tool) => !/^a2ui_(action|error|message)$/.test(textOf(tool.name)) && !takesActions(tool) && !takesErrors(tool),
  );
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

export async function listTools(
  ask: (method: string, params: JsonObject) => Promise<JsonObject>,
): Promise<JsonObject[]> {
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
  #lastTurnId: string | undefined;

  /** `list` gives the server's tools, or none if they cannot be known. */
  constructor(link: Link, ask: Ask, list: () => Promise<JsonObject[]>) {
    this.#link = link;
    this.#ask = ask;
    this.#list = once(list);
    this.results = new Results(ask);
  }

  /** Shows what the page asked to see first. */
  async start(): Promise<void> {
    const link = this.#link;
    const { resource, tool } = link.options;
    await this.#list.get();
    if (resource) await this.results.showResource(resource, link);
    if (tool) await this.#call(tool.name, tool.arguments ?? {}, link.metadata(), link);
  }

  async prompt(text: string, metadata: JsonObject, turn: TurnLink): Promise<void> {
    const { promptTool, allowTools = [], actionTool = {}, errorTool = '' } = this.#link.options;
    const tools = await this.#list.get();
    const taken = [
      ...allowTools,
      errorTool,
      ...(typeof actionTool === 'string' ? [actionTool] : Object.values(actionTool)),
    ];
    const tool = promptTool ? await this.#find(promptTool) : choosePromptTool(tools, taken);
    const name = promptTool ?? textOf(tool?.name);
    if (!name) {
      const names = quote(tools.map((entry) => entry.name).join(', '));
      throw failure(`No tool clearly takes a prompt. Set transportOptions.promptTool to one of ${names}.`);
    }
    const argument = tool ? wordsArgument(tool) : 'text';
    await this.#call(name, argument ? { [argument]: text } : {}, metadata, turn);
  }

  /** Sends each message, also those after one that fails, and then throws the first failure. */
  async send(messages: JsonObject[], metadata: JsonObject, turn: TurnLink): Promise<void> {
    if (turn.turnId && turn.turnId === this.#lastTurnId) this.results.forgetTemplates();
    this.#lastTurnId = turn.turnId ?? this.#lastTurnId;
    const failures: unknown[] = [];
    for (const message of messages) {
      try {
        const call = await this.#callFor(message);
        if (call) await this.#call(...call, metadata, turn);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length) throw failures[0];
  }

  /** The tool that takes a message, and its arguments. */
  async #callFor(message: JsonObject): Promise<[name: string, input: JsonObject] | undefined> {
    const action = actionOf(message);
    if (action) return this.#callForAction(action);
    const tools = await this.#list.get();
    const named = this.#link.options.errorTool;
    const errorTool = (await this.#find(named ?? 'a2ui_error')) ?? (named ? { name: named } : tools.find(takesErrors));
    if (isObject(message.error) && errorTool) return [textOf(errorTool.name), fit(message.error, errorTool)];
    if (await this.#find('a2ui_message')) return ['a2ui_message', { message }];
    // The page has already been told of an error, and this server does not ask to be.
    if (message.error) return undefined;
    throw failure('This server has no a2ui_message tool to take a function call or its reply.');
  }

  async #callForAction(action: JsonObject): Promise<[name: string, input: JsonObject]> {
    const { allowTools, allowAction, actionTool } = this.#link.options;
    const name = textOf(action.name);
    const context = isObject(action.context) ? action.context : {};
    if (typeof actionTool === 'string') return [actionTool, fit(action, await this.#find(actionTool))];
    const mapped = textOf(own(actionTool, name));
    if (mapped) return [mapped, context];

    const tools = await this.#list.get();
    const isAllowed = allowTools ? allowTools.includes(name) : allowAction?.(name);
    const standard = await this.#find('a2ui_action');
    if (standard || (!tools.length && !isAllowed)) return ['a2ui_action', fit(action, standard)];
    const generic = tools.find(takesActions);
    if (generic && !(isAllowed && (await this.#find(name)))) return ['action', fit(action, generic)];
    // The agent wrote the name, so without the page's word a button could call any tool at all.
    if (isAllowed) return [name, context];
    throw failure(`The action ${quote(name)} names a tool that is not in transportOptions.allowTools or actionTool.`);
  }

  async #find(name: string): Promise<JsonObject | undefined> {
    return (await this.#list.get()).find((tool) => tool.name === name);
  }

  async #call(name: string, input: JsonObject, metadata: JsonObject, link: Link): Promise<void> {
    // Most servers do not pass the capabilities of the handshake on to their tools, so each call repeats them.
    const result = await this.#ask('tools/call', { name, arguments: input, _meta: metaOf(metadata) }, link);
    await this.results.show(result, await this.#find(name), link);
  }
}
