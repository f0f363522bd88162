import { sendKeysPlugin } from '@web/test-runner-commands/plugins';
import { launchers } from './test/support/runner/launchers.js';

/** `BROWSERS=chromium,firefox,webkit` chooses the browsers. */
const browsers = (process.env.BROWSERS || 'chromium').split(',');

export default {
  files: 'test/elements/**/*.test.js',
  nodeResolve: true,
  preserveSymlinks: true,
  // Given `localhost` or `127.0.0.1`, the server listens on every interface. This spelling binds loopback alone.
  hostname: '127.1',
  browsers: launchers(browsers),
  plugins: [sendKeysPlugin()],
  // Focus and animation frames belong to the page in front.
  concurrency: 1,
  concurrentBrowsers: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 30_000 } },
  testRunnerHtml: (framework) =>
    `<!doctype html><html lang="en"><title>Tests</title><body><script type="module" src="${framework}"></script>`,
};
