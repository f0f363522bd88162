import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { formatDate } from '../../dist/lib/src/values/date.js';
import { isMoment, isUri } from '../../dist/lib/src/values/formats.js';
import { seeded } from '../support/protocol/random.js';

const ajv = addFormats(new Ajv());

function agree(ours, formats, make) {
  const theirs = ajv.compile({ type: 'string', oneOf: formats.map((format) => ({ format })) });
  const texts = [...new Set(Array.from({ length: 30_000 }, make))];
  assert.deepEqual(
    texts
      .filter((text) => ours(text) !== theirs(text))
      .sort((a, b) => a.length - b.length)
      .slice(0, 20),
    [],
  );
  assert.ok(texts.filter(ours).length > 100);
}

test('dates and times agree with ajv-formats', () => {
  const { pick } = seeded(3);
  const date = () =>
    `${pick(['2024', '2025', '1900', '0000', '999'])}-${pick(['02', '04', '12', '13', '00', '1'])}-${pick(['01', '29', '30', '31', '32', '00'])}`;
  const time = () =>
    `${pick(['00', '22', '23', '26', '9'])}:${pick(['00', '29', '59', '61'])}${pick(['', ':00', ':59.5', ':60', ':61', ':00.'])}` +
    pick(['', 'Z', 'z', '+01', '-0100', '-01:30', '+24:00', '+00:60', '+01:']);
  const forms = [date, time, () => date() + pick(['T', 't', ' ', '', '_']) + time()];
  agree(isMoment, ['date', 'time', 'date-time'], () => pick(forms)());
});

test('URIs agree with ajv-formats', () => {
  const { pick, words } = seeded(4);
  const starts = [
    'https://',
    'https://a.example',
    'http://u:p@[::1]:80/',
    'http://[2001:db8::7]/',
    'mailto:',
    'a+b:',
    '1:',
    '/',
    '',
  ];
  agree(isUri, ['uri'], () => pick(starts) + words([...'a1/?#@:.~ é|[\\"', '%20', '%2', '&='], 5));
});

test('date patterns follow TR35', () => {
  const cases = {
    "EEE, MMMM d 'at' h:mm a": 'Fri, January 16 at 2:05 PM',
    "yy ''MMM'' 'o''clock'": "26 'Jan' o'clock",
    yyyyMMddHHmmssSSS: '20260116140509250',
    MMmm: '0105',
    'HH:mmXXX': '14:05-08:00',
    ISO: '2026-01-16T22:05:09.250Z',
  };
  for (const [pattern, text] of Object.entries(cases)) {
    assert.equal(formatDate('2026-01-16T14:05:09.25-08:00', pattern, 'en-US'), text);
  }
  assert.equal(formatDate('2026-03-02', 'EEEE d MMMM', 'de'), 'Montag 2 März');
  assert.equal(formatDate('2026-02-30', 'd', 'en-US'), '');
});
