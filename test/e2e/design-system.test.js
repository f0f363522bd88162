/** Web Awesome's elements, mapped into a catalog. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { column, create, define, each, text, write } from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const folder = fileURLToPath(new URL('../../node_modules/@awesome.me/webawesome/dist-cdn', import.meta.url));
const serve = express().use(express.static(folder), (request, response) => response.status(204).end());
const openHost = useHost(serve, [], "script-src 'self'");

/** Runs in the page. */
async function mapWebAwesome() {
  const names = ['radio-group', 'select', 'tab-group', 'input', 'button'];
  await Promise.all(names.map((name) => import(`/files/components/${name}/${name}.js`)));
  const { basicCatalog, basicComponents, css, defineComponent, html, t } = await import('/dist/a2ui-host.js');
  const words = t.string().dynamic();
  const writeValue = ({ set }, event) => set('value', event.target.value);
  const choice = (name, element) => ({
    name,
    element,
    props: { label: words.optional(), value: t.string().twoWay(), children: t.children() },
    checks: true,
    events: { change: writeValue },
  });
  const option = (name, element) => ({
    name,
    element,
    props: { label: words, value: words },
    properties: ({ props }) => ({ value: props.value, textContent: props.label }),
  });
  const components = [
    choice('RadioGroup', 'wa-radio-group'),
    option('Radio', 'wa-radio'),
    choice('Select', 'wa-select'),
    option('Option', 'wa-option'),
    {
      name: 'TabGroup',
      element: 'wa-tab-group',
      props: { tabs: t.children(), children: t.children() },
      slots: { tabs: 'nav' },
    },
    { ...option('Tab', 'wa-tab'), properties: ({ props }) => ({ panel: props.value, textContent: props.label }) },
    { name: 'Panel', element: 'wa-tab-panel', props: { name: t.string(), child: t.child() } },
    {
      ...basicComponents.TextField,
      element: 'wa-input',
      properties: ({ props: { label, value = '', variant } }) => ({
        label,
        value,
        type: variant === 'obscured' ? 'password' : 'text',
      }),
      events: { input: writeValue },
      styles: css`
        wa-input {
          outline-color: rgb(1, 2, 3);
        }
      `,
    },
    {
      name: 'Box',
      props: {},
      render: () => html`<p>Box</p>`,
      styles: css`
        p {
          border: 1px solid var(--a2ui-border);
          border-radius: var(--a2ui-radius);
        }
      `,
    },
  ];
  window.host.catalogs = [basicCatalog.extend({ components: components.map(defineComponent) })];
}

async function open(t, ...components) {
  const ui = await openHost(t);
  await ui.page.evaluate(mapWebAwesome);
  const action = { event: { name: 'go', context: { value: { path: '/value' } } } };
  const go = [{ id: 'go', component: 'Button', child: 'label', variant: 'primary', action }, text('label', 'go')];
  const sizes = ['Small', 'Large'].map((label) => ({ label, value: label[0] }));
  await ui.send(create(), write('/', { value: 'S', sizes }), define(column('root', ['it', 'go']), components, go));
  const sent = async () => (await ui.heard('action')).map(({ context }) => context.value);
  return { ...ui, sent };
}

const value = { path: '/value' };
const chooser = (component, option) => [
  { id: 'it', component, value, children: each('option', '/sizes'), accessibility: { label: 'Size' } },
  { id: 'option', component: option, label: { path: 'label' }, value: { path: 'value' } },
];

test('a radio group knows its radios, and sends the choice', async (t) => {
  const ui = await open(t, ...chooser('RadioGroup', 'Radio'));
  const group = ui.page.getByRole('radiogroup', { name: 'Size' });
  await group.waitFor();
  await ui.page.getByRole('radio', { name: 'Small', checked: true }).waitFor();
  await ui.page.getByRole('radio', { name: 'Large' }).click();
  await ui.button('go').click();
  assert.deepEqual(await ui.sent(), ['L']);
  await ui.send(write('/value', 'S'));
  await ui.page.getByRole('radio', { name: 'Small', checked: true }).waitFor();
});

test('a select shows its value, and sends the choice without submitting on Enter', async (t) => {
  const ui = await open(t, ...chooser('Select', 'Option'));
  const box = ui.page.getByRole('combobox', { name: 'Size' });
  await ui.settled();
  assert.equal(await box.inputValue(), 'Small');
  await box.press('Enter');
  await ui.page.getByRole('option', { name: 'Large' }).click();
  await ui.button('go').click();
  assert.deepEqual(await ui.sent(), ['L']);
});

test('tabs find their panels', async (t) => {
  const tab = (name) => [
    { id: `${name}-tab`, component: 'Tab', label: name, value: name },
    { id: `${name}-panel`, component: 'Panel', name, child: name },
    text(name, `Inside ${name}`),
  ];
  const group = { id: 'it', component: 'TabGroup', tabs: ['a-tab', 'b-tab'], children: ['a-panel', 'b-panel'] };
  const ui = await open(t, group, ...tab('a'), ...tab('b'));
  await ui.page.getByText('Inside a').waitFor();
  await ui.page.getByRole('tab', { name: 'b' }).click();
  await ui.page.getByText('Inside b').waitFor();
  assert.equal(await ui.page.getByText('Inside a').isVisible(), false);
});

test('an input is named and styled, and takes part in checks, Enter and secrets', async (t) => {
  const checks = [{ condition: { call: 'length', args: { value, min: 6 } }, message: 'Too short' }];
  const accessibility = { label: 'Password' };
  const ui = await open(t, {
    id: 'it',
    component: 'TextField',
    label: '',
    variant: 'obscured',
    value,
    checks,
    accessibility,
  });
  const input = ui.page.locator('input[aria-label=Password]');
  await input.fill('hun');
  await ui.press('Enter');
  await ui.page.getByRole('alert').getByText('Too short').waitFor();
  assert.deepEqual(await ui.sent(), []);
  await ui.type('ter2\n');
  assert.deepEqual(await ui.sent(), ['hunter2']);
  assert.doesNotMatch(await ui.page.evaluate(() => JSON.stringify(window.host.snapshot())), /hun/);
  assert.equal(await ui.page.locator('wa-input').evaluate((one) => getComputedStyle(one).outlineColor), 'rgb(1, 2, 3)');
});

test('tokens have their defaults in a custom component', async (t) => {
  const ui = await open(t, { id: 'it', component: 'Box' });
  const look = await ui.page
    .getByText('Box')
    .evaluate((p) => ['borderColor', 'borderRadius'].map((name) => getComputedStyle(p)[name]));
  assert.deepEqual(look, ['rgb(223, 226, 232)', '8px']);
});
