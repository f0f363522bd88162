/** Turns results into Markdown. A result is `{workload, samples}`, with a list of samples or an Error per renderer. */
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { LIBRARIES, PEERS } from './bundles.js';
import { VIEWPORT } from './measure.js';

const number = (value) => value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });
const ms = (value) => `${number(value)} ms`;

const UNITS = {
  cpu: ms,
  time: ms,
  frame: ms,
  heap: (bytes) => `${number(bytes / 1e6)} MB`,
  script: (bytes) => `${number(bytes / 1e3)} kB`,
};

const LABELS = { cpu: 'CPU', time: 'time', frame: 'frame', heap: 'heap', script: 'size' };

const table = (head, rows) => [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

/** NaN where there is nothing to take it of. */
function median(samples, metric) {
  if (!Array.isArray(samples)) return NaN;
  const sorted = samples.map((sample) => sample[metric]).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

const show = (value, metric) => (Number.isFinite(value) ? UNITS[metric](value) : '–');

const cell = (samples, metric) => (samples instanceof Error ? 'failed' : show(median(samples, metric), metric));

/** Rounded down, so that a missed target never reads as met. */
const showRatio = (ratio) => `${Math.floor(ratio * 10) / 10}x`;

function comparedRow({ workload: { name, title, targets, budget, network }, samples }) {
  const ours = (metric) => median(samples.ours, metric);
  const peers = (metric) => Object.keys(PEERS).map((peer) => median(samples[peer], metric));
  const best = (metric) => Math.min(...peers(metric).filter(Number.isFinite));
  const ratio = (metric) => best(metric) / ours(metric);
  const main = budget ? 'script' : network ? 'time' : 'cpu';
  const judged = budget ? [main] : Object.keys(targets ?? { cpu: 0 });
  const each = (ratioOf) => judged.map((metric) => `${showRatio(ratioOf(metric))} ${LABELS[metric]}`).join(', ');
  const known = Number.isFinite(ratio(main));
  const met = budget ? ours(main) <= budget : judged.every((metric) => ratio(metric) >= targets?.[metric]);
  return [
    `${title} (\`${name}\`)`,
    ...['ours', ...Object.keys(PEERS)].map((renderer) => cell(samples[renderer], main)),
    ...['frame', 'heap'].map((metric) =>
      budget || network ? '–' : `${show(ours(metric), metric)} / ${show(best(metric), metric)}`,
    ),
    known ? each(ratio) : '–',
    budget ? `at most ${show(budget, main)}` : targets ? each((metric) => targets[metric]) : '–',
    (known && targets) || budget ? (met ? 'yes' : '**no**') : '–',
  ];
}

function libraryRow({ workload: { name, title, library, targets }, samples }) {
  const both = (metric) => [samples.ours, samples[library]].map((own) => cell(own, metric)).join(' / ');
  const ratio = median(samples[library], 'cpu') / median(samples.ours, 'cpu');
  const known = Number.isFinite(ratio);
  return [
    `${title} (\`${name}\`)`,
    LIBRARIES[library],
    ...['cpu', 'frame', 'heap'].map(both),
    known ? showRatio(ratio) : '–',
    targets ? showRatio(targets.cpu) : '–',
    known && targets ? (ratio >= targets.cpu ? 'yes' : '**no**') : '–',
  ];
}

/** A workload's limit, and whether it is met. */
function limitCells({ workload: { limit }, samples }, results) {
  if (!limit) return ['–', '–'];
  const verdict = (value, most) => (Number.isFinite(value) ? (value <= most ? 'yes' : '**no**') : '–');
  if (limit.frame) return [`${ms(limit.frame)} frame`, verdict(median(samples.ours, 'frame'), limit.frame)];
  const other = results.find(({ workload }) => workload.name === limit.of);
  const ratio = median(samples.ours, 'cpu') / median(other?.samples.ours, 'cpu');
  return [`${limit.cpu}x the CPU of \`${limit.of}\``, verdict(ratio, limit.cpu)];
}

const aloneRow = ({ workload, samples }, _, results) => [
  `${workload.title} (\`${workload.name}\`)`,
  ...['cpu', 'frame', 'heap'].map((metric) => cell(samples.ours, metric)),
  ...limitCells({ workload, samples }, results),
];

export function resultTables(results) {
  const compared = results.filter(({ workload }) => !workload.alone && !workload.library).map(comparedRow);
  const libraries = results.filter(({ workload }) => workload.library).map(libraryRow);
  const alone = results.filter(({ workload }) => workload.alone).map(aloneRow);
  const pairs = ['Longest frame, ours / better peer', 'Heap, ours / better peer'];
  return [
    compared.length &&
      table(['Workload', 'a2ui-host', ...Object.values(PEERS), ...pairs, 'Ratio', 'Target', 'Met'], compared),
    libraries.length &&
      table(['Workload', 'Library', 'CPU, ours / its', 'Longest frame', 'Heap', 'Ratio', 'Target', 'Met'], libraries),
    alone.length && table(['Workload', 'CPU', 'Longest frame', 'Heap', 'Limit', 'Met'], alone),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** `traced` and `profiled` are samples from the two observers of `profile.js`. */
export function profileReport({ title }, profiled, traced) {
  const functions = profiled.observed.slice(0, 25).map(([name, time]) => [ms(time), `\`${name}\``]);
  const phases = traced?.observed.map(([phase, time]) => `${phase} ${ms(time)}`).join(', ');
  const split = traced ? `Of ${ms(traced.cpu)} while tracing: ${phases}.\n\n` : '';
  return `### ${title}\n\n${split}${table(['Self time', 'Function'], functions)}\n`;
}

export const machine = (browser) =>
  `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}; ` +
  `headless Chromium ${browser.version()} at ${VIEWPORT.width}×${VIEWPORT.height}; Node ${process.versions.node}.`;
