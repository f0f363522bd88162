/** The examples of a prompt. Each is tried against the catalog first, so none teaches what would be refused. */
import type { Catalog } from '../catalog/catalog.js';
import type { Vocabulary } from '../protocol/vocabulary.js';
import type { JsonObject } from '../shared/json.js';
import { type Example, fits, type Recipe, TRIAL_SPELLING } from './trial.js';
import { inventedExamples } from './invent.js';

const form =
  (checked: boolean): Recipe =>
  ({ pathKey, callKey, checksKey }) => {
    const name = { [pathKey]: '/name' };
    const checks = [{ condition: { [callKey]: 'required', args: { value: name } }, message: 'Enter your name' }];
    const action = { event: { name: 'join', context: { name } } };
    return {
      surfaceId: 'join',
      data: { name: '' },
      components: [
        { id: 'root', component: 'Column', children: ['name', 'send'] },
        { id: 'name', component: 'TextField', label: 'Name', value: name, ...(checked && { [checksKey]: checks }) },
        { id: 'send', component: 'Button', variant: 'primary', child: 'label', action },
        { id: 'label', component: 'Text', text: 'Join' },
      ],
    };
  };

const list =
  (component: string, formatted: boolean): Recipe =>
  ({ pathKey, callKey }) => {
    const value = '${name}: ${formatCurrency(value: ${price}, currency: ${/currency})}';
    const text = formatted ? { [callKey]: 'formatString', args: { value } } : { [pathKey]: 'name' };
    return {
      surfaceId: 'menu',
      data: { currency: 'EUR', items: [{ id: 1, name: 'Tea', price: 3 }] },
      components: [
        { id: 'root', component, children: { componentId: 'item', path: '/items' } },
        { id: 'item', component: 'Text', text },
      ],
    };
  };

const table: Recipe = ({ pathKey, callKey }) => {
  const [rows, ids] = [{ [pathKey]: '/orders' }, { [pathKey]: '/ids' }];
  const columns = [
    { key: 'id', label: 'Order' },
    { key: 'total', label: 'Total', format: 'currency', currency: 'EUR' },
    { key: 'status', label: 'Status', child: 'status' },
  ];
  return {
    surfaceId: 'orders',
    data: { ids: [], orders: [{ id: 'A1', total: 12.5, status: 'New' }] },
    components: [
      { id: 'root', component: 'Column', children: ['chart', 'table', 'any'] },
      { id: 'chart', component: 'Chart', type: 'bar', data: rows, x: 'id', series: [{ key: 'total', label: 'Total' }] },
      { id: 'table', component: 'Table', rows, columns, selection: ids },
      { id: 'status', component: 'Badge', text: { [pathKey]: 'status' } },
      { id: 'any', component: 'If', condition: { [callKey]: 'required', args: { value: ids } }, child: 'ship' },
      { id: 'ship', component: 'Button', child: 'label', action: { event: { name: 'ship', context: { ids } } } },
      { id: 'label', component: 'Text', text: 'Ship' },
    ],
  };
};

/** For each thing worth showing with the built-in components, the ways to show it, best first. */
const LESSONS: Recipe[][] = [
  [form(true), form(false)],
  [list('List', true), list('Column', true), list('List', false), list('Column', false)],
  [table],
];

function print({ surfaceId, data, components }: Example, catalog: Catalog, { version, idOf }: Vocabulary): string {
  const message = (key: string, payload: JsonObject) => JSON.stringify({ version, [key]: { surfaceId, ...payload } });
  const messages = [
    message('createSurface', { catalogId: idOf(catalog) }),
    ...(Object.keys(data).length ? [message('updateDataModel', { path: '/', value: data })] : []),
    message('updateComponents', { components }),
  ];
  return `<a2ui-json>\n[${messages.join(',\n')}]\n</a2ui-json>`;
}

/** Examples for the largest catalog, which is the one that a model copying their `catalogId` is best served by. */
export function examplesFor(catalogs: readonly Catalog[], vocabulary: Vocabulary): string[] {
  const catalog = catalogs.reduce((a, b) => (b.components.size > a.components.size ? b : a));
  const works = (recipe: Recipe) => fits(recipe(TRIAL_SPELLING), catalog);
  const lessons = LESSONS.flatMap((recipes) => recipes.find(works) ?? []);
  const recipes = lessons.length ? lessons : [inventedExamples(catalog, vocabulary).find(works) ?? []].flat();
  return recipes.map((recipe) => print(recipe(vocabulary), catalog, vocabulary));
}
