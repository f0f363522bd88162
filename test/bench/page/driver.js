import { descendants } from './screen.js';

/** Enough for a renderer with no promise of completion to finish its chain of effects, and for that to be painted. */
const TRAILING_FRAMES = 3;

const { port1, port2 } = new MessageChannel();

/** Resolves in a task after the next frame, which is where a message from the network would arrive. */
const afterFrame = () =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    requestAnimationFrame(() => port2.postMessage(0));
  });

/** What a workload does with a renderer. It times the frames that it waits for. */
export class Driver {
  longestFrame = 0;
  #frameStart = 0;
  #renderer;

  async load(mount) {
    this.#renderer = await mount(document.querySelector('main'));
    this.#frameStart = performance.now();
  }

  /** Our element and our script's exports. A peer has neither. */
  get host() {
    return this.#renderer.host;
  }
  get api() {
    return this.#renderer.api;
  }

  startTiming() {
    this.longestFrame = 0;
    this.#frameStart = performance.now();
  }

  async frame() {
    await afterFrame();
    const now = performance.now();
    this.longestFrame = Math.max(this.longestFrame, now - this.#frameStart);
    this.#frameStart = now;
  }

  /** Lets frames pass until `promise` has settled. */
  async until(promise) {
    let pending = true;
    const stop = () => (pending = false);
    promise.then(stop, stop);
    while (pending) await this.frame();
    await promise;
  }

  /** Waits until all that the renderer has received is painted. */
  async settle() {
    if (this.#renderer.complete) await this.until(this.#renderer.complete());
    for (let i = 0; i < TRAILING_FRAMES; i++) await this.frame();
  }

  /** Calls one step a frame, and settles. */
  async perform(steps) {
    for (const [i, step] of steps.entries()) {
      if (i) await this.frame();
      step();
    }
    await this.settle();
  }

  /** Receives one batch a frame, each after `before`. */
  play(batches, before) {
    return this.perform(batches.map((batch) => () => (before?.(), this.#renderer.receive(batch))));
  }

  /** Types into the first input, through the browser's own editing. */
  type(keys) {
    descendants(document.body)
      .find((node) => node.localName === 'input')
      .focus();
    return this.perform([...keys].map((key) => () => document.execCommand('insertText', false, key)));
  }
}
