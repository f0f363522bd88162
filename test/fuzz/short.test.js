import { test } from 'node:test';
import { seeded } from '../support/protocol/random.js';
import { targets } from './targets.js';

for (const [name, target] of Object.entries(targets)) {
  test(`fuzzed ${name}`, async () => {
    for (let seed = 0; seed < 1000; seed++) {
      try {
        await target(seeded(seed));
      } catch (cause) {
        throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
      }
    }
  });
}
