import { run } from 'node:test';
import { spec } from 'node:test/reporters';

/** Runs `files` with node:test, and adds their results to `tally`. */
export async function runNodeSuites(files, tally) {
  const count =
    (outcome) =>
    ({ name, skip, todo, details }) => {
      if (skip || todo) tally.skipped.push(typeof skip === 'string' ? `${name} (${skip})` : name);
      // A suite counts only for a failure of its own, such as in a hook.
      else if (details.type !== 'suite' || (details.error && details.error.failureType !== 'subtestsFailed'))
        tally[outcome].push(name);
    };
  const events = run({ files, concurrency: 2, timeout: 30 * 60_000 })
    .on('test:pass', count('passed'))
    .on('test:fail', count('failed'));
  for await (const text of events.compose(new spec())) process.stdout.write(text);
}
