/** The protocol in words. A rule is left out where no catalog has what it speaks of. */
import { type Catalog, type FunctionDefinition, holdsChildren } from '../catalog/catalog.js';
import type { Vocabulary } from '../protocol/vocabulary.js';

type Rule = string | false;

/** What the catalogs have between them. */
function inventoryOf(catalogs: readonly Catalog[]) {
  const components = catalogs.flatMap((catalog) => [...catalog.components.values()]);
  const functions = catalogs.flatMap((catalog) => [...catalog.functions.values()]);
  const traits = components.flatMap(({ props }) => Object.values(props).map((type) => type.traits));
  const basic = new Set([...components, ...functions].filter((entry) => entry.basic).map(({ name }) => name));
  // A label spells out nested types too.
  const hasType = (label: RegExp) => traits.some((type) => label.test(type.label));
  return {
    functions,
    has: (...names: string[]) => names.every((name) => basic.has(name)),
    children: components.some(({ props }) => Object.values(props).some(holdsChildren)),
    templates: hasType(/componentId/),
    actions: hasType(/\baction\b/),
    urls: hasType(/\bURL\b/),
    inputs: traits.some(({ twoWay }) => twoWay),
    checks: components.some(({ checks }) => checks),
  };
}

function section(title: string, ...rules: Rule[]): string {
  const lines = rules.filter(Boolean).map((rule) => `- ${rule}`);
  return lines.length ? [`# ${title}`, ...lines].join('\n') : '';
}

/** Calls between the agent and the renderer, for catalogs that have functions meant for them. */
function rpcRules(functions: readonly FunctionDefinition[], { rpc, agentFunctions, callKey }: Vocabulary): Rule[] {
  const isOpen =
    rpc && functions.some(({ run, allowedCallers = 'rendererOnly' }) => run && allowedCallers !== 'rendererOnly');
  const remote = functions.filter(({ run, inline }) => !run && !inline).map(({ name }) => name);
  const call = agentFunctions
    ? `send callRendererFunction(functionCallId, callFunction: {"${callKey}": name, "catalogId": id, "args": {…}})`
    : 'send a message whose keys are version, functionCallId, wantResponse (true) and callFunction (a call)';
  return [
    isOpen && `To run a function whose callers include the agent, ${call}. Its result comes as a user message.`,
    remote.length > 0 &&
      `You run ${remote.join(', ')} yourself: answer each callAgentFunction with agentFunctionResponse(functionCallId, value).`,
  ];
}

export function rulesFor(catalogs: readonly Catalog[], vocabulary: Vocabulary): string {
  const { version, pathKey, callKey, checksKey, deletesWithNull } = vocabulary;
  const { has, functions, children, templates, actions, urls, inputs, checks } = inventoryOf(catalogs);
  return [
    'You can show the user an interactive UI by writing A2UI messages. Do so when it serves better than words. ' +
      'Write prose as usual, and put the messages, as one JSON array, between an opening and a closing <a2ui-json> tag. ' +
      'Write strict JSON there: double quotes, no comments, no trailing commas, \\n for a line break, no code fence.',
    section(
      'Messages',
      `A message has "version": "${version}" and exactly one of the keys below, which holds the arguments.`,
      'createSurface(surfaceId, catalogId) comes first, once. Give each new UI a new surfaceId. Copy catalogId from a catalog below.',
      `updateDataModel(surfaceId, path, value) replaces the data at a JSON Pointer; it never merges. "/" is all of it. ${
        deletesWithNull ? 'A null value deletes.' : 'Leave value out to delete.'
      }`,
      'updateComponents(surfaceId, components) adds components, and replaces whole those of the same id.',
      'deleteSurface(surfaceId) removes the UI.',
      'To change a UI from an earlier turn, send only the updates, without createSurface.',
    ),
    section(
      'Components',
      'Each has a unique "id", its type in "component", and its props beside them. Nothing shows without the id "root": send it first.',
      children && 'The list is flat. A parent names its children by id, never inline. Define every id that you name.',
      "Use only the catalog's components, props and values, spelt exactly. There is no styling, CSS or HTML. ? marks what is optional.",
      has('Card', 'Column') && 'A Card has one child: put several in a Column.',
      has('Button', 'Text') && "A Button's label is its child, a Text.",
      has('Row', 'Column') && 'A child of a Row or Column may have a numeric "weight", its share of the space.',
      urls && 'Use only http(s) URLs that you were given. Never invent one.',
    ),
    section(
      'Data',
      `A prop marked ~ takes a literal${
        functions.length ? `, a call {"${callKey}": name, "args": {…}} with named arguments,` : ''
      } or a binding {"${pathKey}": "/a/b"}. Send the data for every path that you bind.`,
      has('formatString') &&
        'Only formatString fills in ${…}; anywhere else it shows as written. It has no arithmetic or operators.',
      templates &&
        'To repeat a component for each item of an array, set children to {"componentId": id, "path": "/items"}. ' +
          `In that component and below it, "name" is the item's field, but "/name" starts at the top of the data.`,
      inputs && "Bind each input's value. The user's edits are written there at once, and you are not told.",
      has('ChoicePicker') && "A ChoicePicker's value is an array, even for one choice.",
      has('DateTimeInput') && 'Give a DateTimeInput enableDate, enableTime or both.',
      checks &&
        `"${checksKey}" is a list of {"condition": call or binding, "message": text}. A false condition shows its message and stops the component's action.`,
    ),
    section(
      'Replies',
      actions &&
        'The action {"event": {"name": …, "context": {key: value or binding}}} is sent to you. Bind in its context every value that you need: you get no others.',
      actions && functions.length > 0 && 'The action {"functionCall": call} runs in the page, and you are not told.',
      actions &&
        'An event comes as a user message: JSON whose "action" has name, surfaceId and context. Answer with updates, a new surface or prose.',
      'A user message with JSON that has "error" comes from the renderer, which refused something. Its message says why. Resend only that part, corrected, with no apology.',
      ...rpcRules(functions, vocabulary),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
