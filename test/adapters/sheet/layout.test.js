import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { flatRows } from '#lib/document/flat.js';
import { blockText, cellText } from '#lib/document/walk.js';
import { blocksOf, failure, markdownOf } from '../../support/convert.js';
import { seeded } from '../../support/random.js';
import { makeXlsx, merged, outlineOf, rowsXml, worksheet } from '../../support/workbook.js';

/** Rows are parted by `/` and cells by `,`. */
const gridOf = (text) =>
  text.split('/').map((row) => row.split(',').map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell)));
const fileOf = (rows, ...merges) => makeXlsx({ S: worksheet(rowsXml(rows), merged(...merges)) });
const bodyOf = async (rows, ...merges) => (await blocksOf('a.xlsx', fileOf(rows, ...merges))).slice(1);
const shapeOf = (blocks) => blocks.map(({ type, provenance }) => `${type} ${provenance.range}`).join(', ');
const NOTE = 'Source: the weighing book that is kept at the gate';

const cases = [
  ['keeps a plain title as a paragraph', 'Stock/a,b/x,1', 'paragraph A1, table A2:B3'],
  ['makes a bold title a heading', '*Stock/In tonnes//a,b/x,1', 'heading A1, paragraph A2, table A4:B5'],
  ['takes a title merged across the table', '*Stock/a,b/x,1', 'heading A1:B1, table A2:B3', 'A1:B1'],
  ['keeps a label over some columns in the table', ',Sales/a,b,c/x,1,2', 'table A1:C3', 'B1:C1'],
  ['keeps a header with an empty corner', ',b/x,1/y,2', 'table A1:B3'],
  ['keeps section labels in the table', 'Fruit/x,1/Nuts/y,2', 'table A1:B4'],
  ['sets a long note apart', `a,b/x,1/${NOTE}`, 'table A1:B2, paragraph A3'],
  ['keeps a last row that has only its label', 'a,b/x,1/y', 'table A1:B3'],
  ['goes on over empty rows', 'a,b//x,1///y,2//Nuts/z,3//,6', 'table A1:B11'],
  ['goes on over empty rows of text under a bold header', '*a,*b/x,y///z,w', 'table A1:B5'],
  ['starts again at labels under numbers', 'a,b/x,1//c,d/y,2', 'table A1:B2, table A4:B5'],
  ['starts again at years under numbers', 'a,b,c/x,1,2//d,2023,2024/y,3,4', 'table A1:C2, table A4:C5'],
  ['starts again at a bold row', 'a,b/x,y//*c,*d/z,w', 'table A1:B2, table A4:B5'],
  ['starts again at labels above numbers', 'Plot,North//a,b/x,1', 'table A1:B1, table A3:B4'],
  ['goes on with a column of numbers', 'n/1///2/3', 'table A1:A6'],
  ['starts again at a title', 'a,b/x,y//Next/c,d/z,w', 'table A1:B2, paragraph A4, table A5:B6'],
  ['bridges an empty column', 'a,,b,c/x,,1,2/y,,3,4', 'table A1:D3'],
  ['bridges to optional fields', 'a,b,,c,d/x,1/y,2/z,3/w,4,,p,q/v,5/u,6/t,7', 'table A1:E8'],
  ['parts tables of different heights', 'a,b,,c,d/x,1,,5,6/y,2/z,3', 'table A1:B4, table D1:E2'],
  ['parts tables that each have labels', 'a,b,,c,d/x,1,,p,5/y,2,,q,6', 'table A1:B3, table D1:E3'],
  ['sets a far cell apart', 'a,b,,,,,9/x,1/y,2', 'table A1:B3, paragraph G1'],
  ['makes a table of a list', 'name/pear/plum', 'table A1:A3'],
  ['keeps a list whole beside one remark', 'name/pear/plum/fig,ripe/sloe', 'table A1:B5'],
  ['keeps sentences as paragraphs', `${NOTE}/${NOTE}/${NOTE}`, 'paragraph A1, paragraph A2, paragraph A3'],
  ['keeps a labelled value above a wide header', 'Plot:,North/a,b,c/x,y,z', 'paragraph A1:B1, table A2:C3'],
];

for (const [name, grid, expected, ...merges] of cases) {
  test(name, async () => assert.is(shapeOf(await bodyOf(gridOf(grid), ...merges)), expected));
}

test('gives a table its caption, rows, values and evidence', async () => {
  const [title, table] = await bodyOf(gridOf('*Stock/a,b//x,1'));
  assert.equal(
    [table.caption, table.row_numbers, table.values],
    [
      'Stock',
      [2, 4],
      [
        [null, null],
        [null, 1],
      ],
    ],
  );
  assert.match(title.evidence.reason, '11 pt bold against 11 pt');
  assert.match(table.evidence.reason, 'labels above the numbers of row 4');
});

test('counts header rows under grouping labels, merged or not', async () => {
  const grid = gridOf('k,Sales/,b,c/x,1,2');
  const [[spanning], [loose]] = [await bodyOf(grid, 'A1:A2', 'B1:C1'), await bodyOf(grid)];
  assert.equal([spanning.header_rows, loose.header_rows], [2, 2]);
  assert.equal([spanning.rows[0][0].rowspan, spanning.rows[0][1].colspan, spanning.rows[1][0]], [2, 2, null]);
});

test('does not let a merge hide another text', async () => {
  const [table] = await bodyOf(gridOf('a,b/x,y'), 'A2:B2');
  assert.equal(table.rows[1], ['x', 'y']);
});

test('pays nothing for a cell in the last corner', async () => {
  const far = '<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>';
  const file = makeXlsx({ S: worksheet(rowsXml(gridOf('a,b/x,1')) + far, merged('C9:XFC1048575')) });
  assert.is(shapeOf((await blocksOf('a.xlsx', file)).slice(1)), 'table A1:B2, paragraph XFD1048576');
});

test('refuses a table that is nearly all gaps', async () => {
  const rows = Array.from({ length: 2000 }, (_, y) => [y, ...Array(y).fill(''), y]);
  assert.is((await failure(markdownOf('a.xlsx', fileOf(rows)))).code, 'limit_exceeded');
});

const longRows = () => [['id', 'name'], ...Array.from({ length: 8000 }, (_, i) => [i, `a name of some length ${i}`])];

test('continues a long table under its header, after what stands beside it', async () => {
  const rows = longRows();
  rows[0].push('', 'k', 'v');
  rows[1].push('', 'rate', 5);
  const [side, first, next, note] = await bodyOf([...rows, [NOTE]]);
  assert.equal(
    [side.provenance.range, first.continued, next.continued, note.type],
    ['D1:E2', undefined, true, 'paragraph'],
  );
  assert.equal(
    [next.rows[0], next.row_numbers[1], next.row_numbers.at(-1)],
    [['id', 'name'], first.row_numbers.at(-1) + 1, 8001],
  );
});

test('starts a long table again, wider, for a late cell', async () => {
  const rows = longRows();
  rows.at(-1).push('late');
  const lines = outlineOf(await markdownOf('a.xlsx', fileOf(rows)));
  assert.ok(lines.includes('| id | name | |'));
  assert.is(lines.at(-1), '| 7999 | a name of some length 7999 | late |');
});

const ranges = [
  ['its header, less the other columns', 'a,b,c/x,1,2/y,3,4/z,5,6', 'B3:C4', 'b c/3 4/5 6'],
  ['the header below a title', '*Stock/a,b/x,1/y,2', 'A4:B4', 'a b/y 2'],
  ['the header of the nearer table', 'a,b/x,1//c,d/y,2/z,3', 'A6:B6', 'c d/z 3'],
  ['the header of its own side', 'a,b,,c,d/x,1,,p,5/y,2,,q,6/z,3,,r,7', 'D3:E4', 'c d/q 6/r 7'],
  ['both rows of a header', ',Sales/a,b,c/x,1,2/y,3,4', 'A4:C4', ' Sales Sales/a b c/y 3 4', 'B1:C1'],
  ['a blank header where the table has none', 'x,1/y,2/z,3', 'A2:B3', ' /y 2/z 3'],
  ['a header that is far above', `a,b${'/x,1'.repeat(2500)}/y,2`, 'A2502:B2502', 'a b/y 2'],
  ['no other header if it starts at one', '*Stock/a,b/x,1', 'A2:B3', 'a b/x 1'],
  ['no other header if it starts a table', 'a,b/x,y//c,d/z,1', 'A4:B5', 'c d/z 1'],
];

for (const [name, grid, range, expected, ...merges] of ranges) {
  test(`gives a range ${name}`, async () => {
    const table = (await blocksOf('a.xlsx', fileOf(gridOf(grid), ...merges), { sheet: 'S', range })).at(-1);
    const shown = flatRows(table).map((row) => row.map(cellText).join(' '));
    assert.equal([shown.join('/'), table.provenance.range], [expected, range]);
  });
}

test('shows every cell of any sheet exactly once', async () => {
  for (let seed = 0; seed < 120; seed++) {
    const { list, chance, pick, next, int } = seeded(seed);
    const [density, words] = [next(), []];
    const filled = list(8, 8, () => chance(0.75));
    const cell = (x) => {
      if (!filled[x] || !chance(density)) return '';
      const word = pick([1e6 + words.length, `w${words.length}w`]);
      words.push(String(word));
      return typeof word === 'string' && chance(0.2) ? `*${word}` : word;
    };
    const rows = list(1, 14, () => (chance(0.2) ? [] : list(8, 8, cell)));
    const merges = list(0, 4, () => `${pick('ABCDEF')}${int(1, 9)}:${pick('ABCDEF')}${int(1, 9)}`);
    const shown = (await bodyOf(rows, ...merges)).map(blockText).join(' ').match(/\w+/g) ?? [];
    assert.equal([shown.length, new Set(shown)], [words.length, new Set(words)], `seed ${seed}`);
  }
});

test.run();
