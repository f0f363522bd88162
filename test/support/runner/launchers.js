import { chromeLauncher } from '@web/test-runner-chrome';
import { playwrightLauncher } from '@web/test-runner-playwright';
import puppeteer from 'puppeteer-core';
import { launchOptions, onPath } from '../browser.js';
import { WebKitLauncher } from './webkit.js';

function program(names, debianPackage) {
  const path = onPath(names);
  if (!path) throw new Error(`${names[0]} is not on PATH (for example: sudo apt-get install ${debianPackage}).`);
  return path;
}

const QUIET_FIREFOX = {
  'app.update.enabled': false,
  'app.normandy.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'toolkit.telemetry.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

/** Far from UTC, and with summer time, so that a date which passes through the viewer's zone comes out wrong. */
const env = { ...process.env, TZ: 'America/Los_Angeles' };

const LAUNCHERS = {
  chromium: () => playwrightLauncher({ product: 'chromium', launchOptions: { ...launchOptions(), env } }),
  // Playwright drives only its own builds of Firefox and WebKit, so the system's are driven otherwise.
  firefox() {
    const executablePath = program(['firefox-esr', 'firefox'], 'firefox-esr');
    const options = { browser: 'firefox', executablePath, args: [], env, extraPrefsFirefox: QUIET_FIREFOX };
    return Object.assign(chromeLauncher({ puppeteer, launchOptions: options }), { name: 'Firefox' });
  },
  webkit: () =>
    new WebKitLauncher(program(['xvfb-run'], 'xvfb'), program(['WebKitWebDriver'], 'webkit2gtk-driver'), env),
};

/** The test runner's launchers for the browsers of these names. */
export const launchers = (names) =>
  names.map((name) => {
    if (!Object.hasOwn(LAUNCHERS, name))
      throw new Error(`"${name}" is not one of ${Object.keys(LAUNCHERS).join(', ')}.`);
    return LAUNCHERS[name]();
  });
