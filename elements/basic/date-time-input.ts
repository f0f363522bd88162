import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { formatDate, splitIso } from '../../src/values/date.js';
import type { Problem } from '../base/element.js';
import { TypedFieldElement } from './field.js';

/** Between ISO 8601 values and the wall-clock text of the native date and time controls. */

export type MomentType = 'date' | 'time' | 'datetime-local';

export type Moment = Partial<NonNullable<ReturnType<typeof splitIso>>>;

const EPOCH = '1970-01-01';

/** The parts of a date, a date-time or a time; none if it is something else. */
export const splitMoment = (text: string): Moment =>
  splitIso(text) ?? { ...splitIso(`${EPOCH}T${text.trim()}`), date: undefined };

export function toWallClock({ date, time }: Moment, type: MomentType, defaultTime = '00:00'): string {
  if (type === 'time') return time ?? '';
  return !date ? '' : type === 'date' ? date : `${date}T${time ?? defaultTime}`;
}

/** The value for a control's text. What the control does not show, such as the offset, stays as it was `before`. */
export function fromWallClock(text: string, type: MomentType, before: Moment): string {
  if (!text) return '';
  const edited = splitMoment(text);
  const date = type === 'time' ? before.date : edited.date;
  const { time, seconds } = type === 'date' ? before : edited;
  if (!time || (type !== 'time' && !date)) return text;
  const clock = time + (seconds ?? (before.seconds || before.zone ? ':00' : '')) + (before.zone ?? '');
  return date ? `${date}T${clock}` : clock;
}

/** The same instant as a clock at the offset `zone` shows it. Without both offsets there is nothing to convert. */
export function inZone(text: string, zone: string | undefined): Moment {
  const moment = splitMoment(text);
  if (!zone || !moment.zone) return moment;
  const instant = (iso: string) => Date.parse(formatDate(iso, 'ISO', undefined));
  const wall = instant(moment.date ? text : `${EPOCH}T${text}`) - instant(`${EPOCH}T00:00${zone}`);
  const { date, time } = splitMoment(new Date(wall).toJSON() ?? '');
  return { date: moment.date && date, time };
}

/** A date, a time or both, shown and written in the value's own offset. */
export class DateTimeInputElement extends TypedFieldElement<BasicProps<'DateTimeInput'>> {
  static override tag = 'a2h-date-time-input';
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

  protected override get fallbackName(): string {
    return this.binding.strings[this.#type === 'datetime-local' ? 'dateTime' : this.#type];
  }

  protected override renderControl() {
    const { readonly } = this.binding;
    const moment = splitMoment(this.props.value);
    if (moment.date || moment.time) this.#last = moment;
    const type = this.#type;
    const [min, max] = this.#range;
    return html`${this.label}<input
        id="control"
        part="input"
        class="box"
        type=${type}
        min=${min || nothing}
        max=${max || nothing}
        ?readonly=${readonly}
      />`;
  }

  override problem(): Problem | undefined {
    const text = this.toControl(this.props.value);
    const [min, max] = this.#range;
    const [early, late] = [text < min, !!max && text > max];
    // A range of times may run through midnight.
    const outside = this.#type === 'time' && max && min > max ? early && late : early || late;
    return text && outside ? { message: this.binding.strings.outOfRange } : undefined;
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
