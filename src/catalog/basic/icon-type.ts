import { Fault, quote } from '../../shared/fault.js';
import { isObject, own } from '../../shared/json.js';
import { fold } from '../../values/coerce.js';
import { mismatch, type PropTraits, PropType } from '../prop-type.js';
import { t } from '../types.js';

export const iconNames = (
  'accountCircle add arrowBack arrowForward attachFile calendarToday call camera check close delete download edit ' +
  'event error fastForward favorite favoriteOff folder help home info locationOn lock lockOpen mail menu moreVert ' +
  'moreHoriz notificationsOff notifications pause payment person phone photo play print refresh rewind search send ' +
  'settings share shoppingCart skipNext skipPrevious star starHalf starOff stop upload visibility visibilityOff ' +
  'volumeDown volumeMute volumeOff volumeUp warning'
).split(' ');

/** A catalog name, path data on a 24 by 24 grid, or `''` for the neutral glyph. */
export type IconSource = string | { readonly svgPath: string };

const byFolded = new Map(iconNames.map((name) => [fold(name), name]));
const drawn = t.object({ svgPath: t.string().dynamic() });

export const iconType = new PropType<IconSource | undefined>({
  label: `${iconNames.join('|')} | {svgPath}`,
  dynamic: true,
  schema: (common) => ({ anyOf: [{ type: 'string', enum: iconNames }, drawn.traits.schema(common)] }),
  coerce(value, environment, path) {
    if (value == null || value === '') return undefined;
    if (typeof own(value, 'svgPath') === 'string') return value;
    const name = typeof value === 'string' && byFolded.get(fold(value));
    if (name) return name;
    const message = `The icon ${quote(value)}${path && ` at ${quote(path)}`} is unknown. A neutral glyph is shown.`;
    environment.report(new Fault('UNKNOWN_ICON', message), 'warning');
    return '';
  },
  compile(this: PropTraits, raw, compiler) {
    if (isObject(raw)) return drawn.read(raw, compiler);
    if (typeof raw !== 'string') mismatch(this, raw, compiler);
    const name = byFolded.get(fold(raw)) ?? '';
    if (name !== raw || !name) {
      const fault = compiler.fault(`is ${quote(raw)}, which is not an icon. Use one of: ${iconNames.join(', ')}.`);
      compiler.repair(fault, name ? `It is read as "${name}".` : 'A neutral glyph is shown.');
    }
    return name;
  },
});
