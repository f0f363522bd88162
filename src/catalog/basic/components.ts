import { mapValues } from '../../shared/json.js';
import type { ComponentDefinition } from '../catalog.js';
import type { Props, Values } from '../prop-type.js';
import { t } from '../types.js';
import { iconType } from './icon-type.js';
import { choiceMisfit, momentMisfit, numberMisfit, sliderMisfit } from './misfits.js';

const text = t.string().dynamic();
const label = text.optional();
const align = t.enum('start', 'center', 'end', 'stretch').default('stretch');
const justify = t.enum('start', 'center', 'end', 'spaceBetween', 'spaceAround', 'spaceEvenly', 'stretch');
const line = { children: t.children(), justify: justify.default('start'), align };

const moment = label.with<string | undefined>({
  misfit: momentMisfit,
  compile(raw, compiler) {
    const value = text.read(raw, compiler) as string;
    compiler.format('moment', value);
    return value;
  },
});

/** Each has the props of every protocol version; a dialect reports the ones that its own version lacks. */
const components = {
  Text: {
    description: 'Text, with Markdown but no HTML or images. Links may show as plain text.',
    props: { text, variant: t.enum('h1', 'h2', 'h3', 'h4', 'h5', 'caption', 'body').default('body') },
  },
  Image: {
    props: {
      url: t.url('image').dynamic(),
      description: label,
      fit: t.enum('contain', 'cover', 'fill', 'none', 'scaleDown').optional(),
      variant: t
        .enum('icon', 'avatar', 'smallFeature', 'mediumFeature', 'largeFeature', 'header')
        .default('mediumFeature'),
    },
  },
  Icon: { props: { name: iconType } },
  Video: { props: { url: t.url().dynamic(), posterUrl: t.url('image').dynamic().optional() } },
  AudioPlayer: { props: { url: t.url().dynamic(), description: label } },
  Row: { props: line, windowed: true },
  Column: { props: line, windowed: true },
  List: {
    props: {
      children: t.children(),
      direction: t.enum('vertical', 'horizontal').default('vertical'),
      align,
      listStyle: t.enum('ordered', 'unordered', 'none').optional(),
    },
    windowed: true,
  },
  Card: { props: { child: t.child() } },
  Tabs: { props: { tabs: t.array(t.object({ title: text, child: t.child() }), { minItems: 1 }) } },
  Modal: { description: 'A dialog that its trigger opens.', props: { trigger: t.child(), content: t.child() } },
  Divider: { props: { axis: t.enum('horizontal', 'vertical').default('horizontal') } },
  Button: {
    props: {
      child: t.child(),
      action: t.action(),
      variant: t.enum('default', 'primary', 'borderless').default('default'),
    },
    checks: true,
  },
  TextField: {
    props: {
      label: text,
      value: t.string().with<string>({ misfit: numberMisfit }).twoWay().optional(),
      variant: t.enum('shortText', 'longText', 'number', 'obscured').default('shortText'),
      placeholder: label,
      validationRegexp: t.string().optional(),
    },
    checks: true,
  },
  CheckBox: { props: { label: text, value: t.boolean().twoWay() }, checks: true },
  ChoicePicker: {
    props: {
      options: t.array(t.object({ label: text, value: t.string() })),
      value: t.array(t.string()).with<string[]>({ misfit: choiceMisfit }).twoWay(),
      label,
      variant: t.enum('mutuallyExclusive', 'multipleSelection').default('mutuallyExclusive'),
      displayStyle: t.enum('checkbox', 'chips').default('checkbox'),
      filterable: t.boolean().default(false),
      maxSelections: t.number({ integer: true }).optional(),
    },
    checks: true,
  },
  Slider: {
    props: {
      value: t.number().with<number>({ misfit: sliderMisfit }).twoWay(),
      max: t.number(),
      min: t.number().default(0),
      label,
      steps: t.number({ integer: true, minimum: 1 }).optional(),
    },
    checks: true,
  },
  DateTimeInput: {
    description: 'A date, a time or both, as ISO 8601.',
    props: {
      value: t.string().with<string>({ misfit: momentMisfit }).twoWay(),
      enableDate: t.boolean().default(false),
      enableTime: t.boolean().default(false),
      min: moment,
      max: moment,
      label,
    },
    checks: true,
  },
} satisfies Record<string, Omit<ComponentDefinition<Props>, 'name'>>;

export type BasicName = keyof typeof components;

/** The values that the element of a basic component gets. */
export type BasicProps<Name extends BasicName> = Values<(typeof components)[Name]['props']>;

/** The 18 basic components. Spread one into `defineComponent` to draw it your own way. */
export const basicComponents = mapValues<object, object>(components, (entry, name) => ({
  ...entry,
  name,
  basic: true,
})) as { readonly [Name in BasicName]: ComponentDefinition<(typeof components)[Name]['props']> };
