import { isObject, type JsonObject } from '../../json.js';
import { at, listOf, textOf } from '../shapes.js';
import { templateOf } from './results.js';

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
