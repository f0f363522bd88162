import { setAttribute } from '../../base/dom.js';
import type { Binding } from '../../base/element.js';
import type { Row } from '../../base/lists.js';
import { type KeyedRow, placeRows } from '../common/keyed-rows.js';
import type { Option } from './options.js';

interface OptionRow extends Row, KeyedRow {
  /** Its option's value. */
  readonly key: string;
  position: number;
}

export const optionId = (position: number): string => `option-${position}`;

function rowFor(key: string): OptionRow {
  const element = Object.assign(document.createElement('div'), { role: 'option' });
  element.setAttribute('part', 'option');
  return { key, element, nodes: [element], position: -1 };
}

/** The options of a Select that is open. Of a long list, only those near the screen and the active one are in the DOM. */
export class ListBox {
  #rows: OptionRow[] = [];
  #options: readonly Option[] | undefined;

  constructor(readonly container: HTMLElement) {}

  /** `active` is a position, or -1. */
  show(
    binding: Pick<Binding, 'showRows'>,
    options: readonly Option[],
    chosen: readonly string[],
    active: number,
  ): void {
    const restart = options !== this.#options;
    this.#options = options;
    binding.showRows({
      container: this.container,
      count: options.length,
      active: active < 0 ? undefined : active,
      restart,
      draw: (positions) => this.#draw(options, positions, new Set(chosen), active),
      locate: ({ position }) => position,
    });
  }

  valueAt(target: EventTarget | null): string | undefined {
    return this.#rows.find(({ element }) => element === target)?.key;
  }

  #draw(options: readonly Option[], positions: readonly number[], chosen: Set<string>, active: number): OptionRow[] {
    const values = positions.map((position) => options[position]!.value);
    this.#rows = placeRows(this.container, this.#rows, values, rowFor);
    for (const [i, row] of this.#rows.entries()) {
      const { element, key } = row;
      row.position = positions[i]!;
      const { label } = options[row.position]!;
      if (element.textContent !== label) element.textContent = label;
      setAttribute(element, 'id', optionId(row.position));
      setAttribute(element, 'aria-selected', `${chosen.has(key)}`);
      element.classList.toggle('active', row.position === active);
    }
    return this.#rows;
  }
}
