import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import express from 'express';
import { listen } from '../../demo/agent/listen.js';
import { serveAgent } from './agent.js';
import { serveFirstForm } from './measure-first-form.js';

const DIST = new URL('../../dist/', import.meta.url);

/** Serves the page, the build and the agent on loopback. `bundles` maps URLs to code, and replaces files of the build. */
export async function startSite(bundles) {
  const built = readdirSync(DIST)
    .filter((name) => name.endsWith('.js'))
    .map((name) => [`/dist/${name}`, readFileSync(new URL(name, DIST))]);
  const scripts = new Map([...built, ...bundles].map(([url, code]) => [url, gzipSync(code, { level: 9 })]));
  const app = express()
    .use(({ path }, response, next) =>
      scripts.has(path) ? response.type('js').set('Content-Encoding', 'gzip').send(scripts.get(path)) : next(),
    )
    .use('/test', express.static(fileURLToPath(new URL('..', import.meta.url))));
  const site = await listen(app);
  serveAgent(app, site.server);
  serveFirstForm(app);
  return site;
}
