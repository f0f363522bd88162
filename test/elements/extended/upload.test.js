import { expect } from 'chai';
import { at, button, description, event, frames, page, part, show, words } from './harness.js';

const file = (name, type = 'application/pdf', content = 'Top secret report') => new File([content], name, { type });
const upload = (props) => part('upload', 'FileUpload', { label: 'Receipt', value: at('/files'), ...props });
const send = button('Send', event('send', { files: at('/files') }));
const names = (ui) => (ui.model().files ?? []).map(({ fileName }) => fileName);

async function drop(ui, ...files) {
  const dataTransfer = { types: ['Files'], files };
  const dropped = Object.assign(new Event('drop', { bubbles: true, cancelable: true }), { dataTransfer });
  await ui.after(() => ui.one('input[type=file]').dispatchEvent(dropped));
}

async function until(test) {
  while (!test()) await frames(1);
}

/** A host whose uploads the test ends, each through its entry in `uploads`. */
async function showWithUploads(components, options) {
  const uploads = [];
  const store = (file, options) =>
    new Promise((resolve, reject) => uploads.push({ file, ...options, resolve, reject }));
  const ui = await show(components, { ...options, setup: (host) => (host.upload = store) });
  const end = async (number, how = 'resolve') => {
    uploads[number][how](how === 'resolve' ? `s3://${number}` : new Error('Disk full'));
    await frames();
  };
  return Object.assign(ui, { uploads, end });
}

describe('FileUpload', () => {
  it('shows progress, holds the button back, and then sends the reference', async () => {
    const ui = await showWithUploads(page(upload(), send));
    await drop(ui, file('a.pdf'));
    await ui.after(() => ui.uploads[0].onProgress(0.4));
    expect(ui.one('[role=progressbar]').ariaValueNow).to.equal('40');
    await ui.press('Send');
    expect([ui.contexts(), description(ui.one('input'))]).to.eql([[], 'Please wait for the upload to finish.']);
    await ui.end(0);
    await ui.press('Send');
    const reference = { fileId: 's3://0', fileName: 'a.pdf', fileSize: 17, mimeType: 'application/pdf' };
    expect([ui.contexts(), description(ui.one('input')), ui.errors]).to.eql([[{ files: [reference] }], '', []]);
  });

  it('holds back any button that carries it with the whole data model, and no other', async () => {
    const components = page(upload(), button('Other', event('other')));
    const ui = await showWithUploads(components);
    await drop(ui, file('a.pdf'));
    await ui.press('Other');
    expect(ui.actions).to.have.length(1);
    ui.host.reset();
    ui.host.receive({ version: 'v0.9', createSurface: { surfaceId: 's', catalogId: 'extended', sendDataModel: true } });
    await ui.update(components);
    expect(ui.uploads[0].signal.aborted).to.equal(true);
    await drop(ui, file('b.pdf'));
    await ui.press('Other');
    expect(ui.actions).to.have.length(1);
  });

  it('cancels, retries and removes', async () => {
    const ui = await showWithUploads(page(upload({ multiple: true }), send));
    await drop(ui, file('a.pdf'), file('b.pdf'), file('c.pdf'));
    await ui.press('Cancel a.pdf');
    await Promise.all([ui.end(0), ui.end(1, 'reject'), ui.end(2)]);
    expect([ui.uploads[0].signal.aborted, names(ui)]).to.eql([true, ['c.pdf']]);
    expect(ui.words()).to.contain('b.pdf could not be uploaded.');
    expect(ui.warnings()).to.eql(['An upload failed: Disk full']);
    await ui.press('Retry b.pdf');
    await ui.end(3);
    await ui.press('Remove c.pdf');
    expect(names(ui)).to.eql(['b.pdf']);
  });

  it('refuses a wrong type, size or number on the field, and keeps what it has', async () => {
    const ui = await showWithUploads(page(upload({ accept: 'image/*, .PDF', maxSize: 2048 })));
    await drop(ui, file('a.pdf', ''));
    await ui.end(0);
    const refusals = [];
    for (const files of [
      [file('a.exe', '')],
      [file('big.png', 'image/png', 'x'.repeat(2049))],
      [file('b.pdf'), file('c.pdf')],
    ]) {
      await drop(ui, ...files);
      refusals.push(words(ui.one('[role=alert]')));
    }
    expect(refusals).to.eql([
      'a.exe is not an accepted type of file. Choose image or PDF.',
      'big.png is too large. The limit is 2 kB.',
      'Only one file can be attached.',
    ]);
    expect([ui.uploads.length, names(ui)]).to.eql([1, ['a.pdf']]);
    await drop(ui, file('b.png', 'image/png'));
    await ui.end(1);
    expect([names(ui), words(ui.one('[role=alert]'))]).to.eql([['b.png'], '']);
  });

  it('sends its action once all have arrived and the host is free, and after a removal', async () => {
    const ui = await showWithUploads(
      page(upload({ multiple: true, action: event('changed', { files: at('/files') }) })),
    );
    await drop(ui, file('a.pdf'), file('b.pdf'));
    await ui.end(0);
    ui.host.busy = true;
    await ui.end(1);
    expect(ui.actions).to.eql([]);
    await ui.after(() => (ui.host.busy = false));
    await ui.press('Remove a.pdf');
    expect(ui.contexts().map(({ files }) => files.length)).to.eql([2, 1]);
  });

  it('goes on while If hides it, and stops when the agent removes it', async () => {
    const ui = await showWithUploads(page([part('if', 'If', { condition: at('/on'), child: 'upload' }), upload()]), {
      data: { on: true },
    });
    await drop(ui, file('a.pdf'));
    await ui.write('/on', false);
    await ui.end(0);
    await ui.write('/on', true);
    await until(() => names(ui).length);
    await drop(ui, file('b.pdf'));
    await ui.update(part('root', 'Divider'));
    expect(ui.uploads.map(({ signal }) => signal.aborted)).to.eql([false, true]);
  });

  it('without a handler, sends a small file inline and stores none of it', async () => {
    const ui = await show(page(upload(), send));
    await drop(ui, file('big.pdf', '', new Uint8Array(1_000_001)));
    expect(words(ui.one('[role=alert]'))).to.contain('The limit is 1 MB.');
    await drop(ui, file('a.txt', 'text/plain'));
    await until(() => names(ui).length);
    await ui.press('Send');
    const [{ fileId, inlineData }] = ui.contexts()[0].files;
    const content = btoa('Top secret report');
    expect([inlineData, fileId]).to.eql([
      `data:text/plain;base64,${content}`,
      fileId.match(/^inline:\/\/[\da-f-]{36}$/)[0],
    ]);
    await ui.write('/echo', { whole: inlineData, bare: content });
    const saved = JSON.stringify(ui.host.save());
    expect(saved + JSON.stringify(ui.host.snapshot()))
      .to.contain('a.txt')
      .and.not.contain(content);

    await ui.after(() => ui.host.restore(saved));
    await ui.press('Send');
    expect([ui.actions.length, ui.words()]).to.eql([1, ui.words().match(/.*a.txt was not saved.*/)[0]]);
  });
});
