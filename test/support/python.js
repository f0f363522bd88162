import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { inRepo } from './package.js';

const ENVIRONMENT = inRepo('node_modules/.cache/interop');

/**
 * Runs Python with `args` until `t` ends. `model` is the scripted model that its agents ask, and `legacy` gives it
 * a2a-sdk 0.3. Resolves with the first URL that it prints.
 */
export function python(t, args, { model, legacy }) {
  if (!existsSync(ENVIRONMENT)) throw new Error('Run test/interop/setup.sh first.');
  const env = {
    PATH: process.env.PATH,
    MODEL_URL: model.url,
    GOOGLE_GEMINI_BASE_URL: model.url,
    GOOGLE_API_KEY: 'scripted',
    PYTHONPYCACHEPREFIX: `${ENVIRONMENT}/bytecode`,
    PYTHONPATH: legacy ? `${ENVIRONMENT}/a2a-0.3` : '',
    PYTHONWARNINGS: 'ignore',
  };
  const child = spawn(`${ENVIRONMENT}/bin/python`, args, { cwd: inRepo('test/interop/agents'), env });
  t.after(() => child.kill('SIGKILL'));
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (text) => {
      output += text;
      const [, url] = /(?:^|running on )(http:\/\/127\.0\.0\.1:\d+)\s/m.exec(output) ?? [];
      if (url) resolve(url);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('exit', () => reject(new Error(output)));
  });
}
