import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { formatDate } from '../../dist/lib/src/values/date.js';
import { readDecimal, showDecimal, stepDecimal, toDecimal } from '../../dist/lib/src/values/decimal.js';
import { isEmail } from '../../dist/lib/src/values/email.js';
import { readMoment } from '../../dist/lib/src/values/moment.js';
import { searchKey } from '../../dist/lib/src/values/search.js';
import { seeded } from '../support/protocol/random.js';

/** Asserts that `read` gives each key's value. */
const assertEach = (read, cases) =>
  assert.deepEqual(Object.fromEntries(Object.keys(cases).map((key) => [key, read(key)])), cases);

/** The rows of the table in docs/components.md that has this first heading, without their backticks. */
function documented(heading) {
  const page = readFileSync(new URL('../../docs/components.md', import.meta.url), 'utf8');
  const table = page.split('\n\n').find((block) => block.startsWith(`| ${heading}`));
  const [head, , ...rows] = table.replaceAll('`', '').split('\n');
  return [head, ...rows].map((row) =>
    row
      .slice(1, -1)
      .split('|')
      .map((cell) => cell.trim()),
  );
}

describe('decimals', () => {
  const LOCALES = 'en de fr de-CH de-AT es pt-BR sv ru pl hi en-IN bn mr ar-EG ar-MA fa he my th-u-nu-thai'.split(' ');

  test('whatever Intl or a field writes in a language is read back in it', () => {
    const { below, pick } = seeded(12);
    const digits = (count) => Array.from({ length: count }, () => below(10)).join('');
    for (const locale of LOCALES) {
      const formats = [0, 1, 2, 3, 4].map((count) => new Intl.NumberFormat(locale, { minimumFractionDigits: count }));
      for (let i = 0; i < 200; i++) {
        const places = below(5);
        const decimal = `${pick(['', '-'])}${1 + below(9)}${digits(below(pick([5, 30])))}${places ? `.${digits(places)}` : ''}`;
        for (const text of [formats[places].format(decimal), showDecimal(decimal, locale)]) {
          assert.equal(readDecimal(text, locale), decimal, `${text} in ${locale}`);
        }
      }
    }
  });

  test('are read as the manual says', () => {
    const [[, ...locales], ...rows] = documented('Typed');
    for (const [text, ...values] of rows) {
      assert.deepEqual(
        locales.map((locale) => readDecimal(text, locale) ?? 'A message'),
        values,
      );
    }
  });

  test('are read in the spellings that leave no doubt', () => {
    assertEach((text) => readDecimal(text, 'en'), {
      '+5': '5',
      '5.': '5',
      '– 5': '-5',
      '0,123': '0.123',
      "1'234'567": '1234567',
      '1.234.567': '1234567',
      '4111 1111 1111 1111': '4111111111111111',
      '1.5e3': '1500',
      '25E-4': '0.0025',
      'ー１。５': '-1.5',
      '𝟙𝟚': '12',
    });
  });

  test('are refused where they could be two numbers, or none', () => {
    const texts = ['', '-', '.', '1-2', '--1', '1 2', '1,2,3', '1,23,4', '1.2.3', '1.234,567.8', '1234,567', '1.5 5'];
    for (const text of [...texts, '10²', '1½', '5%', '$5', '(5)', '0x10', '1_000', '1e', '1e9999', 'NaN']) {
      assert.equal(readDecimal(text, 'en'), undefined, text);
    }
  });

  test('in data have no language', () => {
    assertEach(toDecimal, { 1.234: '1.234', '1,234': undefined, '1,234.50': '1234.50', '1.234,5': '1234.5' });
    assert.deepEqual([1e-7, true, ['1']].map(toDecimal), ['0.0000001', undefined, undefined]);
  });

  test('step exactly', () => {
    assertEach((decimal) => stepDecimal(decimal, -1), {
      0.05: '-0.95',
      '1.00': '0.00',
      '-9': '-10',
      '90071992547409930': '90071992547409929',
    });
  });
});

describe('dates', () => {
  const iso = (text) => {
    const moment = readMoment(text);
    return moment && [moment.date, moment.time, moment.seconds, moment.zone].filter(Boolean).join(' ');
  };

  test('are read in the spellings that leave no doubt', () => {
    const days = ['2031-4-23', '2031/04/23', '2031年4月23日', '04/23/2031', '23.4.2031', '23-04-2031', '٢٠٣١-٠٤-٢٣'];
    for (const text of [...days, 'April 23rd, 2031', '23 Apr 2031', 'Wednesday, Apr. 23 2031']) {
      assert.equal(iso(text), '2031-04-23', text);
    }
    assertEach(iso, {
      '04/04/2031': '2031-04-04',
      '9:05': '09:05',
      '12:30 a.m.': '00:30',
      '12 PM': '12:00',
      '13:15:09.5-0330': '13:15 :09.5 -0330',
      'August 1, 2031 at 1:15\u202fPM': '2031-08-01 13:15',
      'Wed, 23 Apr 2031 13:15:00 GMT': '2031-04-23 13:15 :00 Z',
      '2031-12-31T24:00+01': '2032-01-01 00:00 :00.000 +01',
    });
  });

  test('are refused where they could be two, or none', () => {
    const dates = [
      '03/04/2031',
      '04/23/31',
      '13/13/2031',
      '2031-02-29',
      '2031-04',
      'April 23',
      'Mayhem 1, 2031',
      '2031',
    ];
    for (const text of [...dates, '', '13', '25:00', '13:60', '13:15 PM', '1:15 PST', '2031-04-23T24:30', 'at 13:15']) {
      assert.equal(readMoment(text), undefined, text);
    }
  });

  test('are formatted as the manual says', () => {
    const [[, , heading], ...rows] = documented('Pattern');
    for (const [pattern, locale, shown] of rows)
      assert.equal(formatDate(heading.split(' ')[0], pattern, locale), shown);
  });

  test('take every letter of TR35', () => {
    assertEach((pattern) => formatDate('2027-03-05T15:04:09.25-08:00', pattern, 'en-US'), {
      'G GGGG GGGGG': 'AD Anno Domini A',
      'y yy yyyyy u r': '2027 27 02027 2027 2027',
      'Q qq QQQ QQQQ QQQQQ': '1 01 Q1 1st quarter 1',
      'L LLL MMMMM': '3 Mar M',
      'w W DDD F g': '10 1 064 1 2461470',
      'e c eee cccc EEEEE': '6 6 Fri Friday F',
      'K k b AA': '3 15 PM 54249250',
      'z zzzz O v': 'GMT-8 GMT-08:00 GMT-8 GMT-8',
      'Z ZZZZ ZZZZZ X xx XXX': '-0800 GMT-08:00 -08:00 -08 -0800 -08:00',
      'dddd, YYYY-MM-DD h:mm A': 'Friday, 2027-03-05 3:04 PM',
    });
    assert.equal(formatDate('2027-03-05T12:00Z', 'b z zzzz X', 'en'), 'noon UTC Coordinated Universal Time Z');
    assert.equal(formatDate('2027-03-05T12:00', 'Hz', 'en'), '12');
    assert.deepEqual(
      ['h:mm a', 'MMM d'].map((pattern) => formatDate('13:15', pattern, 'en')),
      ['1:15 PM', ''],
    );
  });

  test('take the forms and digits of their language', () => {
    assertEach((locale) => formatDate('2027-03-05T21:00', 'd MMMM|LLLL|a', locale), {
      pl: '5 marca|marzec|PM',
      cs: '5 března|březen|odp.',
      fi: '5 maaliskuuta|maaliskuu|ip.',
      'zh-TW': '5 3月|3月|下午',
      'ar-EG': '٥ مارس|مارس|م',
    });
  });

  test('count weeks as their region does', () => {
    assertEach((locale) => formatDate('2027-01-03', 'Y-ww-e W', locale), {
      'en-US': '2027-02-1 2',
      'en-GB': '2026-53-7 0',
      de: '2026-53-7 0',
      'pt-PT': '2027-01-1 1',
    });
    assert.equal(formatDate('2024-12-30', 'Y-ww y', 'fr'), '2025-01 2024');
  });
});

test('an email address may have every character that mail allows', () => {
  const valid = ["sean.o'brien@example.com", 'a+b=c/d@mail.example.co.uk', 'jörg@müller.example', '用户@例子.中国'];
  for (const text of [...valid, 'a@example.xn--p1ai']) assert.ok(isEmail(text), text);
  const names = ['', '.a', 'a.', 'a..b', 'a b', 'a,b', 'a@b', 'a'.repeat(250)].map((name) => `${name}@example.com`);
  const domains = ['example', 'example.c', '.com', 'a..com', '-a.com', 'a-.com', 'a.com.', 'a.12', 'a.com\n'];
  for (const text of [...names, ...domains.map((domain) => `a@${domain}`)]) assert.ok(!isEmail(text), text);
});

test('a filter ignores case, accents and width, but not the marks that make another letter', () => {
  assertEach(searchKey, {
    Łódź: 'lodz',
    'Đà Nẵng': 'da nang',
    İzmir: 'izmir',
    Diyarbakır: 'diyarbakir',
    Ærø: 'aero',
    'Côte d’Ivoire': "cote d'ivoire",
    ΟΔΌΣ: 'οδοσ',
    ＡＢＣ: 'abc',
    ｶﾅ: 'かな',
    مُحَمَّد: 'محمد',
    कुल: 'कुल',
  });
});
