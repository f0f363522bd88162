import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { fromWallClock, inZone, type Moment, type MomentType, splitMoment, toWallClock } from './moment.js';
import { TypedFieldElement } from './typed-field.js';

/** A date, a time or both, shown and written in the value's own offset. */
export class DateTimeInputElement extends TypedFieldElement<BasicProps<'DateTimeInput'>> {
  static override partName = 'date-time-input';

  /** The last value that was not empty. A half-typed date is empty, and must not lose the offset. */
  #last: Moment = {};

  get #type(): MomentType {
    const { enableDate, enableTime } = this.props;
    return enableDate === enableTime ? 'datetime-local' : enableDate ? 'date' : 'time';
  }

  get #range(): [min: string, max: string] {
    const { min = '', max = '' } = this.props;
    const { zone } = this.#last;
    return [toWallClock(inZone(min, zone), this.#type), toWallClock(inZone(max, zone), this.#type, '23:59')];
  }

  override render() {
    const { readonly, strings } = this.binding;
    const moment = splitMoment(this.props.value);
    if (moment.date || moment.time) this.#last = moment;
    const type = this.#type;
    const [min, max] = this.#range;
    const field = this.describe(strings[type === 'datetime-local' ? 'dateTime' : type]);
    return html`${field.label}<input
        id="control"
        part="input"
        class="box"
        type=${type}
        min=${min || nothing}
        max=${max || nothing}
        ?readonly=${readonly}
        aria-label=${field.name}
        aria-invalid=${field.invalid}
        aria-describedby=${field.describedBy}
      />${field.notes}`;
  }

  protected override problem(): string | undefined {
    const text = this.toControl(this.props.value);
    const [min, max] = this.#range;
    const [early, late] = [text < min, !!max && text > max];
    // A range of times may run through midnight.
    const outside = this.#type === 'time' && max && min > max ? early && late : early || late;
    return text && outside ? this.binding.strings.outOfRange : undefined;
  }

  protected override toControl(value: string): string {
    return toWallClock(splitMoment(value), this.#type);
  }

  protected override write(text: string): string {
    const value = fromWallClock(text, this.#type, this.#last);
    this.binding.set('value', value);
    return value;
  }
}
