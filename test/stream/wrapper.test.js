import assert from 'node:assert/strict';
import { test } from 'node:test';
import { validate } from '../../dist/lib/src/index.js';

const message = { version: 'v0.9', deleteSurface: { surfaceId: 's' } };

test('a message that also has "messages" is reported, and not taken for a wrapper', () => {
  for (const input of [
    { ...message, messages: [] },
    { messages: [], ...message },
  ]) {
    for (const form of [input, JSON.stringify(input)]) {
      assert.deepEqual(
        validate(form).map(({ severity }) => severity),
        ['error'],
      );
    }
  }
});
