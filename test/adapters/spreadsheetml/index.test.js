import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { markdownOf } from '../../support/convert.js';
import { outlineOf } from '../../support/workbook.js';

const workbook = (table) => `
<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
<Style ss:ID="share"><NumberFormat ss:Format="Percent"/></Style>
<Style ss:ID="struck" ss:Parent="share"><Font ss:StrikeThrough="1"/></Style>
<Style ss:ID="day"><NumberFormat ss:Format="Medium Date"/></Style>
</Styles><Worksheet ss:Name="S"><Table>${table}</Table></Worksheet></Workbook>`;
const cell = (type, value, attributes = '') => `<Cell ${attributes}><Data ss:Type="${type}">${value}</Data></Cell>`;
const row = (...cells) => `<Row>${cells.join('')}</Row>`;

const cases = [
  ['inherits a named format', row(cell('Number', 0.5, 'ss:StyleID="struck"')), ['~~50.00%~~']],
  [
    "takes its column's style",
    `<Column ss:Index="2" ss:StyleID="share"/>${row(cell('Number', 1), cell('Number', 1))}`,
    ['| 1 | 100.00% |'],
  ],
  ['formats a date', row(cell('DateTime', '2024-03-15T00:00:00.000', 'ss:StyleID="day"')), ['15-Mar-24']],
  ['keeps a superscript', row(cell('String', '<B>m<Sup>2</Sup></B>')), ['m<sup>2</sup>']],
  ['shows a formula that has no result', row('<Cell ss:Formula="=1+1"/>'), ['=1+1']],
  [
    'places cells by their indexes and merges',
    row(cell('String', 'a', 'ss:MergeAcross="1"'), cell('String', 'b')) +
      row(cell('Number', 1), cell('Number', 2, 'ss:Index="3"')),
    ['| a | b |', '| 1 | 2 |'],
  ],
];

for (const [name, table, expected] of cases) {
  test(name, async () => assert.equal(outlineOf(await markdownOf('a.xls', workbook(table))).slice(1), expected));
}

test.run();
