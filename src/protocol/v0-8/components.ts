import { basicComponents, type BasicName } from '../../catalog/basic/components.js';
import { iconNames } from '../../catalog/basic/icon-type.js';
import type { Imported } from '../../catalog/catalog.js';
import type { Compiler } from '../../catalog/compiler.js';
import { compileComponent } from '../../catalog/component.js';
import { quote, toFault } from '../../shared/fault.js';
import { equal, isObject, type JsonObject, mapValues, own } from '../../shared/json.js';
import { currentName, type ReadComponent } from '../common/dialect.js';
import { checked, type Validator } from '../common/shape.js';
import * as schemas from './schemas.generated.js';
import { Values } from './values.js';

const { text, count, flag, strings, children, action } = schemas;

/** For each v0.8 prop: today's name, and the wrapper that its value comes in. */
type Spelling = Record<string, [name?: string, wrapper?: Validator | Spelling]>;

const label: Spelling = { label: ['label', text] };
const url: Spelling = { url: ['url', text] };
const list: Spelling = { children: ['children', children], alignment: ['align'] };
const line: Spelling = { ...list, distribution: ['justify'] };

const SPELLINGS: Record<string, Spelling> = {
  Text: { text: ['text', text], usageHint: ['variant'] },
  Image: { ...url, altText: ['description', text], fit: [], usageHint: ['variant'] },
  Icon: { name: ['name', text] },
  Video: url,
  AudioPlayer: { ...url, description: ['description', text] },
  Row: line,
  Column: line,
  List: { ...list, direction: [] },
  Card: { child: [] },
  Tabs: { tabItems: ['tabs', { title: ['title', text], child: [] }] },
  Divider: { axis: [] },
  Modal: { entryPointChild: ['trigger'], contentChild: ['content'] },
  Button: { child: [], primary: [], action: ['action', action] },
  CheckBox: { ...label, value: ['value', flag] },
  TextField: { ...label, text: ['value', text], textFieldType: ['variant'], validationRegexp: [] },
  DateTimeInput: { value: ['value', text], enableDate: [], enableTime: [] },
  MultipleChoice: {
    selections: ['value', strings],
    options: ['options', { ...label, value: [] }],
    maxAllowedSelections: ['maxSelections'],
    variant: ['displayStyle'],
    filterable: [],
  },
  Slider: { ...label, value: ['value', count], minValue: ['min'], maxValue: ['max'] },
};

const LATER_ICONS = /^(?:fastForward|pause|play|rewind|skip|stop|volume)/;

/** What every component of a later version may have. */
const COMMON = ['weight', 'accessibility', 'checks'];

/** Names that the compiler reads as each other. */
const CHILD_NAMES = ['child', 'children'];

/** Says whether a key that v0.8 lacks is a prop that a later version has, or that the page's catalog adds. */
type Origin = (key: string) => 'later' | 'catalog' | undefined;

function respell(raw: JsonObject, spelling: Spelling, originOf: Origin, values: Values): JsonObject {
  const { compiler } = values;
  const props: JsonObject = {};
  for (const [key, value] of Object.entries(raw)) {
    let entry = own(spelling, key) as Spelling[string] | undefined;
    if (!entry) {
      const [oldKey, renamed] = Object.entries(spelling).find(([, [name]]) => name === key) ?? [];
      // Of two names for one prop, v0.8's own counts.
      const origin = oldKey === undefined ? originOf(key) : !(oldKey in raw) && 'later';
      if (!origin) {
        const fault = compiler.fault(`is unknown. Known: ${Object.keys(spelling).join(', ')}.`, key);
        compiler.repair(fault, 'It is ignored.');
        continue;
      }
      if (oldKey) compiler.repair(compiler.fault(`should be "${oldKey}" in v0.8.`, key), 'It is read as that.');
      else if (origin === 'later') compiler.repair(compiler.fault('is not in v0.8.', key), 'It is used anyway.');
      entry = renamed ?? [];
    }
    const [name = key, wrapper] = entry;
    props[name] = compiler.at(key, () => {
      if (wrapper === action) return values.action(value);
      if (typeof wrapper === 'function') return values.wrapped(value, wrapper);
      if (!wrapper) return key in spelling ? values.plain(value) : values.unwrap(value);
      if (!Array.isArray(value)) return values.plain(value);
      return value.map((item, i) =>
        compiler.at(i, () => (isObject(item) ? respell(item, wrapper, () => undefined, values) : item)),
      );
    });
  }
  return props;
}

/** What a change of names does not cover. Returns today's type. */
function adapt(type: string, props: JsonObject, compiler: Compiler): string {
  const foreign = (prop: string) => compiler.pedantic(`has the value ${quote(props[prop])}, which v0.8 lacks.`);
  if (props.justify === 'stretch') foreign('justify');
  if (props.fit === 'scaleDown') foreign('fit');
  if (props.fit === 'scale-down') props.fit = 'scaleDown';
  // Without a literal or a path, the name is empty, as is that of a glyph that has not arrived.
  if (type === 'Icon' && props.name === '') props.name = { svgPath: '' };
  if (type === 'Slider' && !('max' in props)) props.max = 100;
  if (type === 'Tabs' && equal(props.tabs, [])) {
    delete props.tabs;
    props.children = [];
    return 'Column';
  }
  if (type === 'Button' && 'primary' in props) {
    if (typeof props.primary !== 'boolean') foreign('primary');
    if (props.primary === true) props.variant = 'primary';
    delete props.primary;
  }
  if (type === 'MultipleChoice') {
    // Today, `variant` says how many may be chosen.
    if (['mutuallyExclusive', 'multipleSelection'].includes(props.displayStyle as string)) {
      compiler.repair(compiler.fault('must be "checkbox" or "chips" in v0.8.', 'variant'), 'It is used anyway.');
      props.variant = props.displayStyle;
      delete props.displayStyle;
    }
    props.variant ??= props.maxSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
    return 'ChoicePicker';
  }
  if (type === 'TextField' && props.variant === 'date') {
    if (props.label === undefined) throw compiler.fault('is missing.', 'label');
    delete props.variant;
    if (typeof props.validationRegexp === 'string') delete props.validationRegexp;
    props.value ??= '';
    props.enableDate = true;
    return 'DateTimeInput';
  }
  return type;
}

function readBasic(type: string, body: JsonObject, spelling: Spelling, values: Values): JsonObject {
  const { compiler } = values;
  const name = currentName(type);
  const definition = compiler.catalog?.components.get(name);
  const later = basicComponents[name as BasicName].props;
  const originOf: Origin = (key) => {
    const isMisnamedChild = CHILD_NAMES.includes(key) && CHILD_NAMES.some((other) => other in later);
    if (Object.hasOwn(later, key) || COMMON.includes(key) || isMisnamedChild) return 'later';
    return own(definition?.props, key) ? 'catalog' : undefined;
  };
  const notes = compiler.notes.length;
  const props = respell(body, spelling, originOf, values);
  const icon = type === 'Icon' ? own(body.name, 'literalString') : undefined;
  if (definition?.verifyNested) {
    // What needed repair is known to break the schema.
    if (compiler.notes.length === notes) verify(definition.verifyNested, body, compiler);
  } else if (typeof icon === 'string' && (!iconNames.includes(icon) || LATER_ICONS.test(icon))) {
    compiler.pedantic(`is ${quote(icon)}, which is not a v0.8 icon.`, 'name');
  }
  return Object.assign(props, { component: adapt(type, props, compiler) });
}

function verify(check: Imported['verify'], body: JsonObject, compiler: Compiler): void {
  try {
    check(new Values(compiler).unwrap(body) as JsonObject, compiler);
  } catch (error) {
    compiler.repair(toFault(error), 'It is used anyway.');
  }
}

function readProps(type: string, body: JsonObject, values: Values): JsonObject {
  const { compiler } = values;
  const spelling = own(SPELLINGS, type) as Spelling | undefined;
  const definition = compiler.catalog?.components.get(type);
  if (spelling && (!definition || definition.basic)) return readBasic(type, body, spelling, values);
  if (definition?.basic) compiler.pedantic('is not a v0.8 component.');
  const isAction = (key: string) => definition?.props[key]?.traits?.kind === 'action';
  const props = mapValues(body, (value, key) =>
    compiler.at(key, () => (isAction(key) ? values.action(value) : values.unwrap(value))),
  );
  return { ...props, component: type };
}

/** Flattens a v0.8 component into today's form, and compiles that. */
export function component(input: unknown, compiler: Compiler): ReadComponent {
  const isFlat = typeof own(input, 'component') === 'string';
  const raw = isFlat ? (input as JsonObject) : checked(schemas.component, input, compiler);
  const { id, weight, component: nested, ...others } = raw;
  compiler.subject = `Component ${quote(id)}: `;
  compiler.base = compiler.keys.length;
  const values = new Values(compiler);
  let flat: JsonObject;
  if (typeof nested === 'string') {
    const fault = compiler.fault(`must hold the props in v0.8, as in {${quote(nested)}: {…}}.`, 'component');
    compiler.repair(fault, 'They are read from beside it.');
    flat = readProps(nested, others, values);
  } else {
    const [entry, second] = Object.entries(nested as JsonObject);
    if (!entry || second || !isObject(entry[1])) {
      throw compiler.fault('must hold exactly one type, as in {"Text": {…}}.', 'component');
    }
    const [type, body] = entry as [string, JsonObject];
    flat = compiler.at('component', () => compiler.at(type, () => readProps(type, body, values)));
  }
  const { seeds } = values;
  return { ...compileComponent({ ...flat, id, ...(weight !== undefined && { weight }) }, compiler), seeds };
}
