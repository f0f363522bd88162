import { type CSSResultGroup, html, nothing } from 'lit';
import { type Failure, isInvalid } from '../../src/catalog/checks.js';
import { setAttribute } from '../base/dom.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles, notes } from '../base/notes.js';
import { fieldStyles } from './field.styles.js';

export interface FieldProps {
  readonly label?: string;
  readonly value?: unknown;
}

/** What every input shares: its label, its name, its failures and when they show. */
export abstract class FieldElement<Props extends FieldProps> extends A2uiElement<Props> {
  static override parts = 'label, input, error';
  static override labelsItself = true;
  static override styles: CSSResultGroup = [controlStyles, fieldStyles];

  #aria: Record<string, string | false | undefined> = {};

  /** The control, whose `id` is `control`. */
  protected abstract renderControl(): unknown;

  /** Names a control that the agent left without a label. */
  protected abstract get fallbackName(): string;

  protected get label(): unknown {
    const { label } = this.props;
    return label ? html`<label part="label" class="label" for="control">${label}</label>` : nothing;
  }

  override render() {
    const { accessibility, failures, touched, strings } = this.binding;
    const { label } = this.props;
    const control = this.renderControl();
    const message = touched && this.problem?.()?.message;
    const shown: Failure[] = touched ? [...failures] : [];
    if (message && !isInvalid(shown)) shown.push({ message, severity: 'error' });
    const { ids, content } = notes(accessibility.description, shown, strings.invalid);
    this.toggleAttribute('data-unlabelled', !label);
    this.#aria = {
      'aria-label': accessibility.label || (!label?.trim() && this.fallbackName),
      'aria-invalid': isInvalid(shown) && 'true',
      'aria-describedby': ids !== nothing && ids,
    };
    return html`${control}${content}`;
  }

  protected override updated(): void {
    const control = this.renderRoot.querySelector('#control')!;
    for (const [name, value] of Object.entries(this.#aria)) setAttribute(control, name, value);
  }

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    root.addEventListener('focusout', (event) => {
      if (!root.contains((event as FocusEvent).relatedTarget as Node | null)) this.binding.touch();
    });
    return root;
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('input, textarea')?.focus(options);
  }
}

type Control = HTMLInputElement | HTMLTextAreaElement;

/** The key code of a key that an input method took. Safari sends the Enter that ends a composition after its end. */
const IME_KEY = 229;

/**
 * A field that is typed into. Its control can hold more than its value says (`-1.`, half a date, a composition), so it is
 * written to only when the model holds something other than what the control last stood for.
 */
export abstract class TypedFieldElement<Props extends FieldProps & { value?: string }> extends FieldElement<Props> {
  #control?: Control;
  #type?: string;
  #value?: string;
  #composing = false;

  /** The control's text for a value of the model. */
  protected abstract toControl(value: string): string;

  /** Puts the control's text into the model, and returns the value written. */
  protected abstract write(text: string): string;

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    const on = (type: string, listener: (event: Event) => void) => root.addEventListener(type, listener);
    on('input', () => this.#edit());
    on('compositionstart', () => (this.#composing = true));
    on('compositionend', () => {
      this.#composing = false;
      this.#edit();
    });
    on('focusout', () => (this.#composing = false));
    on('keydown', (event) => this.#submitOnEnter(event as KeyboardEvent));
    return root;
  }

  protected override updated(): void {
    super.updated();
    const control = this.renderRoot.querySelector<Control>('#control')!;
    const value = this.props.value ?? '';
    const same = control === this.#control && control.type === this.#type;
    if (same && (this.#composing || value === this.#value)) return;
    this.#control = control;
    this.#type = control.type;
    this.#value = value;
    this.#composing = false;
    const text = this.toControl(value);
    if (control.value !== text || !text) control.value = text;
  }

  #edit(): void {
    this.#value = this.write(this.#control!.value);
  }

  #submitOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.repeat || this.#type === 'textarea') return;
    if (!this.#composing && !event.isComposing && event.keyCode !== IME_KEY) this.binding.submit();
  }
}
