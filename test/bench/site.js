import { fileURLToPath } from 'node:url';
import express from 'express';
import { listen } from '../../demo/agent/listen.js';
import { serveAgent } from './agent.js';

const folder = (path) => express.static(fileURLToPath(new URL(path, import.meta.url)));

/** Serves the page, the build and the agent on loopback. `bundles` maps URLs to code, and comes before the build. */
export async function startSite(bundles) {
  const app = express()
    .use(({ path }, response, next) => (bundles.has(path) ? response.type('js').send(bundles.get(path)) : next()))
    .use('/dist', folder('../../dist'))
    .use('/test', folder('..'));
  const site = await listen(app);
  serveAgent(app, site.server);
  return site;
}
