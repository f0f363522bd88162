import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, Catalog, t } from '../../dist/lib/src/index.js';
import { speak } from '../support/protocol/messages.js';
import { mutate } from '../support/protocol/mutate.js';
import { editions, examples, needsShared, oracle, schemaCases } from '../support/protocol/official.js';
import { seeded } from '../support/protocol/random.js';
import { Session } from '../support/protocol/session.js';

const MUTATIONS = +(process.env.MUTATIONS ?? 6000);

/** The official `testing_catalog.json`. Its functions are open to the agent, so that only their form is judged. */
const stub = { returns: 'void', allowedCallers: 'rendererOrAgent', run() {} };
const testing = new Catalog({
  id: 'basic',
  components: [basicCatalog.components.get('Text'), { name: 'TestComponent', props: { value: t.any() } }],
  functions: [
    { ...stub, name: 'openUrl', args: { url: t.url('open') } },
    ...['pingServer', 'pingAgent'].map((name) => ({ ...stub, name, args: {} })),
  ],
});

/** The errors that `strict` gives for one message, with its surface there unless the message creates it. */
function judge(version, message, catalogs) {
  const session = new Session({ validation: 'strict', catalogs });
  const { surfaceId } = message.updateComponents ?? message.updateDataModel ?? message.deleteSurface ?? {};
  if (version !== 'v0.8' && typeof surfaceId === 'string') session.receive(speak(version).create({ surfaceId }));
  return session.receive(message).errors;
}

/** The rules by which we refuse a message that the schema lets pass, or report a fault in it. */
const RULES = {
  'an unsafe URL or path': ({ code }) => /^UNSAFE_(URL|PATH)$/.test(code),
  'an unknown catalog id, or none on a component and its surface': ({ code }) => code === 'CATALOG_NOT_FOUND',
  'an unknown function, where the schema does not look': ({ message }) => /The function .* is unknown/.test(message),
  'a malformed call, where the schema does not look': ({ path }, message) =>
    path?.includes('/args/value') && /"@?call":"required","args":\{"value":.*"@index"/.test(JSON.stringify(message)),
  'a cycle is cut and reported': ({ code }) => code === 'INTEGRITY_ERROR',
  'a format string that cannot be evaluated': ({ code }) => code === 'EXPRESSION_ERROR',
  'a write through a value that is no container': ({ code }) => code === 'DATA_ERROR',
  'a message has one key': ({ message }) => /one message key|not an A2UI message/.test(message),
  'a v0.8 component has one type, as its schema says in prose': ({ message }) => /exactly one type/.test(message),
};
const isRuled = (error, message) => Object.values(RULES).some((rule) => rule(error, message));

/** Keys that only the release candidate has. With one, a `v1.0` message is no longer the draft's to judge. */
const CANDIDATE = /"(@(path|call|checks|accessibility|metadata)|userMessage|metadata|live|hidden|svgPath)":/;
const isCandidate = ({ createSurface, ...rest }) =>
  CANDIDATE.test(JSON.stringify([createSurface, rest])) ||
  JSON.stringify([createSurface?.components, rest]).includes('"catalogId":');

/** Splits the components of a message into messages of their own, which Ajv can judge quickly. */
function pieces(message) {
  const key = ['updateComponents', 'surfaceUpdate'].find((key) => message[key]);
  return (
    message[key]?.components.map((one) => ({ ...message, [key]: { ...message[key], components: [one] } })) ?? [message]
  );
}

for (const version of Object.keys(editions)) {
  describe(`strict, in ${version}`, needsShared, () => {
    if (editions[version].cases) {
      test('gives the official verdict on each schema case', (context) => {
        const cases = schemaCases(version);
        const wrong = cases.flatMap(({ description, valid, data, catalog }) => {
          // These name no catalog, and leave it to the harness to supply theirs.
          if (catalog && data.createSurface) data.createSurface.catalogId ??= 'basic';
          const errors = judge(version, data, catalog && [testing]);
          return valid === !errors.length ? [] : { description, valid, errors };
        });
        assert.deepEqual(wrong, []);
        assert.ok(cases.length > 50);
        context.diagnostic(`${cases.length} cases`);
      });
    }

    test('gives the official verdict on mutated examples', (context) => {
      const isValid = oracle(version, 'toRenderer');
      const valid = schemaCases(version).flatMap(({ valid, data, catalog }) => (valid && !catalog ? data : []));
      const corpus = [...examples(version, ['basic']).flatMap(({ messages }) => messages), ...valid].flatMap(pieces);
      // One of each outline, or most mutations would be of a plain Text.
      const outline = (message) => JSON.stringify(message, (key, value) => (typeof value === 'object' ? value : 0));
      const seeds = [...new Map(corpus.map((message) => [outline(message), message])).values()];
      const random = seeded(1);
      const counts = { accepted: 0, refused: 0, 'refused by a rule': 0 };
      const wrong = [];
      for (let i = 0; i < MUTATIONS; i++) {
        const message = mutate(random.pick(seeds), random, random.pick(seeds));
        if (version === 'v1.0' && isCandidate(message)) continue;
        const [error] = judge(version, message);
        if (isValid(message) === !error) counts[error ? 'refused' : 'accepted']++;
        else if (error && isRuled(error, message)) counts['refused by a rule']++;
        else wrong.push(`${JSON.stringify(message)} ${error?.message ?? 'was accepted'}`);
      }
      assert.deepEqual(wrong.slice(0, 5), []);
      assert.ok(Math.min(counts.accepted, counts.refused) > MUTATIONS / 20);
      context.diagnostic(JSON.stringify(counts));
    });
  });
}
