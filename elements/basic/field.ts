import { type CSSResultGroup, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { type Failure, isInvalid } from '../../src/catalog/checks.js';
import { setAttribute } from '../base/dom.js';
import { A2uiElement, type Problem } from '../base/element.js';
import { controlStyles, notes } from '../base/notes.js';
import { fill, type Strings } from '../base/strings.js';
import { fieldStyles } from './field.styles.js';

export interface FieldProps {
  readonly label?: string;
  readonly value?: unknown;
}

/** The problem of a value outside a range, whose ends are given as the person reads them. One may be `''`. */
export function outOfRange(strings: Strings, min: string, max: string): Problem {
  const range = fill(min && max ? strings.between : min ? strings.notBefore : strings.notAfter, { min, max });
  return { message: fill(strings.outOfRange, { range }) };
}

/** A box that narrows a list down. It changes what shows, and no value. */
export const filterBox = (name: string, text: string, change: (text: string) => void) =>
  html`<input
    part="input"
    class="box"
    type="search"
    aria-label=${name}
    placeholder=${name}
    .value=${live(text)}
    @input=${(event: Event) => change((event.target as HTMLInputElement).value)}
  />`;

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

  /** What is always said under the control. */
  protected get hint(): string | undefined {
    return undefined;
  }

  /** Whether it is too early to speak of this problem. */
  protected withholds?(problem: Problem): boolean;

  get #shownFailures(): readonly Failure[] {
    const { failures, touched } = this.binding;
    if (!touched) return [];
    const problem = this.problem?.();
    if (!problem) return failures;
    const own: Failure[] = this.withholds?.(problem) ? [] : [{ message: problem.message, severity: 'error' }];
    // The checks have not seen what cannot be read or has not arrived, so what they say is beside the point.
    if (problem.unreadable || problem.pending) return own;
    return isInvalid(failures) ? failures : [...failures, ...own];
  }

  override render() {
    const { accessibility, strings } = this.binding;
    const { label } = this.props;
    const control = this.renderControl();
    const shown = this.#shownFailures;
    const { ids, content } = notes(accessibility.description, shown, strings.invalid, this.hint);
    this.toggleAttribute('data-unlabelled', !label);
    this.#aria = {
      'aria-label': accessibility.label || (!label?.trim() && this.fallbackName),
      'aria-invalid': isInvalid(shown) && 'true',
      'aria-describedby': ids !== nothing && ids,
    };
    return [control, content];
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
