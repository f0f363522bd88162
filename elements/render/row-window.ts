import { WINDOW_THRESHOLD } from '../../src/shared/budgets.js';
import { focusedNear } from '../base/dom.js';
import type { Row, RowList } from '../base/lists.js';
import type { RenderContext } from './context.js';
import { ListWindow } from './virtual/list-window.js';

/** The rows that a component draws itself. Once they are many, they get the window that long templates have. */
export class RowWindow {
  window: ListWindow<Row> | undefined;
  #list: RowList | undefined;
  #rows: Row[] = [];
  #stale = false;

  constructor(
    readonly context: RenderContext,
    readonly owner: { readonly element: Element; schedule(): void },
  ) {}

  show(list: RowList): void {
    const { container, count, active, restart } = list;
    const { surface, host, queue, pacer, mounts } = this.context;
    const isNew = restart || container !== this.#list?.container;
    const reveals = active !== undefined && (isNew || active !== this.#list?.active);
    this.#list = list;
    if (isNew || count <= WINDOW_THRESHOLD) this.dispose();
    if (!this.window && count > WINDOW_THRESHOLD) {
      const { limits } = surface.state.settings;
      const rebuild = () => this.schedule();
      this.window = new ListWindow({ container, queue, pacer, host: host.element, limits, rebuild });
      if (!isNew) this.window.startFrom(this.#rows);
      mounts.windowed.add(this);
    }
    if (reveals) this.window?.reveal(active);
    this.#draw(list);
    if (reveals && !this.window) this.#rows[active]?.element.scrollIntoView({ block: 'nearest' });
  }

  /** Draws again in the next commit, after the owner has looked whether its data is still the same. */
  schedule(): void {
    this.#stale = true;
    this.owner.schedule();
  }

  run(): void {
    if (this.#stale) this.#draw(this.#list!);
  }

  dispose(): void {
    this.window?.dispose();
    this.window = undefined;
    this.context.mounts.windowed.delete(this);
  }

  #draw(list: RowList): void {
    const { count, active = 0 } = list;
    this.#stale = false;
    // A child in one of the rows' slots has the focus in the tree outside.
    const inUse = [focusedNear(this.owner.element), ...this.context.mounts.keptAlive];
    const positions = this.window?.positions(count, (row) => list.locate(row), [active], inUse);
    this.#rows = list.draw(positions ?? Array.from({ length: count }, (_, i) => i));
    this.window?.arrange(this.#rows);
  }
}
