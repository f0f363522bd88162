import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { components, create, write } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { gate, serve, until } from '../support/agents/server.js';
import { serveModel, tagged } from '../support/models/server.js';
import { inRepo } from '../support/package.js';
import { python } from '../support/python.js';

const { open, visit } = useBrowser();

/** Like upstream's samples, each answer has the whole surface again. */
const surfaceWith = (note) => [create(), components(), write('/', { name: '', note })];
const reasoning = `Perhaps ${tagged([create('draft')])}`;

/** How each kind of agent has its model give some prose and a surface: the answers to its calls in one turn. */
const inText = (prose, note) => [{ reasoning, text: `${prose}\n${tagged(surfaceWith(note))}` }];
// The A2UI converter takes the mark off a thought that has A2UI in it, so its agents get plain thoughts.
const inPlainText = (prose, note) => [{ ...inText(prose, note)[0], reasoning: 'Hm.' }];
const byTool = (text, note) => [
  {
    reasoning: 'Hm.',
    text,
    call: { name: 'send_a2ui_json_to_client', args: { a2ui_json: JSON.stringify(surfaceWith(note)) } },
  },
];
const bySubAgent = (text, note) => [
  { call: { name: 'generate_a2ui', args: { intent: 'create' } } },
  { call: { name: 'render_a2ui', args: { ...components().updateComponents, data: { name: '', note } } } },
  { reasoning, text },
];
const asResource = (prose, note) => [{ text: `${prose}\n\n${JSON.stringify(surfaceWith(note))}` }];

const SERVERS = [
  {
    file: 'a2a_0_3.py',
    legacy: true,
    agents: [
      ['a2a', '/parser', inText],
      ['a2a', '/toolset', byTool],
      ['a2a', '/toolset', inPlainText],
      ['a2a', '/unconverted', byTool],
    ],
  },
  {
    file: 'a2a_1_0.py',
    agents: [
      ['a2a', '/whole', inText],
      ['a2a', '/statuses', inText],
      ['a2a', '/artifacts', inText],
      ['a2a', '/waiting', inText],
      ['ag-ui', '/ag-ui', bySubAgent],
      ['ag-ui', '/ag-ui', inText],
      ['ag-ui', '/ag-ui-snapshots', bySubAgent],
    ],
  },
  { file: 'mcp_server.py', agents: [['mcp', '/mcp', asResource]] },
];

/** The page has a catalog that it would send inline, which no card here accepts. */
const setup = `<script type="module">
  import { basicCatalog } from '/dist/a2ui-host.js';
  document.querySelector('a2ui-host').catalogs = [basicCatalog, basicCatalog.extend({ id: 'own', inline: true })];
</script>`;

const lastSaid = (call) => JSON.stringify((call.contents ?? call.messages).at(-1));
const summary = ({ outcome, parts }) => [outcome, parts.flatMap(({ text }) => text?.trim() ?? []), parts.length];

async function converse(ui, model, script) {
  /** Has `start` begin a turn, which must make exactly the calls of `answers`. Returns what the model heard. */
  async function turn(answers, start) {
    const { length } = await ui.turns();
    const first = model.calls.length;
    model.answers.push(...answers);
    await start();
    await until(async () => (await ui.turns())[length]?.outcome.match(/done|failed/));
    assert.equal(model.calls.length - first, answers.length);
    return lastSaid(model.calls[first]);
  }

  assert.match(await turn(script('Here is the form.', 'Ready'), () => ui.prompt('A form, please')), /A form, please/);
  await ui.sees('Ready');
  await ui.name.fill('Ada');
  assert.match(await turn(script('Thank you.', 'Hello Ada'), () => ui.send.click()), /go.*Ada|Ada.*go/);
  await ui.sees('Hello Ada');
  assert.deepEqual([await ui.name.inputValue(), await ui.faults()], ['', []]);

  await ui.name.fill('Unsent');
  await turn([{ status: 400, message: 'Boom' }], () => ui.prompt('Fail'));
  assert.match(await turn(script('Back again.', 'Still here'), () => ui.prompt('Once more')), /Once more/);
  await ui.sees('Still here');
  assert.deepEqual((await ui.turns()).map(summary), [
    ['done', ['Here is the form.'], 2],
    ['done', ['Thank you.'], 2],
    ['failed', [], 0],
    ['done', ['Back again.'], 2],
  ]);
  assert.deepEqual([await ui.name.inputValue(), (await ui.errors()).length], ['Unsent', 1]);
}

/** A first turn that crashes ends, a stopped one frees the agent, and a retry works after both. */
async function recover(ui, model, script, transport) {
  const host = ui.page.locator('a2ui-host');
  const hold = gate();
  model.answers.push({ status: 400, message: 'Boom' }, { hold });
  assert.equal((await ui.prompt()).outcome, 'failed');
  const retried = host.evaluate((element) => element.retry());
  await until(() => !model.answers.length);
  const held = model.requests.at(-1);
  await host.evaluate((element) => element.stop());
  assert.equal((await retried).outcome, 'stopped');
  // AG-UI has no way to cancel, and ag-ui-adk lets the model finish.
  if (transport === 'ag-ui') hold.open();
  await until(() => !held.open);
  model.answers.push(...script('At last.', 'Ready'));
  assert.deepEqual(summary(await host.evaluate((element) => element.retry())), ['done', ['At last.'], 2]);
  assert.equal((await ui.turns()).length, 1);
}

for (const { file, legacy, agents } of SERVERS) {
  test(file, async (t) => {
    const model = await serveModel(t);
    const url = await python(t, [file], { model, legacy });
    for (const [transport, path, script] of agents) {
      for (const check of [converse, recover]) {
        await t.test(`${path}, ${script.name}: ${check.name}`, async (t) => {
          model.answers.length = 0;
          await check(
            await open(t, `<a2ui-host transport="${transport}" src="${url}${path}"></a2ui-host>${setup}`),
            model,
            script,
            transport,
          );
        });
      }
    }
  });
}

test('the agent and the page in the manual work', async (t) => {
  const manual = readFileSync(inRepo('docs/agents/python.md'), 'utf8');
  const example = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(manual)[1];
  const model = await serveModel(t, [...inText('Here.', 'Ready'), ...inText('Thanks.', 'Hello Ada')]);
  const spare = await serve(t, () => {});
  await spare.kill();
  const { port } = new URL(spare.url);
  const site = new URL((await visit(t, '')).page.url()).origin;
  await python(t, ['-c', example('python').replace('http://127.0.0.1:8000', site).replaceAll('8001', port)], { model });
  const ui = await visit(t, example('html').replace('8001', port));
  await ui.name.fill('Ada');
  await ui.send.click();
  await ui.sees('Hello Ada');
  assert.deepEqual([await ui.faults(), model.calls.length], [[], 2]);
  assert.match(JSON.stringify(model.calls[0].systemInstruction), /You book tables.*<a2ui-json>/);
});
