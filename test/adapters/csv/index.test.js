import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RecordReader } from '#lib/adapters/csv/records.js';
import { blocksOf, failure, markdownOf } from '../../support/convert.js';
import { seeded } from '../../support/random.js';
import { outlineOf } from '../../support/workbook.js';

const linesOf = async (content, options, name = 'a.csv') => outlineOf(await markdownOf(name, content, options));
const PLAIN = ['| name | size |', '| pear | 3 |', '| plum | 4 |'];

const sameTable = [
  ['commas', 'name,size\npear,3\nplum,4\n'],
  ['semicolons', 'name;size\npear;3\nplum;4'],
  ['tabs', 'name\tsize\npear\t3\nplum\t4'],
  ['bars', 'name|size\npear|3\nplum|4'],
  ['a declared separator', 'sep=:\r\nname:size\r\npear:3\r\nplum:4'],
  ['mixed line ends', 'name,size\rpear,3\r\nplum,4\n'],
  ['doubled returns', 'name,size\r\r\npear,3\r\r\nplum,4\r\r\n'],
  ['empty rows', '\n,\nname,size\n\npear,3\n,\n\n\nplum,4\n\n'],
  ['empty columns', ',name,,size,\n,pear,,3,\n,plum,,4,'],
  ['spaces around quotes', '"name", "size"\n "pear" , 3\nplum, "4"'],
  ['a byte order mark', '\ufeffname,size\npear,3\nplum,4'],
  ['UTF-16', Buffer.from('\ufeffname\tsize\npear\t3\nplum\t4', 'utf16le')],
  ['text formulas', 'name,size\npear,="3"\nplum,"=""4"""'],
];

for (const [name, content] of sameTable) {
  test(`gives the same table with ${name}`, async () => assert.equal(await linesOf(content), PLAIN));
}

const cases = [
  ['keeps a quoted line break', 'a,b\n"x\r\ny",z', ['| a | b |', '| x<br>y | z |']],
  ['undoubles quotes', 'a,b\n"say ""hi"", then",z', ['| a | b |', '| say "hi", then | z |']],
  ['reads quotes escaped by a backslash', 'a,b\n"a \\"b\\" c, d",z', ['| a | b |', '| a "b" c, d | z |']],
  [
    'loses no row to a stray quote',
    'a,b\n"Big" Al,1\n"open,2\nx,3',
    ['| a | b |', '| "Big" Al | 1 |', '| "open | 2 |', '| x | 3 |'],
  ],
  ['prefers semicolons to decimal commas', '1,5;2,5\n3,5;4,5', ['| 1,5 | 2,5 |', '| 3,5 | 4,5 |']],
  ['is not misled by quoted semicolons', '"a;b",c\n"d;e",f', ['| a;b | c |', '| d;e | f |']],
  [
    'is not misled by lists in a field',
    'id,tags\n1,a;b;c\n2,d;e;f',
    ['| id | tags |', '| 1 | a;b;c |', '| 2 | d;e;f |'],
  ],
  ['keeps a single column of decimals whole', 'price\n1,50\n2,25', ['| price |', '| 1,50 |', '| 2,25 |']],
  ['makes a table of a single column', 'name\npear', ['| name |', '| pear |']],
  ['widens the table for a long row', 'a,b\n1,2\n3,4,5', ['| a | b | |', '| 1 | 2 | |', '| 3 | 4 | 5 |']],
  ['keeps a title above the header', 'Stock;\nname;size\npear;3\nplum;4', ['Stock', ...PLAIN]],
  ['keeps the commas in a leading comment', '# a,b,c\nname,size\npear,3\nplum,4', ['\\# a,b,c', ...PLAIN]],
  ['keeps a header that starts with a hash', '#,size\n1,3', ['| # | size |', '| 1 | 3 |']],
  [
    'sets labelled values apart from the header',
    'Account,12\nYear,2024\nday,payee,sum\n3,Mill,9',
    ['| Account | 12 |', '| Year | 2024 |', '', '| day | payee | sum |', '| 3 | Mill | 9 |'],
  ],
];

for (const [name, content, expected] of cases) test(name, async () => assert.equal(await linesOf(content), expected));

test('reads a legacy encoding', async () => {
  const bytes = Buffer.from('name;price\ncaf\xe9;3 \x80', 'latin1');
  assert.equal(await linesOf(bytes, { encoding: 'windows-1252' }), ['| name | price |', '| café | 3 € |']);
});

test('crops to a range, by the numbers of the records', async () => {
  const [table] = await blocksOf('a.csv', 'a,b,c\n"1\n1",2,3\n4,5,6\n7,8,9', { range: 'b2:c3' });
  assert.equal(table.rows, [
    ['b', 'c'],
    ['2', '3'],
    ['5', '6'],
  ]);
  assert.equal([table.provenance.range, table.row_numbers, table.values], ['B2:C3', [1, 2, 3], undefined]);
});

test('names the used range when a range holds nothing', async () => {
  const error = await failure(markdownOf('a.csv', 'a,b\n1,2', { range: 'F1:G9' }));
  assert.is(error.category, 'InputError');
  assert.match(error.hint, 'A1:B2');
});

test('gives a long file one table, as wide as its widest row', async () => {
  const rows = Array.from({ length: 30_000 }, (_, i) => `${i},row ${i}`);
  const lines = await linesOf(`id,name\n${rows.join('\n')},late`);
  assert.equal([lines.length, lines[0], lines.at(-1)], [30_001, '| id | name | |', '| 29999 | row 29999 | late |']);
});

test('reads back any fields that were written by the rules', () => {
  for (let seed = 0; seed < 300; seed++) {
    const { list, pick, chance } = seeded(seed);
    const separator = pick([',', ';', '\t']);
    const records = list(1, 5, () => list(2, 4, () => list(0, 5, () => pick('a ",;\t\n\r')).join('')));
    const write = (field) => (/[",;\t\n\r]/.test(field) || chance(0.2) ? `"${field.replaceAll('"', '""')}"` : field);
    const reader = new RecordReader(
      records.map((fields) => fields.map(write).join(separator)).join(pick(['\n', '\r\n'])),
      separator,
    );
    const read = [];
    while (reader.next()) read.push(Array.from({ length: reader.count }, (_, i) => reader.field(i)));
    assert.equal(read, records, `seed ${seed}`);
  }
});

test.run();
