import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { validate } from '../../dist/lib/src/index.js';
import { button, column, jsonl, speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

const LEVELS = ['strict', 'standard', 'lenient'];
const SPEC = 'https://a2ui.org/specification/';
const FAILED = 'VALIDATION_FAILED';
const image = (url) => ({ id: 'a', component: 'Image', url });
const allowAction = (name) => name !== 'wipe';

for (const version of ['v0.9', 'v0.9.1', 'v1.0', '1.0']) {
  const { create, update, write, remove, bind, call, at } = speak(version);
  const opening = [
    create(version === 'v1.0' ? { surfaceProperties: {} } : {}),
    update(column('root', 'a', 'b'), text('a', 'old')),
  ];

  /** Gives `input` to a surface that shows `a`, and checks that a later message still applies. */
  function run(validation, input) {
    const session = new Session({ validation, allowAction }).receive(opening, input);
    session.receive(create({ surfaceId: 'later' }));
    assert.ok(session.surface('later'));
    assert.equal(session.sent.length, session.errors.length, 'the agent hears of each error, and of no warning');
    for (const message of session.sent) assert.equal(message.version, version);
    return session;
  }
  const shown = (session) => session.show('root').children.map(({ props }) => props.text);

  for (const level of LEVELS) {
    const strict = level === 'strict';
    const lenient = level === 'lenient';

    describe(`${version} at ${level}`, () => {
      const refusals = {
        'two message keys': [{ ...update(text('a')), ...remove() }, FAILED],
        'an update before createSurface': [
          speak(version).message('updateDataModel', { surfaceId: 'x', value: 1 }),
          'SURFACE_NOT_FOUND',
        ],
        'a second createSurface': [create(), 'SURFACE_EXISTS'],
        'a script URL': [update(image(' Java\nScript:alert(1)')), 'UNSAFE_URL'],
        'a data URL that is no image': [update(image('data:text/html,x')), 'UNSAFE_URL'],
        'a script URL to open': [
          update(button('a', { functionCall: call('openUrl', { url: 'javascript:1' }) })),
          'UNSAFE_URL',
        ],
        'a write through a prototype': [write('/__proto__/x', 1), 'UNSAFE_PATH'],
        'a binding through a prototype': [update(text('a', bind('/constructor/name'))), 'UNSAFE_PATH'],
        'an unknown function in a format string': [
          update(text('a', call('formatString', { value: '${shout(a: 1)}' }))),
          FAILED,
        ],
        'a malformed action': [update(button('a', { name: 'go' })), FAILED],
        ...(version !== '1.0' && { 'an unknown function': [update(text('a', call('shout', {}))), FAILED] }),
      };
      for (const [name, [input, code]] of Object.entries(refusals)) {
        test(`refuses ${name}`, () => {
          const session = run(level, input);
          assert.deepEqual(session.faults, [`error ${code}`]);
          assert.deepEqual(shown(session), ['old']);
          assert.deepEqual(session.data(), {});
        });
      }

      test('refuses v0.8 in a newer surface', () => {
        const session = new Session({ validation: level });
        session.receive(opening, { dataModelUpdate: { surfaceId: 's', contents: [{ key: 'a', valueNumber: 1 }] } });
        assert.deepEqual([session.faults, session.data()], [['error VERSION_MISMATCH'], {}]);
        assert.equal(session.sent[0].version, version);
      });

      test('refuses an update after deleteSurface, and asks for no resend', () => {
        const session = run(level, [remove(), write('/a', 1)]);
        assert.deepEqual([session.faults, session.surface()], [['error SURFACE_DELETED'], undefined]);
      });

      test('refuses an action that the page does not allow', () => {
        const session = run(level, update(button('b', { event: { name: 'wipe' } })));
        assert.deepEqual(session.faults, ['error ACTION_REFUSED']);
        if (!strict) session.press('b');
        assert.ok(session.sent.every(({ action }) => !action));
      });

      const { updateComponents } = update(text('a', 'new'));
      const envelopes = {
        'a missing version': [{ updateComponents }, /"version" is missing/],
        'a misspelt version': [{ version: `V${version}`, updateComponents }, /"version" is "V/],
        'a version inside the payload': [
          { updateComponents: { ...updateComponents, version } },
          /beside "updateComponents"/,
        ],
        'an extra top-level field': [{ version, updateComponents, note: 1 }, /"note"/],
      };
      for (const [name, [input, cause]] of Object.entries(envelopes)) {
        test(`${lenient ? 'repairs' : 'refuses'} ${name}`, () => {
          const session = run(level, input);
          assert.deepEqual(session.faults, [`${lenient ? 'warning' : 'error'} ${FAILED}`]);
          assert.match(session.diagnostics[0].message, cause);
          assert.deepEqual(shown(session), [lenient ? 'new' : 'old']);
        });
      }

      test(`${lenient ? 'replaces' : 'refuses'} an unknown catalog, naming it and the known ones`, () => {
        const session = run(level, create({ surfaceId: 'x', catalogId: 'invented' }));
        assert.deepEqual(session.faults, [`${lenient ? 'warning' : 'error'} CATALOG_NOT_FOUND`]);
        assert.match(session.diagnostics[0].message, /"invented".*basic\/catalog\.json/);
        assert.equal(!!session.surface('x'), lenient);
      });

      const broken = {
        'an unknown type': { id: 'a', component: 'Txet', text: 'x' },
        'no type': { id: 'a', text: 'x' },
        'a required prop missing': { id: 'a', component: 'Row' },
        'a required prop of the wrong type': text('a', ['x']),
      };
      for (const [name, component] of Object.entries(broken)) {
        test(`refuses ${strict ? 'the message' : 'only the component'} for ${name}`, () => {
          const session = run(level, update(component, text('b')));
          assert.deepEqual(shown(session), strict ? ['old'] : ['old', 'b']);
          assert.deepEqual(session.faults, [`error ${FAILED}`]);
          assert.match(session.errors[0].message, /^Component "a"/);
          assert.match(session.errors[0].path, /^\/components\/0\//);
        });
      }

      const row = (props) => ({ id: 'a', component: 'Row', children: [], ...props });
      const field = (props) => ({ id: 'a', component: 'TextField', label: 'L', ...props });
      const bare = { ...call('required', { value: bind('/x') }), message: 'Needed' };
      const repairs = {
        'an unknown prop': [text('a', 'x', { styles: {} }), ({ props }) => props, { text: 'x', variant: 'body' }],
        'an older prop name': [row({ distribution: 'end' }), ({ props }) => props.justify, 'end'],
        'text on a TextField': [field({ text: 'typed' }), ({ props }) => props.value, 'typed'],
        'a CSS enum value': [row({ justify: 'space-between' }), ({ props }) => props.justify, 'spaceBetween'],
        'a synonym': [row({ align: 'trailing' }), ({ props }) => props.align, 'end'],
        'an invented enum value': [text('a', 'x', { variant: 'huge' }), ({ props }) => props.variant, 'body'],
        'an unknown icon': [{ id: 'a', component: 'Icon', name: 'map-pin' }, ({ props }) => props.name, ''],
        'child for children': [{ id: 'a', component: 'Row', child: 'b' }, ({ children }) => children[0].id, 'b'],
        'children for child': [{ id: 'a', component: 'Card', children: ['b'] }, ({ children }) => children[0].id, 'b'],
        'a check without condition': [
          field({ value: '', [`${at}checks`]: [bare] }),
          ({ failures }) => failures[0].message,
          'Needed',
        ],
      };
      for (const [name, [component, read, expected]] of Object.entries(repairs)) {
        test(`${strict ? 'refuses the message for' : 'repairs'} ${name}`, () => {
          const session = run(level, update(component, text('b')));
          assert.deepEqual(session.faults, [`${strict ? 'error' : 'warning'} ${FAILED}`]);
          if (strict) assert.deepEqual(shown(session), ['old']);
          else assert.deepEqual(read(session.show('a')), expected);
        });
      }

      const value = 'https://a.example/ it’s “so”,] /* no */';
      const json = JSON.stringify(update(text('a', value)));
      const loose = {
        'a trailing comma': json.replace(/\]\}\}$/, ',],},}'),
        comments: json.replace('{', '{ // one\n /* "two" */'),
        'curly quotes': json.replace('"surfaceId":"s"', '“surfaceId”:“s”'),
      };
      for (const [name, input] of Object.entries(loose)) {
        test(`${strict ? 'refuses' : 'repairs, outside strings,'} ${name}`, () => {
          const session = run(level, input);
          assert.deepEqual(session.faults, [`${strict ? 'error' : 'warning'} ${FAILED}`]);
          assert.deepEqual(shown(session), [strict ? 'old' : value]);
        });
      }

      test('accepts prose, fences, tags, a BOM, CRLF and arrays', () => {
        const pretty = JSON.stringify([update(text('b'))], null, 2);
        const input = `\uFEFFHi.\n\n\`\`\`json\n${pretty}\n\`\`\`\n<a2ui-json>${json}</a2ui-json>`.replaceAll(
          '\n',
          '\r\n',
        );
        const session = run(level, input);
        assert.deepEqual([session.faults, shown(session), session.prose.trim()], [[], [value, 'b'], 'Hi.']);
      });

      test('warns of deleting an unknown surface, a missing root and missing children', () => {
        const faults = (...messages) =>
          validate(jsonl(messages), { validation: level }).map(({ severity, code }) => `${severity} ${code}`);
        assert.deepEqual(faults(remove()), ['warning SURFACE_NOT_FOUND']);
        assert.deepEqual(faults(create(), update(text('a'))), ['warning MISSING_ROOT']);
        assert.deepEqual(faults(...opening), ['warning MISSING_CHILDREN']);
      });
    });
  }
}

test('every spelling of the basic catalog id is known', () => {
  const ids = [
    ...['v0_9', 'v0_9_1', 'v0_10', 'v1_0'].map((folder) => `${folder}/catalogs/basic/catalog.json`),
    ...['basic_catalog', 'standard_catalog', 'standard_catalog_definition', 'catalogs/minimal/catalog'].map(
      (name) => `v0_9/${name}.json`,
    ),
    ...['v0_8', 'v0_8/json'].map((folder) => `${folder}/standard_catalog_definition.json`),
  ];
  const { create, update } = speak('v0.9');
  for (const catalogId of ['basic', ...ids.map((id) => SPEC + id)]) {
    assert.deepEqual(validate([create({ catalogId }), update(text('root'))], { validation: 'strict' }), [], catalogId);
  }
});

test('input that is no message is an error, and never throws', () => {
  const circular = {};
  circular.createSurface = circular;
  for (const input of [null, undefined, 5, true, {}, [[]], text('root'), circular, { createSurface: 1n }, () => {}]) {
    assert.deepEqual(
      validate(input).map(({ severity }) => severity),
      ['error'],
    );
  }
});
