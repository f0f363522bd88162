import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, t } from '../../dist/lib/src/index.js';
import { speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

const { create, update, write, bind, call } = speak('v0.9');
const value = bind('/v');

/** The props of `component` while `/v` holds `v`, and the messages of the diagnostics. */
function shown(component, v, options) {
  const session = new Session(options).receive(create(), write('/', { v }), update({ ...component, id: 'root' }));
  const props = session.show('root')?.props;
  return { props, faults: session.faults, messages: session.diagnostics.map(({ message }) => message) };
}

const custom = (type, raw, v) =>
  shown({ component: 'Probe', value: raw }, v, {
    catalogs: [basicCatalog.extend({ components: [{ name: 'Probe', props: { value: type } }] })],
  });

const field = (component, props) => ({ component, label: '', value, ...props });
const result = (name, args) => text('root', call(name, { value, ...args }));
const options = ['a', 'b'].map((label) => ({ label, value: label }));
const slider = field('Slider', { max: 2000 });
const picker = field('ChoicePicker', { options });

describe('a bound value in another form', () => {
  for (const [component, v, expected] of [
    [result('formatCurrency', { currency: 'USD' }), '1,234.50', '$1,234.50'],
    [result('formatNumber'), '12345678901234567891', '12,345,678,901,234,567,891'],
    [result('formatDate', { format: 'MMM d' }), '04/23/2031', 'Apr 23'],
    [result('numeric', { min: 1000 }), '1 234,5', 'true'],
    [result('numeric', { min: 0 }), 'twelve', 'false'],
    [result('not'), 'No', 'true'],
    [slider, '1.234,5', 1234.5],
    [slider, ' ', undefined],
    [field('CheckBox'), 'yes', true],
    [field('CheckBox'), null, false],
    [picker, 'b', ['b']],
    [picker, [''], ['']],
  ]) {
    test(`is read: ${JSON.stringify(v)} for ${component.text?.call ?? component.component}`, () => {
      const { props, messages } = shown(component, v);
      assert.deepEqual([props.text ?? props.value, messages], [expected, []]);
    });
  }

  for (const [component, v] of [
    [result('formatCurrency', { currency: 'USD' }), '1,234'],
    [result('formatDate', { format: 'd' }), 1772409600],
    [result('pluralize', { other: 'cats' }), 'some'],
    [result('not'), 'maybe'],
    [field('TextField', { variant: 'number' }), '$5'],
    [field('CheckBox'), ['yes']],
    [field('DateTimeInput'), '03/04/2031'],
    [field('DateTimeInput', { enableDate: true }), '13:15'],
    [field('DateTimeInput', { enableTime: true }), '2031-04-23'],
    [field('DateTimeInput', { value: '', min: value }), 'today'],
    [slider, 'lots'],
    [slider, 2001],
    [picker, ['c']],
    [picker, ['a', 'b']],
    [{ component: 'Icon', name: value }, 'unicorn'],
  ]) {
    test(`is named in a warning: ${JSON.stringify(v)} for ${component.text?.call ?? component.component}`, () => {
      const { faults, messages } = shown(component, v);
      assert.match(faults.join(), /^warning \w+$/);
      for (const part of ['"/v"', JSON.stringify(v)]) assert.ok(messages[0].includes(part), messages[0]);
    });
  }

  test('is named if it lies between the steps of a Slider, but not for rounding', () => {
    const stepped = (v) => shown(field('Slider', { max: 1, steps: 10 }), v).messages.filter((one) => /holds/.test(one));
    assert.deepEqual([stepped(0.3).length, stepped(0.35).length], [0, 1]);
  });

  test('is named by its own path inside an array or an object', () => {
    const rows = t.array(t.object({ size: t.number(), tone: t.enum('good', 'bad').default('good') })).dynamic();
    const { props, messages } = custom(rows, value, [{ size: '2,5', tone: 'BAD' }, { size: 'XL', tone: 'ugly' }, 7]);
    assert.deepEqual(props.value[0], { size: 2.5, tone: 'bad' });
    assert.deepEqual(
      messages.map((message) => /"\/v.* holds [^,]+/.exec(message)[0]),
      ['"/v/1/size" holds "XL"', '"/v/1/tone" holds "ugly"', '"/v/2" holds 7'],
    );
  });

  test('is not named if it is a secret', () => {
    const checks = [{ condition: call('not', { value }), message: '' }];
    const session = new Session().receive(create(), update({ id: 'root', ...field('TextField', { checks }) }));
    session.type(['v'], 'hunter2', { secret: true }).show('root');
    assert.doesNotMatch(JSON.stringify(session.diagnostics), /hunter2/);
  });
});

test('a literal that a field cannot show gives a warning, also at strict', () => {
  const { props, messages } = shown(field('Slider', { max: 5, value: 9 }), null, { validation: 'strict' });
  assert.equal(props.value, 9);
  assert.deepEqual(messages, ['Component "root": A value is 9, which is outside the range from 0 to 5.']);
});

test('a refused URL in a bound list costs only that URL', () => {
  const photos = t.array(t.object({ title: t.string(), url: t.url('image') })).dynamic();
  const good = { title: 'Good', url: 'https://example.com/a.png' };
  const { props, faults } = custom(photos, value, [{ title: 'Bad', url: 'javascript:1' }, good]);
  assert.deepEqual([props.value, faults], [[{ title: 'Bad', url: '' }, good], ['error UNSAFE_URL']]);
});

test('a literal row with a "path" or a "call" among its keys is data', () => {
  const rows = [
    { path: '/checkout', hits: 5 },
    { call: 'Ann', minutes: 3 },
  ];
  for (const item of [t.any(), t.any().dynamic()]) {
    const { props, faults } = custom(t.array(item), [...rows, value, { hits: value }], 7);
    assert.deepEqual([props.value, faults], [[...rows, 7, { hits: 7 }], []]);
  }
  const page = t.object({ path: t.string(), hits: t.number() }).dynamic();
  assert.deepEqual(custom(page, rows[0]).props.value, rows[0]);
});

test('pluralize reads "count" as "value", except at strict', () => {
  const cats = text('root', call('pluralize', { count: value, one: 'cat', other: 'cats' }));
  for (const validation of ['lenient', 'standard']) {
    const { props, faults } = shown(cats, 1, { validation });
    assert.deepEqual([props.text, faults], ['cat', ['warning VALIDATION_FAILED']]);
  }
  assert.equal(shown(cats, 1, { validation: 'strict' }).props, undefined);
});

test('a call inside a format string names the path of what it cannot read, and takes "count" too', () => {
  const format = (value) => text('root', call('formatString', { value }));
  assert.match(shown(format('${formatNumber(value: ${/v})}'), 'lots').messages.join(), /"\/v" holds "lots"/);
  assert.equal(shown(format("${pluralize(count: ${/v}, one: 'cat', other: 'cats')}"), 1).props.text, 'cat');
});
