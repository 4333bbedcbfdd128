import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { failure, markdownOf } from '../../support/convert.js';
import { outlineOf, packed, relationships } from '../../support/workbook.js';
import { makeZip } from '../../support/zip.js';

const varying = (value) => Buffer.from(value < 128 ? [value] : [(value & 127) | 128, value >> 7]);
const record = (type, ...fields) => packed(varying(type), varying(packed(...fields).length), ...fields);
const string = (text) => packed([4, text.length], Buffer.from(text, 'utf16le'));
const font = (script) => record(43, [2, 220], [2, 0], [2, 400], [2, script]);
const style = (format) => record(47, [2, 0], [2, format], [2, 0]);
const cell = (type, styleNumber, ...value) => record(type, [4, 0], [4, styleNumber], ...value);

const makeXlsb = (cells) =>
  makeZip({
    'xl/workbook.bin': packed(record(153, [4, 1]), record(156, [8, 0], string('s'), string('S'))),
    'xl/_rels/workbook.bin.rels': relationships({ s: ['worksheet', 'sheet.bin'], t: ['styles', 'styles.bin'] }),
    'xl/styles.bin': packed(font(0), font(1), style(9), record(617), style(0), style(14), record(618)),
    'xl/sheet.bin': packed(record(0, [16, 0]), ...cells, record(130)),
  });

const cases = [
  ['counts days from 1904, by the styles of cells alone', [cell(5, 1, [1])], '1904-01-02'],
  ["shows a formula's number", [cell(9, 0, [2.5], [10, 0])], '2.5'],
  ["shows a formula's long text", [cell(8, 0, string('x'.repeat(99)), [10, 0])], 'x'.repeat(99)],
  [
    'puts short records in the next columns',
    [cell(2, 0, [4, 30]), record(12, [4, 0]), record(15, [4, 0], [1, 1])],
    '| 7 | TRUE |',
  ],
  ['keeps a superscript', [cell(62, 0, [1, 1], string('m2'), [4, 1], [2, 1], [2, 1])], 'm<sup>2</sup>'],
];

for (const [name, cells, expected] of cases) {
  test(name, async () => assert.equal(outlineOf(await markdownOf('a.xlsb', makeXlsb(cells))), ['# S', expected]));
}

const failures = [
  ['a part that is cut short', cell(5, 0, [1]).subarray(0, -2), 'cut short'],
  ['a text longer than its record', cell(6, 0, [4, 1000]), 'shorter than its fields'],
  ['a string that is not in the table', cell(7, 0, [4, 3]), 'string table'],
];

for (const [name, bytes, words] of failures) {
  test(`names the cause for ${name}`, async () =>
    assert.match((await failure(markdownOf('a.xlsb', makeXlsb([bytes])))).message, words));
}

test.run();
