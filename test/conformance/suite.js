import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsShared, readJson, shared } from '../support/protocol/official.js';
import { differences } from './differences.js';

/** Asserts that `actual` has all that `expected` lists. */
export function assertSubset(actual, expected, place = '') {
  if (typeof expected !== 'object' || !expected) return assert.equal(actual, expected, `${place}: ${actual}`);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, `${place}: ${JSON.stringify(actual)}`);
  for (const key in expected) assertSubset(actual?.[key], expected[key], `${place}/${key}`);
}

/** Runs each case of a file. One that is listed in `differences` must fail, so that the list stays true. */
export function suite(file, run) {
  test(file, needsShared, async (context) => {
    const cases = readJson(shared('spec/conformance', file));
    for (const one of cases) {
      const reason = differences[one.name];
      await context.test(reason ? `${one.name} differs: ${reason}` : one.name, (inner) =>
        reason ? assert.rejects(async () => run(one, inner), assert.AssertionError) : run(one, inner),
      );
    }
    context.diagnostic(`${cases.length} cases, ${cases.filter(({ name }) => name in differences).length} differ`);
  });
}
