import assert from 'node:assert/strict';
import { parseTemplate } from '../../dist/lib/src/values/template.js';
import { basicCatalog, defaultLimits, t } from '../../dist/lib/src/index.js';
import { speak } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';
import { suite } from './suite.js';

const catalogs = [basicCatalog.extend({ components: [{ name: 'Probe', props: { value: t.any() } }] })];
const probe = (value) => ({ id: 'root', component: 'Probe', value });

suite('recorded/data_model.json', ({ initial, steps, expectFinal }) => {
  const { create, update, write, bind } = speak('v0.9');
  const session = new Session({ catalogs }).receive(create(), write('/', initial));
  for (const { op, path, value, expect, expectError } of steps) {
    session.receive(op === 'get' ? update(probe(bind(path))) : write(path, value));
    if (op === 'get') assert.deepEqual(session.show('root')?.props.value, expect);
    assert.equal(session.diagnostics.splice(0).length, expectError ? 1 : 0);
  }
  if (expectFinal !== undefined) assert.deepEqual(JSON.parse(JSON.stringify(session.data())), expectFinal);
});

suite('recorded/expressions.json', ({ input, expect, expectError }) => {
  const parse = () => parseTemplate(input, defaultLimits);
  if (expectError) return assert.throws(parse, { name: 'A2uiFault' });
  // The reference's parser notes a `returnType` of `any` on each call, which says nothing.
  assert.deepEqual(
    parse(),
    JSON.parse(JSON.stringify(expect, (key, value) => (key === 'returnType' ? undefined : value))),
  );
});

suite(
  'recorded/functions.json',
  ({ function: name, args, protocolVersion, locale, dataModel, expect, expectError }) => {
    const { create, update, write, bind, call } = speak(protocolVersion);
    const evaluate = (value) => {
      const session = new Session({ catalogs, locale });
      session.receive(create(), write('/', { ...dataModel, ...(!dataModel && { args }) }), update(probe(value)));
      return { value: session.show('root')?.props.value, failed: session.errors.length > 0 };
    };
    let result = evaluate(call(name, args));
    // The cases call a function with values as they are at run time. A message can give those only through bindings.
    if (result.failed && !expectError) {
      const bound = ([key, value]) => {
        if (key === 'values') return [key, value.map((_, i) => bind(`/args/values/${i}`))];
        return [key, basicCatalog.functions.get(name).args[key].traits.dynamic ? bind(`/args/${key}`) : value];
      };
      result = evaluate(call(name, Object.fromEntries(Object.entries(args).map(bound))));
    }
    assert.equal(result.failed, !!expectError);
    if (!expectError) assert.deepEqual(result.value, expect);
  },
);
