import { expect } from 'chai';
import { Store } from '/dist/a2ui-host.js';
import { button, deep, root, show, text, words } from './basic/harness.js';

const version = 'v0.9';
const create = (surfaceId = 's') => ({ version, createSurface: { surfaceId, catalogId: 'basic' } });
const update = (components, surfaceId = 's') => ({ version, updateComponents: { surfaceId, components } });
const says = (words, surfaceId) => [create(surfaceId), update([text('root', words)], surfaceId)];
const field = (props) => root('TextField', { label: 'Name', value: { path: '/name' }, ...props });

/** Parses `html` into the page, and records the events that bubble out of it. */
function mount(html = '<a2ui-host></a2ui-host>') {
  const stage = Object.assign(document.createElement('div'), { className: 'stage', innerHTML: html });
  const heard = { action: [], message: [], error: [], surface: [], text: [] };
  for (const [name, details] of Object.entries(heard)) {
    stage.addEventListener(`a2ui-${name}`, (event) => {
      details.push(event.detail);
      if (name === 'error') event.preventDefault();
    });
  }
  document.body.append(stage);
  return { stage, heard, host: stage.querySelector('a2ui-host'), hosts: [...stage.querySelectorAll('a2ui-host')] };
}

/** A stream that a test feeds by hand. `write` resolves when the host has shown what it was given. */
function feed(host, options) {
  let controller;
  const done = host.consume(new ReadableStream({ start: (c) => (controller = c) }), options);
  const write = async (chunk) => {
    controller.enqueue(chunk);
    await new Promise((resolve) => setTimeout(resolve));
    await host.updateComplete;
  };
  const finish = async (how) => {
    how(controller);
    await done;
    await host.updateComplete;
  };
  return { write, finish };
}

describe('<a2ui-host>', () => {
  it('changes state at once and the DOM at the next frame', async () => {
    const { host, heard } = mount();
    host.receive([...says({ path: '/a' }), { version, updateDataModel: { surfaceId: 's', value: { a: 'Hi' } } }]);
    expect([host.getDataModel('s'), words(host)]).to.deep.equal([{ a: 'Hi' }, '']);
    await host.updateComplete;
    expect(words(host)).to.equal('Hi');
    host.receive({ version, deleteSurface: { surfaceId: 's' } });
    await host.updateComplete;
    expect([host.getDataModel('s'), words(host)]).to.deep.equal([undefined, '']);
    expect(heard.surface.map(({ status }) => status)).to.deep.equal(['waiting', 'ready', 'deleted']);
  });

  it('reports bad input instead of throwing', async () => {
    const { host, heard } = mount();
    const circular = {};
    circular.self = circular;
    for (const input of [undefined, null, 7, {}, [[]], '{"createSurface": oops', circular, () => {}]) {
      const before = heard.error.length;
      host.receive(input);
      await host.updateComplete;
      expect(heard.error.length, String(input)).to.equal(before + 1);
    }
  });

  it('passes on prose, and warns when that is all that src has', async () => {
    const { host, heard } = mount();
    host.fetch = async () => new Response('Sorry, I cannot draw that.');
    host.src = '/agent';
    await new Promise((resolve) => host.addEventListener('a2ui-error', resolve));
    await Promise.resolve();
    expect(heard.text).to.deep.equal([{ text: 'Sorry, I cannot draw that.', turnId: host.turns[0].id }]);
    expect(heard.error.map(({ severity }) => severity)).to.deep.equal(['warning']);
  });

  it('reads an inline script after page code has configured it', async () => {
    const messages = says('Inline').map((message) => ({ ...message, version: undefined }));
    const { host } = mount(
      `<a2ui-host><script type="application/a2ui+json">${JSON.stringify(messages)}</script></a2ui-host>`,
    );
    host.validation = 'lenient';
    await host.updateComplete;
    expect(words(host)).to.equal('Inline');
  });

  it('takes the properties that were set before the upgrade', async () => {
    const host = document.implementation.createHTMLDocument().createElement('a2ui-host');
    Object.assign(host, { messages: says('Early'), limits: { surfaces: 3 }, readonly: true });
    mount('').stage.append(host);
    await host.updateComplete;
    expect([words(host), host.limits.surfaces, host.hasAttribute('readonly')]).to.deep.equal(['Early', 3, true]);
  });

  it('applies only the tail of a longer history, and starts over for another', async () => {
    const { host, heard } = mount();
    const history = [create(), update([field()])];
    host.messages = history;
    await host.updateComplete;
    const [input] = deep(host, 'input');
    host.messages = [...structuredClone(history), ...says('More', 't')];
    await host.updateComplete;
    expect(deep(host, 'input')[0]).to.equal(input);
    expect(words(host)).to.equal('Name More');
    host.messages = says('Other');
    await host.updateComplete;
    expect([words(host), heard.error]).to.deep.equal(['Other', []]);
  });

  it('places the surfaces of a shared store, and fires each event once', async () => {
    const { hosts, heard } = mount('<a2ui-host surface-id="a"></a2ui-host><a2ui-host surface-id="b"></a2ui-host>');
    const store = new Store();
    for (const host of hosts) host.store = store;
    store.receive([...says('First', 'a'), create('b'), update(button('root'), 'b'), create('b')]);
    await hosts[0].updateComplete;
    expect(hosts.map(words)).to.deep.equal(['First', 'root']);
    deep(hosts[1], 'button')[0].click();
    expect([heard.error.length, heard.action.length, heard.message.length]).to.deep.equal([1, 1, 2]);
  });

  it('keeps a cancelled action from the agent', async () => {
    const { host, heard } = mount();
    host.receive([create(), update(button('root'))]);
    await host.updateComplete;
    host.addEventListener('a2ui-action', (event) => event.preventDefault(), { once: true });
    deep(host, 'button')[0].click();
    expect(heard.message).to.deep.equal([]);
    deep(host, 'button')[0].click();
    expect(heard.message.map(({ message }) => message.action.name)).to.deep.equal(['root']);
  });

  it('takes no action while busy, and no edit while read-only', async () => {
    const ui = await show([root('Column', { children: ['name', 'go'] }), field({ id: 'name' }), ...button('go')]);
    await ui.after(() => (ui.host.busy = true));
    await ui.click(ui.one('button'));
    await ui.type(ui.one('input'), 'Ada');
    await ui.after(() => Object.assign(ui.host, { busy: false, readonly: true }));
    await ui.click(ui.one('button'));
    await ui.type(ui.one('input'), 'Bob');
    expect([ui.actions, ui.model(), ui.one('input').readOnly]).to.deep.equal([[], { name: 'Ada' }, true]);
  });

  it('restores a snapshot with what was typed, but for passwords', async () => {
    const secret = field({ id: 'pin', value: { path: '/pin' }, variant: 'obscured' });
    const ui = await show([root('Column', { children: ['name', 'pin'] }), field({ id: 'name' }), secret]);
    await ui.type(ui.all('input')[0], 'Ada');
    await ui.type(ui.all('input')[1], '1234');
    const { host, heard } = mount();
    host.receive(JSON.stringify(ui.host.snapshot()));
    await host.updateComplete;
    expect([deep(host, 'input').map(({ value }) => value), heard.error]).to.deep.equal([['Ada', ''], []]);
  });

  it('follows the nearest lang', async () => {
    const { host, stage } = mount('<p lang="de"><a2ui-host></a2ui-host></p>');
    host.receive(says({ call: 'formatNumber', args: { value: 1234.5 } }));
    await host.updateComplete;
    expect(words(host)).to.equal('1.234,5');
    stage.firstChild.lang = 'en';
    await Promise.resolve();
    await host.updateComplete;
    expect(words(host)).to.equal('1,234.5');
  });

  describe('content far below the screen', () => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const far = async (messages) => {
      const { host } = mount('<div style="height: 300vh"></div><a2ui-host></a2ui-host>');
      host.receive(messages);
      await host.updateComplete;
      return host;
    };
    const additions = {
      'a child': [
        [create(), update([root('Column', { children: ['a'] }), text('a')])],
        update([root('Column', { children: ['a', 'b'] }), text('b')]),
      ],
      'a surface': [says('a'), says('b', 't')],
      Markdown: [says('**a**'), update([text('root', '**a** b')])],
    };

    const ids = Array.from({ length: 240 }, (_, i) => `${i}`);
    const cards = ids.flatMap((id) => [{ id, component: 'Card', child: `t${id}` }, text(`t${id}`, 'x')]);
    const large = {
      surface: [create(), update([root('Column', { children: ids }), ...cards])],
      chat: ids.flatMap((id) => [create(id), update([root('Card', { child: 'x' }), text('x')], id)]),
    };

    for (const [what, messages] of Object.entries(large)) {
      it(`of a large ${what} follows in the next frames, though nothing waits for it`, async () => {
        const host = await far([]);
        const count = () => host.shadowRoot.querySelectorAll('a2h-card').length;
        // A first round loads the chunks.
        host.receive(messages);
        await host.updateComplete;
        host.reset();
        await host.updateComplete;
        host.receive(messages);
        await frame();
        expect(count()).to.be.within(1, 239);
        for (let i = 0; i < 5; i++) await frame();
        expect(count()).to.equal(240);
      });

      it(`of a large ${what} is all there for printing at once`, async () => {
        const host = await far([]);
        host.receive(messages);
        dispatchEvent(new Event('beforeprint'));
        expect(host.shadowRoot.querySelectorAll('a2h-card').length).to.equal(240);
        dispatchEvent(new Event('afterprint'));
      });
    }

    for (const [what, [first, next]] of Object.entries(additions)) {
      it(`has ${what} when updateComplete resolves`, async () => {
        const host = await far(first);
        host.receive(next);
        await frame();
        await host.updateComplete;
        expect(words(host)).to.equal('a b');
      });

      it(`gets ${what} in the next frame`, async () => {
        const host = await far(first);
        host.receive(next);
        await frame();
        expect(words(host)).to.equal('a b');
      });
    }
  });

  describe('consume', () => {
    const opening = `${JSON.stringify(create())}\n`;
    const whole = JSON.stringify(
      update([root('Column', { children: ['go', 'b'] }), ...button('go'), text('b', 'Last')]),
    );
    const cut = whole.indexOf('{"id":"b"') + 5;

    it("shows the page's placeholder until the root comes or the stream ends", async () => {
      const { host, heard } = mount('<a2ui-host><p slot="placeholder">Thinking</p></a2ui-host>');
      const { write, finish } = feed(host);
      await write(opening);
      expect(words(host)).to.equal('Thinking');
      await finish((stream) => stream.close());
      expect([words(host), heard.error.map(({ code }) => code)]).to.deep.equal(['', ['MISSING_ROOT']]);
    });

    it('previews finished components, which take no action until the message is whole', async () => {
      const { host, heard } = mount();
      const { write } = feed(host);
      await write(opening + whole.slice(0, cut));
      const [control] = deep(host, 'button');
      control.click();
      expect([words(host).split(' ')[0], heard.action]).to.deep.equal(['go', []]);
      expect(JSON.stringify(host.snapshot())).not.to.include('Button');
      await write(whole.slice(cut));
      control.click();
      expect([words(host), heard.action.length]).to.deep.equal(['go Last', 1]);
    });

    for (const [ending, how] of Object.entries({ ends: (s) => s.close(), fails: (s) => s.error(new Error('reset')) })) {
      it(`rolls the preview back, with one error, when the stream ${ending} inside it`, async () => {
        const { host, heard } = mount();
        const { write, finish } = feed(host);
        await write(JSON.stringify(says('Kept')) + whole.slice(0, cut));
        expect(words(host)).to.equal('go');
        await finish(how);
        expect([words(host), heard.error.map(({ severity }) => severity)]).to.deep.equal(['Kept', ['error']]);
      });
    }

    it('stops quietly when its signal aborts', async () => {
      const { host, heard } = mount();
      const controller = new AbortController();
      const { write, finish } = feed(host, { signal: controller.signal });
      await write(JSON.stringify(says('Kept')) + whole.slice(0, cut));
      await finish(() => controller.abort());
      expect([words(host), heard.error]).to.deep.equal(['Kept', []]);
    });

    it('reads a response of server-sent events, and reports an HTTP error', async () => {
      const { host, heard } = mount();
      const events = says('Events').map(
        (message) => `${JSON.stringify(message, null, 1).replace(/^/gm, 'data: ')}\n\n`,
      );
      await host.consume(
        new Response(`: hello\n\n${events.join('')}`, { headers: { 'content-type': 'text/event-stream' } }),
      );
      await host.consume(new Response('Down', { status: 503 }));
      await host.updateComplete;
      expect([words(host), heard.text, heard.error.length]).to.deep.equal(['Events', [], 1]);
      expect(heard.error[0].message).to.include('503');
    });
  });
});
