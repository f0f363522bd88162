/** The benchmark's command. `README.md` has its options and its method. */
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { launch } from '../support/browser.js';
import { bundlePeers, bundleReadable, PEERS } from './bundles.js';
import { measureCore } from './measure-core.js';
import { measureFirstForm } from './measure-first-form.js';
import { measure } from './measure.js';
import { startProfiler, startTrace } from './profile.js';
import { machine, profileReport, resultTables } from './report.js';
import { startSite } from './site.js';
import { workloads } from './workloads/index.js';

function stop(message) {
  console.error(message);
  process.exit(2);
}

/** A name selects its workload, or all those that it is the start of, up to a hyphen. */
function select(names) {
  const matches = (name, workload) => `${workload.name}-`.startsWith(`${name}-`);
  const unknown = names.find((name) => !workloads.some((workload) => matches(name, workload)));
  if (unknown !== undefined) stop(`"${unknown}" is none of: ${workloads.map(({ name }) => name).join(', ')}.`);
  return workloads.filter((workload) => names.some((name) => matches(name, workload)));
}

const { values: options } = parseArgs({
  options: {
    only: { type: 'string' },
    runs: { type: 'string' },
    ours: { type: 'boolean' },
    profile: { type: 'boolean' },
  },
});
const runs = Number(options.runs ?? 5);
if (!Number.isInteger(runs) || runs < 1) stop('--runs takes a whole number, from 1 up.');
if (!existsSync(new URL('../../dist/a2ui-host.js', import.meta.url))) stop('Run `npm run build` first.');
const selected = options.only === undefined ? workloads : select(options.only.split(','));
const peers = options.ours || options.profile || selected.every(({ alone }) => alone) ? [] : Object.keys(PEERS);

const site = await startSite(options.profile ? await bundleReadable() : peers.length ? await bundlePeers() : new Map());
const browser = await launch();

function runOnce(workload, renderer, observe) {
  if (workload.node) return measureCore(workload, !!observe);
  return (workload.network ? measureFirstForm : measure)(browser, { url: site.url, workload, renderer, observe });
}

function runsOf(workload, renderer) {
  if (workload.budget) return 1;
  if (workload.alone && !options.runs) return 3;
  return renderer === 'ours' ? runs : Math.min(runs, workload.peerRuns ?? runs);
}

/** The renderers take turns, and another one goes first in each round. One that fails sits out the rest. */
async function compare(workload) {
  const rivals = workload.library ? [workload.library] : (workload.peers ?? peers);
  const renderers = ['ours', ...(workload.alone || !peers.length ? [] : rivals)];
  const samples = Object.fromEntries(renderers.map((renderer) => [renderer, []]));
  for (let round = 0; round < runs; round++, renderers.push(renderers.shift())) {
    for (const renderer of renderers) {
      if (samples[renderer] instanceof Error || round >= runsOf(workload, renderer)) continue;
      try {
        samples[renderer].push(await runOnce(workload, renderer));
      } catch (error) {
        console.error(`${workload.name} failed for ${renderer}: ${error.message.split('\n')[0]}`);
        samples[renderer] = error;
        process.exitCode = 1;
      }
    }
  }
  return { workload, samples };
}

async function printProfiles() {
  for (const workload of selected.filter(({ budget, network }) => !budget && !network)) {
    const profiled = await runOnce(workload, 'ours', startProfiler);
    const traced = workload.node ? undefined : await runOnce(workload, 'ours', startTrace);
    console.log(profileReport(workload, profiled, traced));
  }
}

async function printTables() {
  const results = [];
  for (const workload of selected) {
    const start = performance.now();
    results.push(await compare(workload));
    console.error(`${workload.name}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  console.log(`${resultTables(results)}\n\nMain-thread CPU time; medians of up to ${runs} runs.\n${machine(browser)}`);
}

try {
  await (options.profile ? printProfiles() : printTables());
} finally {
  await Promise.all([browser.close(), site.close()]);
}
