import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, failure, markdownOf } from '../../support/convert.js';
import { outlineOf } from '../../support/workbook.js';
import { makeZip } from '../../support/zip.js';

const TYPE = 'application/vnd.oasis.opendocument.spreadsheet';
const body = (content) =>
  `<office:body><office:spreadsheet><table:table table:name="a>b">${content}</table:table></office:spreadsheet></office:body>`;
const packaged = (content) =>
  makeZip({ mimetype: TYPE, 'content.xml': `<office:document-content>${body(content)}</office:document-content>` });
const flat = (content) => `<office:document office:mimetype="${TYPE}">${body(content)}</office:document>`;
const cell = (text, attributes = '') =>
  `<table:table-cell ${attributes}>${text && `<text:p>${text}</text:p>`}</table:table-cell>`;
const row = (cells, repeats = 1) =>
  `<table:table-row table:number-rows-repeated="${repeats}">${cells}</table:table-row>`;
const across = (repeats) => `table:number-columns-repeated="${repeats}"`;
const valued = (type, name, value, text = '') => cell(text, `office:value-type="${type}" office:${name}="${value}"`);

const cases = [
  [
    'repeats cells and rows',
    row(cell('a') + cell('b')) + row(cell('1', across(2)), 2),
    ['| a | b |', '| 1 | 1 |', '| 1 | 1 |'],
  ],
  [
    'pays nothing for empty repeats',
    row(cell('a') + cell('', across(16_383))) + row(cell('', across(16_384)), 1_048_575),
    ['a'],
  ],
  [
    'finds rows in groups',
    `<table:table-row-group><table:table-rows>${row(cell('a'))}</table:table-rows></table:table-row-group>`,
    ['a'],
  ],
  [
    'shows values that have no text',
    row(
      valued('float', 'value', 1.5) +
        valued('boolean', 'boolean-value', true) +
        valued('date', 'date-value', '2024-03-15'),
    ),
    ['| 1.5 | TRUE | 2024-03-15 |'],
  ],
  ['shows a formula that has no result', row(cell('', 'table:formula="of:=1+1"')), ['=1+1']],
  ['breaks between paragraphs', row(cell('a</text:p><text:p>b') + cell('c')), ['| a<br>b | c |']],
  [
    'does not take a table in a shape for rows',
    `<table:shapes><draw:frame><table:table>${row(cell('in') + cell('shape'))}</table:table></draw:frame></table:shapes>${row(cell('a'))}`,
    ['a', '| in | shape |'],
  ],
];

for (const [name, content, expected] of cases) {
  test(name, async () => {
    for (const file of [packaged(content), flat(content)]) {
      assert.equal(outlineOf(await markdownOf('a.ods', file)).slice(1), expected);
    }
  });
}

test('gives dates and durations as days', async () => {
  const cells =
    valued('date', 'date-value', '2024-03-15', '15 March') + valued('time', 'time-value', 'PT36H00M00S', '36:00');
  assert.equal((await blocksOf('a.ods', packaged(row(cells))))[1].values, [[45_366, 1.5]]);
});

test('refuses a filled cell that is repeated over the whole sheet', async () => {
  const error = await failure(markdownOf('a.ods', packaged(row(cell('x', across(16_384)), 1_048_576))));
  assert.is(error.code, 'limit_exceeded');
});

test('names the cause when the content is cut short', async () => {
  const file = makeZip({ mimetype: TYPE, 'content.xml': body(row(cell('a'))).slice(0, 120) });
  assert.match((await failure(markdownOf('a.ods', file))).message, 'cut short');
});

test.run();
