import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import { Fault, messageOf } from '../../../src/shared/fault.js';
import { toPlain } from '../../../src/shared/json.js';
import type { Problem } from '../../base/element.js';
import { FieldElement } from '../../basic/field.js';
import { barStyles, type Glyph, glyph, lookStyles } from '../common/look.js';
import { type ExtendedStrings, say } from '../common/strings.js';
import { uploadStyles } from './file-upload.styles.js';
import {
  DEFAULT_MAX_SIZE,
  type FileReference,
  INLINE_MAX_SIZE,
  isAccepted,
  isLost,
  showSize,
  showTypes,
  typesOf,
} from './files.js';
import { type Transfer, Transfers } from './transfers.js';

/** A native file input that covers a drop zone, over a list of the files. The value has only those that have arrived. */
export class FileUploadElement extends FieldElement<ExtendedProps<'FileUpload'>> {
  static override tag = 'a2h-file-upload';
  static override partName = 'file-upload';
  static override parts = 'drop-zone, label, hint, file, bar, error';
  static override styles = [FieldElement.styles, lookStyles, barStyles, uploadStyles];
  static override wide = true;

  /** What a screen reader was last told. */
  #news = '';
  readonly #reported = new WeakSet<Transfer>();

  get #transfers(): Transfers {
    if (!this.binding.recall('transfers')) this.binding.remember('transfers', new Transfers());
    return this.binding.recall('transfers')!;
  }

  get #maxSize(): number {
    const { maxSize = DEFAULT_MAX_SIZE } = this.props;
    return this.binding.upload ? maxSize : Math.min(maxSize, INLINE_MAX_SIZE);
  }

  protected override get fallbackName(): string {
    return say(this.binding, this.props.multiple ? 'chooseFiles' : 'chooseFile');
  }

  override problem(): Problem | undefined {
    if (this.#transfers.isPending) return { message: say(this.binding, 'uploadPending'), pending: true };
    const lost = this.props.value.find(isLost);
    return lost && { message: say(this.binding, 'fileLost', { name: lost.fileName }), unreadable: true };
  }

  /** A progress bar says enough, until a button has had to wait for it. */
  protected override withholds({ pending }: Problem): boolean {
    return !!pending && !this.#transfers.hasHeldUp;
  }

  override focus(options?: FocusOptions): void {
    this.#transfers.hasHeldUp = true;
    this.#redraw();
    super.focus(options);
  }

  override shownValue(bound: unknown): unknown {
    return bound == null ? [] : undefined;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    queueMicrotask(() => this.binding.recall('transfers') && !this.binding.exists && this.#transfers.cancel());
  }

  protected override renderControl() {
    const { label, accept, multiple, value } = this.props;
    const { readonly, locale } = this.binding;
    const { all, refusals } = this.#transfers;
    const types = typesOf(accept);
    const limit =
      this.#maxSize < DEFAULT_MAX_SIZE && say(this.binding, 'upTo', { size: showSize(this.#maxSize, locale) });
    const rules = [showTypes(types, locale), limit].filter(Boolean).join(' · ');
    const prompt = label || this.fallbackName;
    const input = html`<input
      id="control"
      type="file"
      title=""
      accept=${types.join() || nothing}
      aria-description=${[...refusals, rules].join(' ') || nothing}
      ?multiple=${multiple}
      ?disabled=${readonly}
      @change=${this.#pick}
    />`;
    return html`<div
        part="drop-zone"
        @dragenter=${this.#drag}
        @dragover=${this.#drag}
        @dragleave=${this.#drag}
        @drop=${this.#drop}
      >
        ${glyph('upload')}
        <div>
          <label part="label" class="text">${prompt}${input}</label>
          ${rules ? html`<div part="hint" class="text">${rules}</div>` : nothing}
        </div>
      </div>
      <ul ?hidden=${!value.length && !all.length}>
        ${value.map((file, index) => this.#stored(file, index))}${repeat(
          all,
          (transfer) => transfer,
          (transfer) => this.#moving(transfer),
        )}
      </ul>
      <div role="alert">${refusals.map((refusal) => html`<div part="error" class="error text">${refusal}</div>`)}</div>
      <div role="status" class="unseen">${this.#news}</div>`;
  }

  protected override updated(): void {
    super.updated();
    const transfers = this.#transfers;
    transfers.changed = () => this.#collect();
    this.binding.keepAlive(transfers.isPending);
    // Uploads may have ended while it was hidden, and an action may have waited for the agent.
    if (transfers.owesAction || transfers.all.some(({ result }) => result)) queueMicrotask(() => this.#collect(false));
  }

  #stored(file: FileReference, index: number) {
    const { fileName: name, fileSize } = file;
    const remove = () => this.#write(this.props.value.filter((_, other) => other !== index));
    const detail = isLost(file)
      ? html`<div class="error text">${say(this.binding, 'fileLost', { name })}</div>`
      : html`<div class="size text">
          ${fileSize === undefined ? nothing : showSize(fileSize, this.binding.locale)}
        </div>`;
    return this.#line(name, detail, this.binding.readonly ? nothing : this.#button('close', 'remove', name, remove));
  }

  #moving(transfer: Transfer) {
    const { file, progress, failure } = transfer;
    const { name } = file;
    const cancel = () => this.#transfers.cancel([transfer]);
    if (failure) {
      const retry = () => {
        cancel();
        this.#offer([file]);
      };
      const detail = html`<div class="error text" role="alert">${say(this.binding, 'uploadFailed', { name })}</div>`;
      return this.#line(name, detail, [
        this.#button('retry', 'retryUpload', name, retry),
        this.#button('close', 'remove', name, cancel),
      ]);
    }
    const percent = progress === undefined ? undefined : Math.floor(progress * 100);
    const bar = html`<div
      part="bar"
      role="progressbar"
      aria-label=${say(this.binding, 'uploading', { name })}
      aria-valuenow=${percent ?? nothing}
    >
      <span .style=${percent === undefined ? '' : `width:${percent}%`}></span>
    </div>`;
    return this.#line(name, bar, this.#button('close', 'cancel', name, cancel));
  }

  #line(name: string, detail: unknown, buttons: unknown) {
    return html`<li part="file">
      ${glyph('file')}
      <div class="about">
        <div class="text">${name}</div>
        ${detail}
      </div>
      ${buttons}
    </li>`;
  }

  /** The button goes away with its line, so the focus moves to the input. */
  #button(picture: Glyph, words: keyof ExtendedStrings, name: string, press: () => void) {
    const click = () => {
      this.#transfers.refusals = [];
      press();
      super.focus({ preventScroll: true });
      this.#collect();
    };
    return html`<button class="round" aria-label=${say(this.binding, words, { name })} @click=${click}>
      ${glyph(picture)}
    </button>`;
  }

  #pick({ target }: Event): void {
    const input = target as HTMLInputElement;
    this.#offer([...input.files!]);
    // Choosing the same file again is then a change too.
    input.value = '';
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    (event.currentTarget as Element).classList.toggle('over', /enter|over/.test(event.type) && !this.binding.readonly);
  }

  #drop(event: DragEvent): void {
    this.#drag(event);
    this.#offer([...(event.dataTransfer?.files ?? [])]);
  }

  /** Starts the files that pass. A picker's own filter can be turned off, and a drop has none. */
  #offer(files: readonly File[]): void {
    const { binding } = this;
    const { multiple, accept } = this.props;
    const transfers = this.#transfers;
    if (!files.length || binding.readonly) return;
    const types = typesOf(accept);
    const refusalOf = (file: File) => {
      const { name, size } = file;
      if (!multiple && files.length > 1) return say(binding, 'oneFile');
      if (!isAccepted(file, types)) return say(binding, 'wrongType', { name, types: showTypes(types, binding.locale) });
      return size > this.#maxSize
        ? say(binding, 'tooLarge', { name, size: showSize(this.#maxSize, binding.locale) })
        : '';
    };
    transfers.refusals = [...new Set(files.map(refusalOf).filter(Boolean))];
    for (const file of files.filter((one) => !refusalOf(one))) {
      if (!multiple) transfers.cancel();
      transfers.start(file, binding.upload);
    }
    this.#redraw();
  }

  /** Puts the files that have arrived into the value, and sends the action once nothing more is on its way. */
  #collect(redraws = true): void {
    const { binding } = this;
    const { value, multiple, action } = this.props;
    const transfers = this.#transfers;
    if (!this.isConnected) return;
    for (const transfer of transfers.all.filter((one) => one.failure && !this.#reported.has(one))) {
      this.#reported.add(transfer);
      binding.report(new Fault('UPLOAD_FAILED', `An upload failed: ${messageOf(transfer.failure!.error)}`), 'warning');
    }
    const arrived = binding.readonly ? [] : transfers.takeResults();
    for (const { inlineData, fileName } of arrived) {
      // An agent may echo the content with or without the start of its URL.
      if (inlineData)
        for (const text of [inlineData, inlineData.slice(inlineData.indexOf(',') + 1)]) binding.neverStore(text);
      this.#news = say(binding, 'uploaded', { name: fileName });
    }
    const isReplaced = (old: FileReference) => isLost(old) && arrived.some(({ fileName }) => fileName === old.fileName);
    if (arrived.length) this.#write(multiple ? [...value.filter((old) => !isReplaced(old)), ...arrived] : arrived);
    if (redraws) this.#redraw();
    if (transfers.isPending) return;
    transfers.hasHeldUp = false;
    if (!transfers.owesAction || binding.busy) return;
    transfers.owesAction = false;
    binding.act(action);
  }

  #write(files: readonly FileReference[]): void {
    this.binding.set('value', toPlain([...files]));
    this.#transfers.owesAction = !!this.props.action;
  }

  #redraw(): void {
    this.binding.remember('transfers', this.#transfers);
  }
}
