/** What can be wrong with a field's value although it has the right type. Each text continues "…, which". */
import { isBlank } from '../../values/coerce.js';
import { toDecimal } from '../../values/decimal.js';
import { readMoment } from '../../values/moment.js';
import type { Misfit } from '../prop-type.js';
import { NO_NUMBER } from '../types.js';

export const NO_MOMENT = 'is no date or time, or could be two. Write it as in "2031-04-23T13:15"';

/** How far from a step rounding may leave a value, in steps. */
const STEP_TOLERANCE = 1e-6;

export const numberMisfit: Misfit<string> = (value, prop) =>
  prop('variant') === 'number' && !toDecimal(value) ? NO_NUMBER : undefined;

export const momentMisfit: Misfit<string> = (value, prop) => {
  const moment = readMoment(value);
  if (!moment) return NO_MOMENT;
  if (prop('enableDate')) return moment.date ? undefined : 'has no date';
  return prop('enableTime') && !moment.time ? 'has no time' : undefined;
};

export const sliderMisfit: Misfit<number> = (value, prop) => {
  const [min, max, steps = 0] = ['min', 'max', 'steps'].map(prop) as [number, number, number?];
  if (value < min || value > max) return `is outside the range from ${min} to ${max}`;
  const step = ((value - min) / (max - min)) * steps;
  return Math.abs(step - Math.round(step)) > STEP_TOLERANCE ? `is between two of the ${steps} steps` : undefined;
};

export const choiceMisfit: Misfit<string[]> = (values, prop) => {
  const chosen = new Set(values.filter((value) => !isBlank(value)));
  if (!chosen.size) return undefined;
  if (chosen.size > 1 && prop('variant') === 'mutuallyExclusive') return 'is several values for a single choice';
  for (const { value } of prop('options') as { value: string }[]) chosen.delete(value);
  return chosen.size ? 'names a value that no option has' : undefined;
};
