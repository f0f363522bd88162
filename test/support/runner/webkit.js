import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../../demo/agent/listen.js';

const miniBrowser = () =>
  readdirSync('/usr/lib')
    .flatMap((folder) => ['4.1', '4.0'].map((api) => `/usr/lib/${folder}/webkit2gtk-${api}/MiniBrowser`))
    .find(existsSync);

/** WebDriver's codes for the keys that type no character. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Escape: '\uE00C',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowDown: '\uE015',
};

/** A launcher for @web/test-runner that drives WebKitGTK over WebDriver, on a virtual display. */
export class WebKitLauncher {
  name = 'WebKit';
  type = 'webdriver';
  concurrency = 1;

  #command;
  #env;
  #driver;
  #url;
  #started;
  #active = new Set();

  constructor(xvfbRun, webDriver, env) {
    this.#env = env;
    this.#command = [xvfbRun, '--auto-servernum', '--server-args=-screen 0 1280x1024x24', webDriver];
  }

  async #send(method, path, body) {
    const response = await fetch(this.#url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver: ${value.error}: ${value.message}`);
    return value;
  }

  async #start() {
    const free = await listen();
    await free.close();
    this.#url = free.url;
    const [command, ...args] = this.#command;
    // In a process group of its own, so that the display, the driver and the browser end together.
    this.#driver = spawn(command, [...args, '--host=127.0.0.1', `--port=${new URL(free.url).port}`], {
      detached: true,
      env: this.#env,
      stdio: 'ignore',
    });
    for (let tries = 0; !(await this.#send('GET', '/status').catch(() => false)); tries++) {
      if (tries === 300) throw new Error('WebKitWebDriver did not start.');
      await sleep(200);
    }
    const options = { binary: miniBrowser(), args: ['--automation'] };
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': options } };
    const { sessionId } = await this.#send('POST', '/session', { capabilities });
    this.#url += `/session/${sessionId}`;
  }

  async startSession(id, url) {
    await (this.#started ??= this.#start());
    this.#active.add(id);
    await this.#send('POST', '/url', { url });
  }

  async sendKeys(id, keys) {
    const actions = keys.flatMap((key) => {
      // A name such as "Shift+Enter" presses keys together.
      const values = key.split(/(?<=\w)\+/).map((name) => KEYS[name] ?? name);
      return ['keyDown', 'keyUp'].flatMap((type) => values.map((value) => ({ type, value })));
    });
    await this.#send('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }

  isActive(id) {
    return this.#active.has(id);
  }

  getBrowserUrl() {
    return this.#send('GET', '/url');
  }

  async stopSession(id) {
    await this.#send('POST', '/url', { url: 'about:blank' });
    this.#active.delete(id);
    return {};
  }

  async stop() {
    if (this.#driver?.exitCode === null) process.kill(-this.#driver.pid);
  }
}
