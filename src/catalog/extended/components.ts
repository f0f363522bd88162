import { mapValues } from '../../shared/json.js';
import { toText } from '../../values/coerce.js';
import { basicComponents } from '../basic/components.js';
import type { ComponentDefinition } from '../catalog.js';
import type { Props, Values } from '../prop-type.js';
import { t } from '../types.js';

const text = t.string().dynamic();
const label = text.optional();
const scalar = t.oneOf(t.string(), t.number());
/** Text, for which a model may well write a bare number. */
const figure = scalar.dynamic().parse(toText, 'is no text');
const tone = t.enum('neutral', 'info', 'success', 'warning', 'danger').dynamic();
const format = t.enum('text', 'number', 'currency', 'percent', 'date').optional();
const open = t.boolean().twoWay().optional();

const column = t.object({
  key: t.string().alias('field').optional(),
  label: label.alias('header'),
  format,
  currency: label,
  align: t.enum('start', 'center', 'end').optional(),
  child: t.child({ each: 'rows' }).optional(),
});

const file = t.object({
  fileId: t.string(),
  fileName: t.string(),
  fileSize: t.number({ integer: true }),
  mimeType: t.string(),
  inlineData: t.string().optional(),
});

const components = {
  Table: {
    description:
      "Each row is an object, and a column shows the field that its key names, as plain text. percent shows 0.25 as 25%. A column's child is shown in each of its cells. It and action are in the row's scope, as in a template.",
    props: {
      columns: t.array(t.oneOf(column, t.string()), { minItems: 1 }),
      rows: t.items(),
      caption: label,
      rowKey: t.string().default('id'),
      selection: t.array(scalar).twoWay().optional().describe('Bind it to get checkboxes. It holds rowKey values.'),
      sortable: t.boolean().default(true),
      filterable: t.boolean().default(false),
      downloadable: t.boolean().default(false),
      action: t.action().optional(),
    },
  },
  Chart: {
    description:
      "x and each series' key name fields of the rows in data. Give dates as ISO 8601. A pie has one series. action is in the scope of the chosen row.",
    props: {
      type: t.enum('bar', 'line', 'area', 'pie', 'scatter'),
      data: t.items(),
      x: t.string(),
      series: t.array(t.oneOf(t.object({ key: t.string(), label }), t.string()), { minItems: 1 }),
      stacked: t.boolean().default(false),
      format,
      currency: label,
      title: label,
      action: t.action().optional(),
    },
  },
  Select: {
    description: 'A searchable dropdown. value is a string, or an array with multiple.',
    props: {
      label,
      options: t.items(t.oneOf(t.object({ label, value: scalar }), t.string())),
      value: t.oneOf(t.string(), t.array(t.string())).twoWay(),
      multiple: t.boolean().default(false),
      placeholder: label,
    },
    checks: true,
  },
  FileUpload: {
    description: 'accept is as in "image/*,.pdf". maxSize is in bytes. action follows each change.',
    props: {
      label,
      value: t.array(file).twoWay(),
      accept: label,
      maxSize: t.number().dynamic().optional(),
      multiple: t.boolean().default(false),
      action: t.action().optional(),
    },
    checks: true,
  },
  Metric: {
    description: 'A key figure.',
    props: {
      label: text,
      value: figure,
      change: figure.optional(),
      trend: t.enum('up', 'down', 'flat').dynamic().optional(),
    },
  },
  Badge: { props: { text: figure, tone: tone.default('neutral') } },
  Alert: { props: { text, title: label, tone: tone.default('info') } },
  Progress: {
    description: 'Indeterminate without a value.',
    props: { value: t.number().dynamic().optional(), max: t.number().dynamic().default(100), label },
  },
  Link: { props: { text, url: t.url('link').dynamic() } },
  If: {
    props: {
      condition: t.boolean().dynamic(),
      child: t.child({ when: ({ condition }) => condition }),
      otherwise: t.child({ when: ({ condition }) => !condition }).optional(),
    },
  },
  Disclosure: { description: 'A section that folds.', props: { title: text, child: t.child(), open } },
  Grid: {
    description: 'Has fewer columns when narrow.',
    props: { children: t.children(), columns: t.number({ integer: true, minimum: 1 }).optional() },
  },
  Modal: {
    ...basicComponents.Modal,
    description: 'A dialog that its trigger opens. Bind open to open or close it yourself, or with set.',
    props: { trigger: t.child().optional(), content: t.child(), open },
  },
} satisfies Record<string, Omit<ComponentDefinition<Props>, 'name'>>;

export type ExtendedName = keyof typeof components;

/** The values that the element of an extended component gets. */
export type ExtendedProps<Name extends ExtendedName> = Values<(typeof components)[Name]['props']>;

/** What the extended catalog adds to the basic components. Spread one into `defineComponent` to draw it your own way. */
export const extendedComponents = mapValues<object, object>(components, (entry, name) => ({ ...entry, name })) as {
  readonly [Name in ExtendedName]: ComponentDefinition<(typeof components)[Name]['props']>;
};
