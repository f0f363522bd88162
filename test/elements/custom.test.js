import { expect } from 'chai';
import {
  A2uiElement,
  basicCatalog,
  basicComponents,
  defineComponent,
  defineFunction,
  html,
  t,
} from '/dist/a2ui-host.js';
import { button, required, root, show, text } from './basic/harness.js';

const using = (components, functions) => (host) => (host.catalogs = [basicCatalog.extend({ components, functions })]);

const Stepper = defineComponent({
  name: 'Stepper',
  props: { value: t.number().twoWay(), step: t.number().default(1), done: t.action().optional() },
  checks: true,
  render: ({ props: { value = 0, step, done }, set, act }) =>
    html`<button @click=${() => set('value', value + step)}>${value}</button>
      <button @click=${(event) => act(done, event)}>Done</button>`,
});

describe('a custom component', () => {
  it('reads and writes its binding, and its checks guard its action', async () => {
    const value = { path: '/n' };
    const done = { event: { name: 'done', context: { value } } };
    const ui = await show([root('Stepper', { value, step: 2, done, checks: [required('/n', 'Pick one')] })], {
      setup: using([Stepper]),
    });
    const [more, finish] = ui.all('button');
    await ui.click(finish);
    expect([ui.words(), ui.actions]).to.deep.equal(['0 Done Pick one', []]);
    await ui.click(more);
    await ui.click(finish);
    expect([ui.words(), ui.model(), ui.actions[0].context]).to.deep.equal(['2 Done', { n: 2 }, { value: 2 }]);
  });

  it('is validated like a basic one', async () => {
    const ui = await show(
      [
        root('Row', { children: ['a', 'b'] }),
        { id: 'a', component: 'Stepper', value: 'many' },
        { id: 'b', component: 'Stepper', value: 3, colour: 'red' },
      ],
      { setup: using([Stepper]) },
    );
    expect(ui.words()).to.equal('3 Done');
    expect(ui.errors.map(({ severity, path }) => [severity, path])).to.deep.equal([
      ['error', '/components/1/value'],
      ['warning', '/components/2/colour'],
    ]);
  });

  it('has named children and templates', async () => {
    const Panel = defineComponent({
      name: 'Panel',
      props: { footer: t.child(), children: t.children() },
      render: ({ props }) => html`<slot></slot><slot name=${props.footer.slot}></slot>`,
    });
    const ui = await show(
      [
        root('Panel', { footer: 'end', children: { componentId: 'item', path: '/items' } }),
        text('item', { path: '.' }),
        text('end'),
      ],
      { data: { items: ['a', 'b'] }, setup: using([Panel]) },
    );
    expect(ui.words()).to.equal('a b end');
  });

  it('that throws is reported once, spares its siblings, and recovers', async () => {
    const Fussy = defineComponent({
      name: 'Fussy',
      props: { value: t.string().dynamic() },
      render: ({ props }) => JSON.parse(props.value),
    });
    const ui = await show(
      [root('Row', { children: ['a', 'b'] }), { id: 'a', component: 'Fussy', value: { path: '/v' } }, text('b')],
      {
        setup: using([Fussy]),
      },
    );
    expect([ui.words(), ui.errors.map(({ code }) => code)]).to.deep.equal(['b', ['EXECUTION_ERROR']]);
    await ui.write('/v', '"a"');
    expect(ui.words()).to.equal('a b');
  });

  it('can be an existing element, even one that is defined later', async () => {
    const Switch = defineComponent({
      name: 'Switch',
      props: { on: t.boolean().twoWay(), caption: t.child() },
      element: 'kit-switch',
      properties: ({ props }) => ({ checked: props.on }),
      slots: { caption: 'label' },
      events: { 'kit-change': ({ set }, event) => set('on', event.detail) },
    });
    const ui = await show([root('Switch', { on: { path: '/on' }, caption: 'c' }), text('c', 'Lights')], {
      data: { on: true },
      setup: using([Switch]),
    });
    customElements.define(
      'kit-switch',
      class extends HTMLElement {
        #root = this.attachShadow({ mode: 'open' });
        set checked(on) {
          this.#root.innerHTML = `<slot name="label"></slot> ${on ? 'on' : 'off'}`;
        }
      },
    );
    await customElements.whenDefined('kit-switch');
    await ui.host.updateComplete;
    expect(ui.words()).to.equal('Lights on');
    await ui.after(() => ui.one('kit-switch').dispatchEvent(new CustomEvent('kit-change', { detail: false })));
    expect([ui.words(), ui.model()]).to.deep.equal(['Lights off', { on: false }]);
  });

  it('can be a subclass, and can replace a basic one', async () => {
    class Link extends A2uiElement {
      render() {
        return html`<a @click=${() => this.binding.act()}><slot></slot></a>`;
      }
    }
    const ui = await show(button('root'), {
      setup: using([defineComponent({ ...basicComponents.Button, view: Link })]),
    });
    await ui.click(ui.one('a'));
    expect([ui.all('button'), ui.actions.length]).to.deep.equal([[], 1]);
  });
});

describe('a custom catalog', () => {
  it('adds functions, which may be asynchronous', async () => {
    const results = [];
    const shout = defineFunction({
      name: 'shout',
      args: { value: t.string().dynamic() },
      returns: 'string',
      run: ({ value }) => (results[results.length] = Promise.resolve(value.toUpperCase())),
    });
    const ui = await show([text('root', { call: 'formatString', args: { value: '${shout(value: /v)}!' } })], {
      data: { v: 'hey' },
      setup: using([], [shout]),
    });
    await new Promise((resolve) => setTimeout(resolve));
    await ui.host.updateComplete;
    expect([ui.words(), results.length]).to.deep.equal(['HEY!', 1]);
  });

  it('restricts the basic one', async () => {
    const ui = await show([root('Column', { children: ['a', 'b'] }), text('a'), { id: 'b', component: 'Divider' }], {
      setup: (host) => (host.catalogs = [basicCatalog.only('Column', 'Text')]),
    });
    expect([ui.words(), ui.errors.length]).to.deep.equal(['a', 1]);
    expect(ui.errors[0].message).to.include('Use one of: Text, Column.');
  });
});
