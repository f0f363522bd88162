import { FieldElement, type FieldProps } from './field.js';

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
    on('focusout', () => {
      this.#composing = false;
      this.leave();
    });
    on('keydown', (event) => this.#submitOnEnter(event as KeyboardEvent));
    return root;
  }

  protected override updated(): void {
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
