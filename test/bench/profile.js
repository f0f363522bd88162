/** Observers for `measure`. Each one starts, and returns the function that stops it and gives `[name, ms]` pairs. */

const add = (totals, key, amount) => totals.set(key, (totals.get(key) ?? 0) + amount);

/** Self time by function, longest first. Samples count wall time, so a busy machine stretches them. */
export async function startProfiler(cdp) {
  await cdp.send('Profiler.enable');
  await cdp.send('Profiler.setSamplingInterval', { interval: 200 });
  await cdp.send('Profiler.start');
  return async () => {
    const { nodes, samples, timeDeltas } = (await cdp.send('Profiler.stop')).profile;
    const names = new Map(nodes.map(({ id, callFrame }) => [id, nameOf(callFrame)]));
    const totals = new Map();
    for (const [i, id] of samples.entries()) add(totals, names.get(id), (timeDeltas[i + 1] ?? 0) / 1000);
    totals.delete('(idle)');
    totals.delete('(program)');
    return [...totals].sort(([, a], [, b]) => b - a);
  };
}

const nameOf = ({ functionName, url, lineNumber }) =>
  `${functionName || '(anonymous)'}${url && ` (${url.split('/').at(-1)}:${lineNumber + 1})`}`;

const PHASES = {
  script: /^(FunctionCall|RunMicrotasks|EventDispatch|EvaluateScript|v8\.evaluateModule|v8\.compileModule)$/,
  style: /^UpdateLayoutTree$/,
  layout: /^Layout$/,
  paint: /^(PrePaint|Paint|Layerize|Commit)$/,
  garbage: /^(MinorGC|MajorGC)$/,
};

/** The main thread's CPU time by phase. A layout that a script forces counts as layout only. */
export async function startTrace(_, page) {
  const browser = page.context().browser();
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute'],
  });
  return async () => splitByPhase(JSON.parse(await browser.stopTracing()).traceEvents);
}

function splitByPhase(events) {
  const main = events.find(({ name, args }) => name === 'TimeStamp' && args.data.message === 'run');
  const spans = events
    .filter(({ pid, tid, tdur }) => pid === main.pid && tid === main.tid && tdur)
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const totals = new Map(Object.keys(PHASES).map((phase) => [phase, 0]));
  const open = [];
  for (const { name, ts, dur, tdur } of spans) {
    const phase = Object.keys(PHASES).find((key) => PHASES[key].test(name));
    if (!phase) continue;
    while (open.at(-1)?.end <= ts) open.pop();
    if (open.length) add(totals, open.at(-1).phase, -tdur / 1000);
    add(totals, phase, tdur / 1000);
    open.push({ phase, end: ts + dur });
  }
  return [...totals];
}
