import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatCode, NumberFormat, serialOf } from '#lib/adapters/sheet/formats.js';

const cases = [
  ['keeps every digit of an identifier', 'General', 4006381333931, '4006381333931'],
  ['keeps the digits that were typed', 'General', -51.50735091234, '-51.50735091234'],
  ['hides the noise of binary arithmetic', 'General', 0.1 + 0.2, '0.3'],
  ['rounds a computed fraction', 'General', 2 / 3, '0.666666667'],
  ['keeps the cents of a large computed sum', 'General', 1e10 / 3, '3333333333.33'],
  ['writes a small number out', 'General', 4e-7, '0.0000004'],
  ['gives an extreme number an exponent', 'General', 1.5e-30, '1.5E-30'],
  ['pads a code', '00000', 742, '00742'],
  ['rounds a half up', '0.00', 1.005, '1.01'],
  ["takes no separators from a currency's locale", '#,##0.00 [$€-407]', 2750.5, '2,750.50 €'],
  ['brackets a debit', formatCode(39), -12, '(12.00)'],
  ['shows nothing for a hidden zero', '0;-0;', 0, ''],
  ["gives the reader's own date in ISO form", formatCode(14), 45_366, '2024-03-15'],
  ['shows a duration', formatCode(46), 1.5, '36:00:00'],
  ['takes a bad code for General', '0;0;0;0;0', 1.5, '1.5'],
  ['still shows a date whose code is bad', '[ENG]d-mmm', 45_366, '2024-03-15'],
  ['takes an unknown number for General', formatCode(150), 1.5, '1.5'],
];

for (const [name, code, value, expected] of cases) {
  test(name, () => assert.is(new NumberFormat(code, false).number(value), expected));
}

test('moves dates, and not durations, in the 1904 system', () => {
  assert.is(new NumberFormat('yyyy-mm-dd', true).number(1), '1904-01-02');
  assert.is(new NumberFormat('[h]:mm', true).number(1.5), '36:00');
});

test('applies a text section', () => {
  assert.equal(
    ['"No. "@', '0;0;0;_(@_)', '0.00'].map((code) => new NumberFormat(code, false).text('7')),
    ['No. 7', '7', '7'],
  );
});

test('counts the days of ISO dates as Excel does', () => {
  assert.equal(
    ['2024-03-15T12:00:00', '1900-01-01', '06:00:00'].map((iso) => serialOf(iso)),
    [45_366.5, 1, 0.25],
  );
  assert.is(serialOf('1904-01-02', true), 1);
  assert.ok(Number.isNaN(serialOf('soon')));
});

test.run();
