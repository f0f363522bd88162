import type { Binding } from './element.js';

/** Code that an element fetches when it first needs it, and draws without until then. */
export class Chunk<Module> {
  failed = false;
  /** Set once it is here. */
  module: Module | undefined;
  #loading?: Promise<Module>;
  readonly #load: () => Promise<Module>;

  constructor(load: () => Promise<Module>) {
    this.#load = load;
  }

  /** The module, if it is here. Otherwise the element renders again when it has arrived or failed. */
  get(binding: Pick<Binding, 'wait'>): Module | undefined {
    if (!this.module && !this.failed) {
      binding.wait(this.load());
    }
    return this.module;
  }

  load(): Promise<Module> {
    return (this.#loading ??= this.#load().then(
      (module) => (this.module = module),
      (error: unknown) => {
        this.failed = true;
        throw error;
      },
    ));
  }
}
