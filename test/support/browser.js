import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];

export const onPath = (names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

const installed = () => onPath(NAMES) ?? [chromium.executablePath()].find(existsSync);

/** The `CHROME_PATH` setting, then PATH, then a download through Playwright, then the system's packages. */
export function findChromium() {
  const setting = process.env.CHROME_PATH;
  if (setting && !existsSync(setting)) stop(`CHROME_PATH names ${setting}, which does not exist.`);
  if (setting) return setting;
  const run = (command) => spawnSync(command, { shell: true, stdio: 'ignore', timeout: 600_000 });
  if (!installed()) {
    console.log('No Chromium on PATH; installing one.');
    run('npx playwright install chromium --no-shell');
  }
  if (!installed() && process.getuid?.() === 0) run('apt-get update && apt-get install -y chromium');
  return installed() ?? stop('Install Chromium (for example: sudo apt-get install chromium), or set CHROME_PATH.');
}

function stop(message) {
  console.error(message);
  process.exit(1);
}

export const launchOptions = (args = []) => ({
  executablePath: findChromium(),
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--no-first-run',
    ...args,
  ],
});

export const launch = (args) => chromium.launch(launchOptions(args));
