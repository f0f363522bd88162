import type { Problem } from '../base/element.js';
import { FieldElement, type FieldProps } from './field.js';

type Control = HTMLInputElement | HTMLTextAreaElement;

/** The key code of a key that an input method took. Safari sends the Enter that ends a composition after its end. */
const IME_KEY = 229;

/** Replaces a control's text. If its end is still the same, the caret keeps its distance from there. */
function replaceText(control: Control, text: string): void {
  const { value, selectionStart, selectionEnd, selectionDirection } = control;
  control.value = text;
  if (selectionStart === null || selectionEnd === null || !control.matches(':focus')) return;
  if (!text.endsWith(value.slice(selectionEnd)) && !value.endsWith(text)) return;
  const moved = (position: number) => Math.max(0, position + text.length - value.length);
  control.setSelectionRange(moved(selectionStart), moved(selectionEnd), selectionDirection ?? undefined);
}

/**
 * A field that is typed into. Its control can hold more than its value says (`-1.`, half a date, a composition), so it is
 * written to only when the model holds something other than what the control last stood for.
 */
export abstract class TypedFieldElement<Props extends FieldProps & { value?: string }> extends FieldElement<Props> {
  #control?: Control;
  #notation?: string;
  #value?: string;
  #isComposing = false;
  #isTyping = false;

  /** Names the way in which the control spells a value. When that changes, its text is written anew. */
  protected abstract get notation(): string;

  /** Whether what cannot be read yet may be the start of something that can. */
  protected abstract get isUnfinished(): boolean;

  /** The control's text for a value of the model. */
  protected abstract toControl(value: string): string;

  /** Puts the control's text into the model, and returns the value written. */
  protected abstract write(text: string): string;

  /** The control, unless the model has moved on and it is about to be written to. */
  protected get control(): Control | undefined {
    return this.#value === (this.props.value ?? '') && this.#notation === this.notation ? this.#control : undefined;
  }

  /** What the control holds now, or is about to. */
  protected get text(): string {
    return this.control?.value ?? this.toControl(this.props.value ?? '');
  }

  /** Nobody is told that `-` is no number while they are on their way to `-5`. */
  protected override withholds({ unreadable }: Problem): boolean {
    return !!unreadable && this.#isTyping && this.isUnfinished;
  }

  /** Puts text into the control as if it had been typed. */
  protected enter(text: string): void {
    this.#control!.value = text;
    this.#edit();
  }

  override focus(options?: FocusOptions): void {
    this.#stopTyping();
    super.focus(options);
  }

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    const on = (type: string, listener: (event: Event) => void) => root.addEventListener(type, listener);
    on('input', () => this.#edit());
    on('compositionstart', () => (this.#isComposing = true));
    on('compositionend', () => {
      this.#isComposing = false;
      this.#edit();
    });
    on('focusout', () => {
      this.#isComposing = false;
      this.#isTyping = false;
    });
    on('keydown', (event) => this.#press(event as KeyboardEvent));
    return root;
  }

  protected override updated(): void {
    super.updated();
    if (this.control || (this.#isComposing && this.#notation === this.notation)) return;
    const control = this.renderRoot.querySelector<Control>('#control')!;
    this.#control = control;
    this.#notation = this.notation;
    this.#value = this.props.value ?? '';
    this.#isComposing = false;
    const text = this.toControl(this.#value);
    // Half a date reads as empty, and must be cleared all the same.
    if (control.value !== text || !text) replaceText(control, text);
  }

  #edit(): void {
    this.#isTyping = this.#control!.matches(':focus');
    this.#value = this.write(this.#control!.value);
  }

  #stopTyping(): void {
    this.#isTyping = false;
    if (this.problem?.()?.unreadable) this.requestUpdate();
  }

  #press(event: KeyboardEvent): void {
    this.#isTyping = true;
    if (event.key !== 'Enter' || event.repeat || this.#control?.type === 'textarea') return;
    if (this.#isComposing || event.isComposing || event.keyCode === IME_KEY) return;
    this.#stopTyping();
    this.binding.submit();
  }
}
