import { css, html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { memo } from '../../src/shared/collections.js';
import type { Problem } from '../base/element.js';
import { FieldElement, outOfRange } from './field.js';

const MAX_DECIMALS = 6;

const decimals = (value: number) => String(+value.toFixed(MAX_DECIMALS)).split('.')[1]?.length ?? 0;

const formatter = memo((locale) => new Intl.NumberFormat(locale || undefined, { maximumFractionDigits: MAX_DECIMALS }));

const styles = css`
  :host {
    min-width: min(100%, 8em);
  }
  .track {
    display: flex;
    align-items: center;
    gap: 0.75em;
  }
  input {
    flex: 1;
    min-width: 0;
    height: 1.5em;
    margin: 0;
    cursor: pointer;
  }
  span {
    min-width: 4ch;
    color: var(--a2ui-muted);
    font-size: 0.875em;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
`;

/** A native range with its value beside it. */
export class SliderElement extends FieldElement<BasicProps<'Slider'>> {
  static override tag = 'a2h-slider';
  static override partName = 'slider';
  static override parts = 'label, range, slider-value, error';
  static override styles = [FieldElement.styles, styles];

  /** Without `steps`, it is as fine as the finest number that it has shown, so that the control never rounds one. */
  #decimals = 0;

  protected override get fallbackName(): string {
    return this.binding.strings.slider;
  }

  protected override renderControl() {
    const { min, max, steps } = this.props;
    const value = this.props.value ?? min;
    const text = this.#show(value);
    const span = max - min;
    const needed = span > 0 && span <= 1 ? decimals(span) + 2 : 0;
    this.#decimals = Math.max(this.#decimals, needed, decimals(min), decimals(max), decimals(value));
    return html`${this.label}
      <div class="track">
        <input
          id="control"
          part="range"
          type="range"
          min=${min}
          max=${max}
          step=${steps ? span / steps : `1e-${this.#decimals}`}
          .value=${live(String(value))}
          aria-valuetext=${text}
          ?disabled=${this.binding.readonly}
          @input=${this.#slide}
          @pointerup=${this.#acceptEnd}
        />
        <span part="slider-value" aria-hidden="true">${text}</span>
      </div>`;
  }

  override shownValue(bound: unknown): number | undefined {
    return bound == null ? (this.props.value ?? this.props.min) : undefined;
  }

  /** The thumb stops at the end of the track, but the number beside it is the one that would be sent. */
  override problem(): Problem | undefined {
    const { min, max, value = min } = this.props;
    const isOutside = min <= max && (value < min || value > max);
    return isOutside ? outOfRange(this.binding.strings, this.#show(min), this.#show(max)) : undefined;
  }

  #show(value: number): string {
    return formatter(this.binding.locale ?? '').format(value);
  }

  /** The thumb of a value outside the range is at its end already, so choosing that end fires no `input` event. */
  #acceptEnd(event: Event): void {
    if (this.problem()) this.#slide(event);
  }

  #slide(event: Event): void {
    this.binding.set('value', +(event.target as HTMLInputElement).valueAsNumber.toPrecision(14));
  }
}
