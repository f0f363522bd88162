import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import { equal } from '../../../src/shared/json.js';
import { A2uiElement } from '../../base/element.js';
import { controlStyles } from '../../base/notes.js';
import { filterBox } from '../../basic/field.js';
import { fieldStyles } from '../../basic/field.styles.js';
import { glyph, lookStyles, roomyStyles, unseen } from '../common/look.js';
import { say } from '../common/strings.js';
import { type Column, columnsOf } from './columns.js';
import { download, toCsv } from './csv.js';
import type { Arrangement } from './row-order.js';
import type { Key } from './selection.js';
import { TableBody } from './table-body.js';
import { tableStyles } from './table.styles.js';

const AS_SENT: Arrangement = {};

/** Up to this many rows are seen at a glance, and need no count under them. */
const FEW = 10;

/** A pointer that has moved further than this many pixels was dragged. */
const DRAG = 10;

/** What a click in a row is for, if it lands on one of these, is not the row's action. */
const OWN_CLICK = 'a[href], button, input, label, select, textarea, dialog, [popover], [role=button], .choose';

/** A native table in a box that scrolls under its header. Sorting and filtering change what it shows, never the data. */
export class TableElement extends A2uiElement<ExtendedProps<'Table'>> {
  static override tag = 'a2h-table';
  static override partName = 'table';
  static override parts =
    'title, input, download, table-box, header-cell, table-row, table-row-selected, cell, checkbox, table-status';
  static override labelsItself = true;
  static override wide = true;
  static override styles = [controlStyles, fieldStyles, lookStyles, roomyStyles, tableStyles];

  #body!: TableBody;
  /** What the body was made for. */
  #shape: unknown;
  #arrangement = AS_SENT;
  /** The person has sorted or filtered since the rows were last drawn. */
  #isRearranged = false;
  #pressedAt = 0;

  override shownValue(bound: unknown): Key[] | undefined {
    const keys = this.#body.selection?.keys;
    // The agent may have written a selection that is not drawn yet.
    return equal(bound, keys) || !equal(bound ?? [], this.props.selection ?? []) ? undefined : keys;
  }

  override render() {
    const { caption, filterable, downloadable, sortable, action } = this.props;
    const { accessibility } = this.binding;
    const { element, layout, order, selection } = this.#updateBody();
    const name = accessibility.label || caption || say(this.binding, 'table');
    const status = this.#status();
    const hasControls = sortable || selection || action;
    return html`<div class="bar" ?hidden=${!caption && !filterable && !downloadable}>
        ${caption ? html`<div part="title" class="title text">${caption}</div>` : nothing}
        <div class="tools">
          ${filterable ? this.#filterBox() : nothing}${downloadable ? this.#downloadButton() : nothing}
        </div>
      </div>
      <div
        part="table-box"
        tabindex=${hasControls ? nothing : 0}
        role=${hasControls ? nothing : 'group'}
        aria-label=${hasControls ? nothing : name}
      >
        <table
          class=${action && !this.binding.busy ? 'acts' : nothing}
          aria-label=${name}
          aria-description=${accessibility.description || nothing}
          aria-rowcount=${order.count + 1}
          @pointerdown=${this.#press}
          @keydown=${this.#pressKey}
          @click=${this.#click}
          @change=${this.#choose}
          @input=${this.#holdEdited}
          @focusout=${this.#leave}
        >
          <thead>
            <tr aria-rowindex="1">
              ${selection ? this.#selectAll() : nothing}${layout.columns.map((column, i) => this.#header(column, i))}
            </tr>
          </thead>
          ${element}
        </table>
        ${order.count ? nothing : html`<p>${say(this.binding, order.isFiltered ? 'noMatchingRows' : 'noRows')}</p>`}
      </div>
      <div part="table-status" class=${status ? nothing : 'silent'} role="status">${status}</div>`;
  }

  protected override updated(): void {
    const body = this.#body;
    const restart = this.#isRearranged;
    this.#isRearranged = false;
    if (restart) this.renderRoot.querySelector('[part=table-box]')!.scrollTop = 0;
    this.binding.showRows({
      container: body.element,
      count: body.order.count,
      restart,
      draw: (positions) => body.draw(positions),
      locate: (row) => body.locate(row),
    });
  }

  #updateBody(): TableBody {
    const { columns, rowKey, selection, action, sortable, filterable } = this.props;
    const { binding } = this;
    const selectable = 'selection' in this.props || !!selection;
    const shape = [columns, rowKey, selectable, action, binding.locale];
    if (!equal(shape, this.#shape)) {
      this.#shape = shape;
      this.#body = new TableBody(binding, {
        columns: columnsOf(columns, binding.locale),
        selectable,
        hasAction: !!action,
      });
    }
    const { sortBy, descending, filter } = binding.recall<Arrangement>('arrangement') ?? AS_SENT;
    const arrangement = { ...(sortable && { sortBy, descending }), ...(filterable && { filter }) };
    if (!equal(arrangement, this.#arrangement)) this.#arrangement = arrangement;
    this.#body.update(this.#arrangement);
    return this.#body;
  }

  #header(column: Column, number: number) {
    const { order, sizers } = this.#body;
    const sort = order.sorted === column && (this.#arrangement.descending ? 'descending' : 'ascending');
    const label = column.label
      ? html`<span class="text">${column.label}</span>`
      : unseen(column.key || say(this.binding, 'actions'));
    const arrow = glyph(sort ? (sort === 'ascending' ? 'up' : 'down') : 'sort');
    const button = html`<button @click=${() => this.#sort(column)}>${label}${arrow}</button>`;
    return html`<th part="header-cell" scope="col" class=${column.align} aria-sort=${sort || nothing}>
      ${this.props.sortable && column.hasValues ? button : label}${sizers[number]}
    </th>`;
  }

  #selectAll() {
    const { order, selection } = this.#body;
    const { selected, selectable } = selection!.tally(order);
    const choose = ({ target }: Event) => {
      const keys = Array.from(order.indexes, (index) => selection!.keyAt(index));
      this.#select(keys, (target as HTMLInputElement).checked);
    };
    return html`<th part="header-cell" scope="col" class="choose">
      <label
        >${unseen(say(this.binding, 'selectAll'))}<input
          part="checkbox"
          type="checkbox"
          .checked=${live(selected > 0 && selected === selectable)}
          .indeterminate=${live(selected > 0 && selected < selectable)}
          ?disabled=${this.binding.readonly || !selectable}
          @change=${choose}
      /></label>
    </th>`;
  }

  #filterBox() {
    return filterBox(say(this.binding, 'filterRows'), this.#arrangement.filter ?? '', (filter) =>
      this.#arrange({ filter }),
    );
  }

  #downloadButton() {
    const name = say(this.binding, 'download');
    return html`<button part="download" aria-label=${name} title=${name} @click=${this.#download}>
      ${glyph('download')}CSV
    </button>`;
  }

  #status(): string {
    const { order, selection } = this.#body;
    const counts = { count: order.count, total: this.props.rows.values.length };
    const selected = selection?.count;
    const rows = order.isFiltered ? 'matchingRows' : order.count > FEW && 'rowCount';
    return [rows && say(this.binding, rows, counts), selected && say(this.binding, 'selectedRows', { count: selected })]
      .filter(Boolean)
      .join(' · ');
  }

  /** Ascending, then descending, then as sent. */
  #sort({ key }: Column): void {
    const { sortBy, descending } = this.#arrangement;
    if (sortBy !== key) this.#arrange({ sortBy: key, descending: false });
    else this.#arrange(descending ? { sortBy: undefined } : { descending: true });
  }

  #arrange(change: Arrangement): void {
    this.#arrangement = { ...this.#arrangement, ...change };
    this.#isRearranged = true;
    this.#body.release();
    this.binding.remember('arrangement', this.#arrangement);
  }

  #select(keys: readonly (Key | undefined)[], selected: boolean): void {
    const selection = this.#body.selection!;
    this.binding.set('selection', selection.toggled(keys, selected));
    // A second click may come before the next frame.
    selection.setKeys((this.props.selection ?? []) as Key[]);
  }

  #download(): void {
    const { layout, order } = this.#body;
    const rows = Array.from(order.indexes, (index) => this.props.rows.values[index]);
    const columns = layout.columns.filter(({ hasValues }) => hasValues);
    download(toCsv(columns, rows, navigator.language), this.props.caption ?? '');
  }

  #choose(event: Event): void {
    const row = this.#body.rowAt(event);
    if (row?.checkbox === event.target) this.#select([row.selectionKey], row.checkbox!.checked);
  }

  /** It listens on the way down, before the field has written its new value. */
  readonly #holdEdited = {
    capture: true,
    handleEvent: (event: Event) => {
      const row = this.#body.rowAt(event);
      if (row?.item && event.target !== row.checkbox) this.#body.hold(row);
    },
  };

  #leave({ relatedTarget }: FocusEvent): void {
    const next = relatedTarget as Node | null;
    const stays = this.contains(next) || this.renderRoot.contains(next) || !document.hasFocus();
    if (!stays && this.#body.release()) this.binding.remember('arrangement', this.#arrangement);
  }

  #press(event: PointerEvent): void {
    this.#pressedAt = event.clientX;
    this.#body.rowAt(event)?.item?.press();
  }

  #click(event: MouseEvent): void {
    const row = this.#body.rowAt(event);
    if (!row || !this.props.action) return;
    const path = event.composedPath();
    const control = path.slice(0, path.indexOf(row.element)).find((node) => (node as Element).matches?.(OWN_CLICK));
    // A drag that selects some of the row's text ends in a click too.
    const isDrag = event.detail > 0 && Math.abs(event.clientX - this.#pressedAt) > DRAG;
    if (control ? control === row.button : !isDrag) row.item!.act(this.props.action, event);
  }

  /** On a row's own controls, the arrow keys, Home and End go to the same control of another row. */
  #pressKey(event: KeyboardEvent): void {
    const { rows } = this.#body;
    const row = this.#body.rowAt(event);
    const control = (['checkbox', 'button', 'element'] as const).find((name) => row?.[name] === event.target);
    if (!row || !control || event.altKey) return;
    row.item?.press();
    if (control === 'element' && event.key === 'Enter') row.item!.act(this.props.action, event);
    const beside = (step: number) => rows.find(({ position }) => position === row.position + step) ?? row;
    const next = { ArrowDown: beside(1), ArrowUp: beside(-1), Home: rows[0], End: rows.at(-1) }[event.key];
    if (!next) return;
    event.preventDefault();
    next[control]!.focus({ preventScroll: true });
    next.element.scrollIntoView({ block: 'nearest' });
  }
}
