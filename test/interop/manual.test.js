import { test } from 'node:test';
import { assertRepairs, examples } from '../support/manual.js';

test('the Python agent in docs/writing-an-agent.md has its model repair an answer', (t) =>
  assertRepairs(t, 'python3', '-c', ...examples('docs/writing-an-agent.md', 'python')));
