import { iconNames } from '../../catalog/basic/icon-type.js';
import type { Compiler } from '../../catalog/compiler.js';
import { compileComponent } from '../../catalog/component.js';
import { quote } from '../../shared/fault.js';
import { equal, isObject, type JsonObject, mapValues, own, put } from '../../shared/json.js';
import type { ReadComponent, Write } from '../common/dialect.js';
import { checked, type Validator } from '../common/shape.js';
import * as schemas from './schemas.generated.js';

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

const LITERALS = ['literalString', 'literalNumber', 'literalBoolean', 'literalArray'];
const EMPTY = new Map<unknown, unknown>([
  [text, ''],
  [count, 0],
  [flag, false],
  [strings, []],
  [children, []],
]);
const LATER_ICONS = /^(?:fastForward|pause|play|rewind|skip|stop|volume)/;

/** Unwraps by form alone, so that custom components are translated too. */
function unwrap(value: unknown, seeds: Write[], compiler: Compiler): unknown {
  if (Array.isArray(value)) return value.map((item) => unwrap(item, seeds, compiler));
  if (!isObject(value)) return value;
  const literal = LITERALS.map((key) => value[key]).find((item) => item !== undefined);
  const { path, template, explicitList } = value;
  if (typeof path === 'string') {
    const { keys } = compiler.syntax.path(path);
    if (literal !== undefined && keys.length) seeds.push({ keys, value: literal });
    return { path };
  }
  if (isObject(template)) return { componentId: template.componentId, path: template.dataBinding };
  return literal ?? explicitList ?? mapValues(value, (item) => unwrap(item, seeds, compiler));
}

function unwrapAction(raw: unknown, seeds: Write[], compiler: Compiler): JsonObject {
  const { name, context = [] } = checked<{ name: string; context?: JsonObject[] }>(action, raw, compiler);
  const values: JsonObject = {};
  for (const { key, value } of context) {
    put(values, key as string, Object.keys(value as JsonObject).length ? unwrap(value, seeds, compiler) : '');
  }
  return { event: { name, context: values } };
}

function respell(raw: JsonObject, spelling: Spelling, seeds: Write[], compiler: Compiler): JsonObject {
  const props: JsonObject = {};
  for (const [key, value] of Object.entries(raw)) {
    const entry = own(spelling, key) as Spelling[string] | undefined;
    if (!entry) {
      compiler.repair(compiler.fault(`is unknown. Known: ${Object.keys(spelling).join(', ')}.`, key), 'It is ignored.');
      continue;
    }
    const [name = key, wrapper] = entry;
    props[name] = compiler.at(key, () => {
      if (!wrapper) return value;
      if (wrapper === action) return unwrapAction(value, seeds, compiler);
      if (typeof wrapper === 'object') {
        if (!Array.isArray(value)) return value;
        return value.map((item, i) =>
          compiler.at(i, () => (isObject(item) ? respell(item, wrapper, seeds, compiler) : item)),
        );
      }
      if (!isObject(value)) {
        compiler.repair(compiler.fault(`must be an object such as {"path": …}.`), 'It is read as a literal.');
        return value;
      }
      checked(wrapper, value, compiler);
      const icon = key === 'name' ? (value.literalString as string | undefined) : undefined;
      if (icon !== undefined && (!iconNames.includes(icon) || LATER_ICONS.test(icon))) {
        compiler.pedantic(`is ${quote(icon)}, which is not a v0.8 icon.`);
      }
      return Object.keys(value).length ? unwrap(value, seeds, compiler) : EMPTY.get(wrapper);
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
    props.variant = props.maxSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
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

/** Flattens a v0.8 component into today's form, and compiles that. */
export function component(input: unknown, compiler: Compiler): ReadComponent {
  const raw = checked<{ id: string; weight?: number; component: JsonObject }>(schemas.component, input, compiler);
  const { id, weight } = raw;
  compiler.subject = `Component ${quote(id)}: `;
  compiler.base = compiler.keys.length;
  const [entry, ...others] = Object.entries(raw.component);
  if (!entry || others.length || !isObject(entry[1])) {
    throw compiler.fault('must hold exactly one type, as in {"Text": {…}}.', 'component');
  }
  const [type, body] = entry as [string, JsonObject];
  const seeds: Write[] = [];
  const flat = compiler.at('component', () =>
    compiler.at(type, (): JsonObject => {
      const spelling = own(SPELLINGS, type) as Spelling | undefined;
      const definition = compiler.catalog?.components.get(type);
      if (spelling && (!definition || definition.basic)) {
        const props = respell(body, spelling, seeds, compiler);
        return Object.assign(props, { component: adapt(type, props, compiler) });
      }
      if (definition?.basic) compiler.pedantic('is not a v0.8 component.');
      const isAction = (key: string) => definition?.props[key]?.traits?.kind === 'action';
      const props = mapValues(body, (value, key) =>
        compiler.at(key, () => (isAction(key) ? unwrapAction : unwrap)(value, seeds, compiler)),
      );
      return { ...props, component: type };
    }),
  );
  return { ...compileComponent({ ...flat, id, ...(weight !== undefined && { weight }) }, compiler), seeds };
}
