import { type CSSResultGroup, html, nothing } from 'lit';
import { type Failure, isInvalid } from '../../src/catalog/failure.js';
import { A2uiElement } from '../element.js';
import { fieldStyles } from './field.styles.js';
import { controlStyles, notes } from './notes.js';

export interface FieldProps {
  readonly label?: string;
  readonly value?: unknown;
}

/** What every input shares: its name, its failures and when they show. */
export abstract class FieldElement<Props extends FieldProps> extends A2uiElement<Props> {
  static override parts = 'label, input, error';
  static override labelsItself = true;
  static override styles: CSSResultGroup = [controlStyles, fieldStyles];

  /** Why the value breaks a rule of the component itself, apart from its checks. */
  protected problem?(): string | undefined;

  /** The pieces of a field's template. `fallback` names a control that the agent left without a label. */
  protected describe(fallback: string) {
    const { accessibility, failures, touched, strings } = this.binding;
    const { label } = this.props;
    this.toggleAttribute('data-unlabelled', !label);
    const message = touched && this.problem?.();
    const shown: Failure[] = touched ? [...failures] : [];
    if (message && !isInvalid(shown)) shown.push({ message, severity: 'error' });
    const { ids, content } = notes(accessibility.description, shown, strings.invalid);
    return {
      label: label ? html`<label part="label" class="label" for="control">${label}</label>` : nothing,
      name: accessibility.label || (label?.trim() ? nothing : fallback),
      invalid: isInvalid(shown) ? 'true' : nothing,
      describedBy: ids,
      notes: content,
    };
  }

  protected leave(): void {
    this.binding.touch();
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('input, textarea')?.focus(options);
  }
}
