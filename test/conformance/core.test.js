import assert from 'node:assert/strict';
import { basicCatalog, Catalog, t } from '../../dist/lib/src/index.js';
import { toPointer, parsePath } from '../../dist/lib/src/shared/pointer.js';
import { button, speak, text } from '../support/protocol/messages.js';
import { Session, settled } from '../support/protocol/session.js';
import { fromSchema, loose } from './catalogs.js';
import { assertSubset, suite } from './suite.js';

const { create, update } = speak('v1.0');
const CODES = { IntegrityError: /^SURFACE_/, CatalogError: /^CATALOG_NOT_FOUND$/ };

function start({ catalog, catalogs, strictMode, args }) {
  const own = catalogs ?? [catalog?.catalogSchema ?? catalog].filter((one) => one?.catalogId);
  return new Session({
    validation: strictMode || own.length ? 'strict' : 'standard',
    catalogs: own.length ? own.map((one) => fromSchema(one, args?.includeInlineCatalogs)) : loose,
  });
}

/** Respells the components that the cases write in a form that no version has. */
function flatten(component) {
  const { id, items, template, text: value } = component;
  if (component.component === 'TextField') return { label: '', ...component, text: undefined, value };
  if (component.component !== 'Collection') return component;
  const { components = [], ...row } = { id: 'row', ...template };
  return [{ id, component: 'List', children: { componentId: row.id, path: items } }, row, ...components];
}

function describeSurface(session, id) {
  const surface = session.surface(id);
  if (!surface) return { exists: false };
  const components = [...surface.entries.values()].map(({ raw, component: { id, definition, fields } }) => ({
    ...fields,
    ...raw,
    id,
    component: definition.name,
  }));
  const validationResult = {};
  for (const component of components) {
    const { failures, children } = session.show(component.id, surface);
    components[component.id] = component;
    validationResult[component.id] = { valid: !failures.length, ...failures[0] };
    // The cases name a template's instances by their position.
    for (const [i, row] of component.component === 'List' ? children.entries() : []) {
      for (const { id, props } of [row, ...row.children]) components[`${id}_${i}`] = props;
    }
  }
  const { theme, sendDataModel = false } = surface.settings;
  return { exists: true, theme, sendDataModel, dataModel: session.data(id), components, validationResult };
}

function assertOutcome(session, { expect, expectError, strictMode }) {
  // `strictMode` judges a finished payload, so what a stream's end would warn of counts too.
  if (strictMode) for (const id of session.store.surfaceIds) session.surface(id).settle();
  const [fault] = strictMode ? session.diagnostics : session.errors;
  const refusesAll = Object.values(expect?.surfaces ?? {}).some(({ exists }) => exists === false);
  assert.equal(!!fault, !!expectError || refusesAll, fault?.message);
  if (expectError?.category in CODES) assert.match(fault.code, CODES[expectError.category]);
  for (const [id, expected] of Object.entries(expect?.surfaces ?? {})) {
    const actual = describeSurface(session, id);
    assertSubset(actual, expected);
    if (expected.dataModel) assert.deepEqual(actual.dataModel, expected.dataModel);
  }
}

const actions = {
  process_messages: (one) => assertOutcome(start(one).receive(one.messages), one),

  validate(one) {
    const session = start(one);
    for (const step of one.steps) {
      const messages = structuredClone(step.payload ?? step.messages);
      for (const { createSurface: made } of messages)
        if (made?.components) made.components = made.components.flatMap(flatten);
      // Each step is judged by itself, though several create the same surface.
      if (messages[0].createSurface?.surfaceId === 's1') session.store.reset();
      session.diagnostics.length = 0;
      session.receive(messages).render();
      assertOutcome(session, step === one.steps.at(-1) ? { ...one, ...step } : step);
    }
  },

  get_renderer_data_model(one) {
    const session = start(one).receive(one.messages, {});
    assert.deepEqual(session.outgoing[0].metadata.a2uiClientDataModel ?? null, one.expect);
  },

  get_renderer_capabilities(one) {
    // We refer to the common types by their full address, and the cases by file name.
    const json = JSON.stringify(start(one).store.capabilities).replaceAll('https://a2ui.org/specification/v0_9/', '');
    assertSubset(JSON.parse(json), one.expect);
  },

  resolve_path({ args: { path, contextPath }, expect }) {
    const { scope, model } = new Session().receive(create()).surface();
    const inner = contextPath ? scope.open(model.root.row(contextPath.slice(1))) : scope;
    const parsed = parsePath(path);
    assert.equal(toPointer([...inner.origin(parsed).keys, ...parsed.keys]), expect);
  },

  select_catalog({ args: { surface, components = {}, functionCall }, expectSelected, expectError }) {
    // Each catalog's entries show that catalog's id.
    const catalogs = surface.supportedCatalogIds.map((id) =>
      basicCatalog.extend({
        id,
        components: [{ name: 'LineChart', props: { data: t.string(), text: t.string().default(id) } }],
        functions: [{ name: 'add', args: { a: t.number(), b: t.number() }, returns: 'string', run: () => id }],
      }),
    );
    const list = Object.entries(components).map(([id, component]) => ({ id, ...component }));
    if (!list.length) list.push(text('call', functionCall ?? ''));
    const session = new Session({ catalogs }).receive(create({ catalogId: surface.defaultCatalogId }), update(...list));
    assertOutcome(session, { expectError });
    if (expectSelected) assert.equal(session.show(list.at(-1).id).props.text, expectSelected);
  },

  async handle_rpc({ args: { message, functionMetadata, outboundCall, inboundResponse }, expect }) {
    const { call: name, catalogId, args } = (message?.callRendererFunction ?? outboundCall).callFunction;
    const { value, error, functionCallId } = expect.response?.rendererFunctionResponse ?? {};
    const types = Object.fromEntries(Object.keys(args).map((key) => [key, t.any()]));
    const definition = {
      name,
      args: types,
      returns: 'any',
      ...functionMetadata?.[name],
      run: message && (() => value),
    };
    const session = new Session({ catalogs: [basicCatalog, new Catalog({ id: catalogId, functions: [definition] })] });
    if (message) {
      const outcome = error ? { error: { code: error.code } } : { value };
      return assertSubset(session.receive(message).sent, [
        { version: 'v1.0', rendererFunctionResponse: { functionCallId, ...outcome } },
      ]);
    }
    const event = { name: 'go', context: { result: outboundCall.callFunction } };
    session.receive(create(), update(button('root', { event }))).press('root');
    const { callFunction, functionCallId: ours } = session.sent[0].callAgentFunction;
    assert.deepEqual(callFunction, outboundCall.callFunction);
    inboundResponse.agentFunctionResponse.functionCallId = ours;
    await settled(session.receive(inboundResponse));
    assert.deepEqual(session.sent[1].action.context.result, expect.result);
  },
};

const files =
  'composition_constraints data_deletion data_model_pointers index_function message_processor multi_catalog ' +
  'rpc_functions validation_result validator';
for (const name of files.split(' ')) suite(`core/${name}.json`, (one) => actions[one.action](one));
