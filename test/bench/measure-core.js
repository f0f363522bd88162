import { once } from 'node:events';
import { Session } from 'node:inspector/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { startProfiler } from './profile.js';
import { workloadNamed } from './workloads/index.js';

/** Runs a Node workload once, in a new thread so that no compiled code is left from the run before. */
export async function measureCore({ name }, profile = false) {
  const [result] = await once(new Worker(new URL(import.meta.url), { workerData: { name, profile } }), 'message');
  return result;
}

/** Older versions of Node tell only the time of the whole process. */
function cpuTime() {
  const { user, system } = process.threadCpuUsage?.() ?? process.cpuUsage();
  return (user + system) / 1000;
}

async function sample({ name, profile }) {
  const { Store } = await import('../../dist/lib/src/index.js');
  const workload = workloadNamed(name);
  const store = new Store();
  const diagnostics = [];
  store.on('error', ({ message }) => diagnostics.push(message));
  const measured = workload.prepare(store);

  const session = new Session();
  session.connect();
  const stopProfiler = profile && (await startProfiler({ send: (...call) => session.post(...call) }));
  const start = cpuTime();
  measured();
  const cpu = cpuTime() - start;
  const observed = profile && (await stopProfiler());

  if (diagnostics.length) throw new Error(diagnostics[0]);
  if (!workload.holds(store)) throw new Error('The store has the wrong data.');
  return { cpu, observed };
}

if (!isMainThread) parentPort.postMessage(await sample(workerData));
