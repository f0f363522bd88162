import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import {
  basicCatalog,
  Catalog,
  catalogToJson,
  extendedCatalog,
  systemPrompt,
  t as types,
} from '../../dist/lib/src/index.js';
import { CLI, cli, folderWith } from '../support/cli.js';
import { anthropic } from '../support/models/formats.js';
import { inRepo } from '../support/package.js';
import { placeIn } from '../support/places.js';
import { jsonl, speak, text } from '../support/protocol/messages.js';

const { create, update, bind } = speak('v0.9');
const shop = catalogToJson(
  new Catalog({ id: 'shop', components: [{ name: 'Stock', props: { left: types.number() } }] }),
);

const FILES = {
  'good.jsonl': jsonl([create(), update(text('root'))]),
  'bad.jsonl': jsonl([create(), update({ id: 'root', component: 'Txet' })]),
  'odd.jsonl': jsonl([create(), update(text('root', bind('/name'), { size: 3 }))]),
  'shop.json': JSON.stringify(shop),
  'stock.jsonl': jsonl([create({ catalogId: 'shop' }), update({ id: 'root', component: 'Stock', left: 2 })]),
  'badge.jsonl': jsonl([create(), update({ id: 'root', component: 'Badge', text: 'Paid' })]),
  'words.txt': 'We are closed.',
  'wide.jsonl': Buffer.from(`\uFEFF${jsonl([create()])}`, 'utf16le'),
};
const inFolder = (t) => {
  const cwd = folderWith(t, FILES);
  return (line, options) => cli(line, { cwd, ...options });
};
const at = (file, needle) => `${file}:${Object.values(placeIn(FILES[file], needle)).join(':')}`;
const heads = ({ stdout }) => stdout.match(/^\S+ \w+:/gm) ?? [];

test('--extended adds that catalog to check and to prompt', (t) => {
  const run = inFolder(t);
  assert.deepEqual([run('check badge.jsonl').status, run('check --extended badge.jsonl').status], [1, 0]);
  assert.equal(run('prompt --extended').stdout.trim(), systemPrompt(extendedCatalog).trim());
});

describe('check', () => {
  test('says nothing of a sound file', (t) => {
    const { status, stdout, stderr } = inFolder(t)('check good.jsonl');
    assert.deepEqual([status, stdout, stderr], [0, '', '']);
  });

  test('prints the faults of several files in order, and fails for an error', (t) => {
    const result = inFolder(t)('check odd.jsonl good.jsonl bad.jsonl');
    assert.deepEqual(heads(result), [
      `${at('odd.jsonl', '"/name"')}: warning:`,
      `${at('odd.jsonl', '3}')}: warning:`,
      `${at('bad.jsonl', '"Txet"')}: error:`,
    ]);
    assert.deepEqual([result.status, result.stderr], [1, '1 error and 2 warnings in 3 files.\n']);
  });

  test('has the exit status that its help gives', (t) => {
    const run = inFolder(t);
    const statuses = {
      'odd.jsonl': 0,
      '--max-warnings 2 odd.jsonl': 0,
      '--max-warnings 1 odd.jsonl': 1,
      '--strict odd.jsonl': 1,
      'words.txt': 1,
      'stock.jsonl': 1,
      '--catalog shop.json stock.jsonl good.jsonl': 0,
      '--catalog words.txt good.jsonl': 2,
    };
    for (const [line, status] of Object.entries(statuses)) assert.equal(run(`check ${line}`).status, status, line);
    assert.equal(run('check --lenient -', { input: FILES['good.jsonl'].replaceAll('v0.9', '0.9') }).status, 0);
  });

  test('goes on past a file that it cannot read, and says why', (t) => {
    const result = inFolder(t)('check none.json . wide.jsonl bad.jsonl');
    assert.match(result.stderr, /none\.json: there is no such file[^]*folder[^]*wide\.jsonl: it is not UTF-8/);
    assert.deepEqual([result.status, heads(result).length], [2, 1]);
  });

  test("reads a model's recorded stream from standard input, and prints JSON", () => {
    const input = [...anthropic.stream({ text: ['Here:\n', FILES['bad.jsonl']] })].join('');
    const { status, stdout } = cli('check - --json', { input });
    const [{ message, ...rest }, ...others] = JSON.parse(stdout);
    const expected = { severity: 'error', code: 'VALIDATION_FAILED', surfaceId: 's', path: '/components/0/component' };
    assert.deepEqual([status, rest, others], [1, { file: '<stdin>', ...placeIn(input, '\\"Txet'), ...expected }, []]);
    assert.match(message, /"Txet"/);
    assert.equal(cli('check - --json', { input: FILES['good.jsonl'] }).stdout, '[]\n');
  });

  test("keeps an agent's control characters from the terminal", () => {
    const { stdout } = cli('check -', { input: jsonl([create(), update(text('root'), { id: 'a\n\x1b[2J' })]) });
    assert.match(stdout, /^[^\p{Cc}]+a\\u000a\\u001b\[2J[^\p{Cc}]+\n$/u);
  });

  test('has colour only on a terminal, and not with NO_COLOR', (t) => {
    const cwd = folderWith(t, FILES);
    const pretend = 'data:text/javascript,process.stdout.isTTY = true';
    const isColoured = (options, env) =>
      spawnSync(process.execPath, [...options, CLI, 'check', 'bad.jsonl'], { cwd, env }).stdout.includes('\x1b[');
    assert.deepEqual(
      [
        isColoured([], {}),
        ...[{}, { NO_COLOR: '1' }, { TERM: 'dumb' }].map((env) => isColoured(['--import', pretend], env)),
      ],
      [false, true, false, false],
    );
  });

  test('ends quietly when its reader leaves early', () => {
    const input = jsonl([create(), update(...Array.from({ length: 2000 }, (_, i) => ({ id: `c${i}` })))]);
    const line = `"${process.execPath}" "${CLI}" check - | head -1`;
    assert.equal(
      spawnSync(line, { shell: true, input, encoding: 'utf8' }).stderr,
      '2000 errors and 1 warning in 1 file.\n',
    );
  });
});

test('prompt prints the system prompt of a catalog and a version', (t) => {
  const run = inFolder(t);
  assert.equal(run('prompt').stdout, `${systemPrompt(basicCatalog)}\n`);
  assert.equal(
    run('prompt --protocol 1.0 --catalog shop.json').stdout,
    `${systemPrompt(Catalog.fromJson(shop), { version: '1.0' })}\n`,
  );
});

test('--help and --version succeed', () => {
  for (const line of ['--help', '-h', 'check --help']) assert.match(cli(line).stdout, /^Usage: a2ui-host check/);
  const { status, stdout } = cli('--version');
  assert.deepEqual([status, stdout], [0, `${JSON.parse(readFileSync(inRepo('package.json'))).version}\n`]);
});

test('a wrong command exits with 2, and says what is wrong on standard error', () => {
  const complaints = {
    '': /No command/,
    'chek a': /"chek" is no command/,
    check: /needs a file/,
    'check --stict a': /--stict/,
    'check --strict --lenient a': /Choose one/,
    'check --max-warnings few a': /whole number/,
    'prompt --json': /no option --json/,
    'prompt --version v1.0': /--protocol/,
    'prompt --protocol v3': /must be one of/,
  };
  for (const [line, complaint] of Object.entries(complaints)) {
    const { status, stdout, stderr } = cli(line);
    assert.deepEqual([status, stdout], [2, ''], line);
    assert.match(stderr, complaint);
  }
});
