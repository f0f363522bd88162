/** The stages of one run, which `../measure.js` calls in order. */
import { cards, remove } from '../workloads/content.js';
import { workloadNamed } from '../workloads/index.js';
import { Driver } from './driver.js';
import { mount, mountChat } from './ours.js';
import { verify } from './screen.js';

const ui = new Driver();
let workload;
let load;
let measured;

window.bench = {
  /** `bundle` is the URL of a peer's script. Without it, the renderer is ours. */
  async prepare({ name, bundle }) {
    workload = workloadNamed(name);
    const ours = workload.chat ? mountChat : mount;
    load = async () => ui.load(bundle ? (await import(bundle)).default : ours);
    if (!workload.cold) {
      await load();
      await ui.play([cards(1, { surfaceId: 'warm', first: -1, markdown: workload.markdown })]);
      await ui.play([[remove('warm')]]);
    }
    measured = await workload.prepare(ui);
  },

  async run() {
    console.timeStamp('run');
    ui.startTiming();
    if (workload.cold) await load();
    await measured();
    // The messages must not count towards the heap.
    measured = undefined;
    return ui.longestFrame;
  },

  verify: () => verify(workload.expect, ui),
};
