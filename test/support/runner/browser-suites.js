import { relative } from 'node:path';
import { startTestRunner } from '@web/test-runner';

const testsOf = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsOf)] : []);

/** Runs `files` with @web/test-runner, and adds their results to `tally`. */
export async function runBrowserSuites(files, tally) {
  const { default: config } = await import('../../../web-test-runner.config.js');
  const runner = await startTestRunner({
    config: { ...config, files, staticLogging: true },
    readCliArgs: false,
    readFileConfig: false,
    autoExitProcess: false,
  });
  await new Promise((resolve) => runner.on('stopped', resolve));
  for (const { browser, testFile, testResults, passed } of runner.sessions.all()) {
    const place = `${browser.name}: ${relative('.', testFile)}`;
    const tests = testsOf(testResults);
    const outcomes = tests.map((test) => (test.skipped ? 'skipped' : test.passed ? 'passed' : 'failed'));
    outcomes.forEach((outcome, index) => tally[outcome].push(`${place}: ${tests[index].name}`));
    // The file did not load, or did not finish.
    if (!passed && !outcomes.includes('failed')) tally.failed.push(place);
  }
}
