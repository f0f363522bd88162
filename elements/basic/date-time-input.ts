import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { isBlank } from '../../src/values/coerce.js';
import { showMoment } from '../../src/values/date.js';
import { inZone, type Moment, offsetOf, readMoment, showOffset } from '../../src/values/moment.js';
import type { Problem } from '../base/element.js';
import { fill } from '../base/strings.js';
import { outOfRange } from './field.js';
import { TypedFieldElement } from './typed-field.js';

/** The native controls. Without a `max`, a year takes six digits, and so swallows those that were meant for the hour. */
const CONTROLS = {
  date: { name: 'date', invalid: 'invalidDate', last: '9999-12-31' },
  time: { name: 'time', invalid: 'invalidTime', last: '' },
  'datetime-local': { name: 'dateTime', invalid: 'invalidDateTime', last: '9999-12-31T23:59' },
} as const;

type ControlType = keyof typeof CONTROLS;

/** How much of a value that is no date is quoted under the control. */
const MAX_QUOTED = 100;

/** The text of a native control, which knows no zone. */
function toWallClock({ date, time }: Moment, type: ControlType, defaultTime = '00:00'): string {
  if (type === 'time') return time ?? '';
  return !date ? '' : type === 'date' ? date : `${date}T${time ?? defaultTime}`;
}

/** The value for a control's text. What the control does not show, such as the offset, stays as it was `before`. */
function fromWallClock(edited: Moment, type: ControlType, before: Moment): string {
  const date = type === 'time' ? before.date : edited.date;
  const { time, seconds } = type === 'date' ? before : edited;
  if (!time) return date ?? '';
  const clock = time + (seconds ?? (before.seconds || before.zone ? ':00' : '')) + (before.zone ?? '');
  return date ? `${date}T${clock}` : clock;
}

/** A date, a time or both, shown and written in the value's own offset. */
export class DateTimeInputElement extends TypedFieldElement<BasicProps<'DateTimeInput'>> {
  static override tag = 'a2h-date-time-input';
  static override partName = 'date-time-input';
  static override parts = 'label, input, hint, error';

  /** The last value that could be read. A half-typed date is empty, and must not lose the offset. */
  #last: Moment = {};

  get #type(): ControlType {
    const { enableDate, enableTime } = this.props;
    if (enableDate !== enableTime) return enableDate ? 'date' : 'time';
    return !enableDate && this.#last.time && !this.#last.date ? 'time' : 'datetime-local';
  }

  get #range(): [min: string, max: string] {
    const limit = (value: string | undefined) => inZone(readMoment(value) ?? {}, this.#last.zone);
    return [toWallClock(limit(this.props.min), this.#type), toWallClock(limit(this.props.max), this.#type, '23:59')];
  }

  /** The model holds something that the control cannot show. A date control and a time control may share a value. */
  get #hidesValue(): boolean {
    const { value } = this.props;
    const moment = readMoment(value);
    return moment ? !moment.date && this.#type === 'datetime-local' : !isBlank(value);
  }

  protected override get notation(): string {
    return this.#type;
  }

  protected override get isUnfinished(): boolean {
    return true;
  }

  protected override get fallbackName(): string {
    return this.binding.strings[CONTROLS[this.#type].name];
  }

  protected override get hint(): string | undefined {
    const { strings } = this.binding;
    if (this.#hidesValue) return fill(strings.unreadableValue, { value: this.props.value.slice(0, MAX_QUOTED) });
    const { zone } = this.#last;
    const offset = offsetOf(zone);
    return zone && fill(strings.timeZone, { zone: `UTC${offset ? showOffset(offset) : ''}` });
  }

  protected override renderControl() {
    this.#last = readMoment(this.props.value) ?? this.#last;
    const type = this.#type;
    const [min, max] = this.#range;
    return html`${this.label}<input
        id="control"
        part="input"
        class="box"
        type=${type}
        min=${min || nothing}
        max=${max || CONTROLS[type].last || nothing}
        ?readonly=${this.binding.readonly}
        @keyup=${this.#followKey}
      />`;
  }

  override problem(): Problem | undefined {
    const { strings, locale } = this.binding;
    const { text } = this;
    const isHalf = this.control?.validity.badInput || (text && isBlank(this.props.value));
    if (isHalf || this.#hidesValue) return { message: strings[CONTROLS[this.#type].invalid], unreadable: true };

    const [min, max] = this.#range;
    const [early, late] = [text < min, !!max && text > max];
    // A range of times may run through midnight.
    const outside = this.#type === 'time' && max && min > max ? early && late : early || late;
    const show = (limit: string) => limit && showMoment(readMoment(limit)!, locale);
    return text && outside ? outOfRange(strings, show(min), show(max)) : undefined;
  }

  protected override toControl(value: string): string {
    return toWallClock(readMoment(value) ?? {}, this.#type);
  }

  protected override write(text: string): string {
    const edited = readMoment(text);
    // A control takes `27` for the year 27. That is half a year, unless the field is about such times.
    const isEarly = (date = '') => date.startsWith('0');
    const isHalf = isEarly(edited?.date) && !isEarly(readMoment(this.props.min)?.date) && !isEarly(this.#last.date);
    const value = edited && !isHalf ? fromWallClock(edited, this.#type, this.#last) : '';
    this.binding.set('value', value);
    return value;
  }

  /** Between empty and half a date, the control's value stays `''` and no `input` event says what happened. */
  #followKey({ key }: KeyboardEvent): void {
    if (this.#hidesValue && (key === 'Backspace' || key === 'Delete') && !this.binding.readonly) this.enter('');
    else if (this.binding.touched) this.requestUpdate();
  }
}
