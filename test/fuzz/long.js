// Fuzzes the current build, and prints the seed of each failure.
//
//   npm run fuzz -- [seconds = 120] [first seed = random]
import { seeded } from '../support/protocol/random.js';
import { targets } from './targets.js';

const SLOW = 1000;
const MAX_FAILURES = 5;
const [seconds = 120, first = Math.floor(Math.random() * 1e9)] = process.argv.slice(2).map(Number);
const share = (seconds * 1000) / Object.keys(targets).length;

for (const [name, target] of Object.entries(targets)) {
  let [runs, failures] = [0, 0];
  for (const end = Date.now() + share; Date.now() < end && failures < MAX_FAILURES; runs++) {
    const start = Date.now();
    try {
      await target(seeded(first + runs));
      if (Date.now() - start > SLOW) throw new Error(`It took over ${SLOW} ms.`);
    } catch (error) {
      console.log(`${name}, seed ${first + runs}: ${error.message}`);
      failures++;
      process.exitCode = 1;
    }
    // The stores' timers must run, or they would keep every store alive.
    if (runs % 200 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  console.log(`${name}: ${runs} runs from seed ${first}, ${failures} failed`);
}
