import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cellText } from '#lib/document/walk.js';
import { blocksOf } from '../../support/convert.js';
import { makeDocx, w } from '../../support/ooxml.js';

const { tbl, tr, tc, val } = w;
const across = (text, columns) => tc(text, val('gridSpan', columns));
const top = (text) => tc(text, val('vMerge', 'restart'));
const below = tc('', '<w:vMerge/>');
const grid = (...widths) => `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('')}</w:tblGrid>`;
const textsOf = ({ rows }) => rows.map((row) => row.map((cell) => cell && cellText(cell)));
const read = (body) => blocksOf('a.docx', makeDocx(body));

// oxfmt-ignore
const cases = [
  ['spans columns and rows', tbl([top('a'), across('b', 2)], [below, 'c', 'd']), [['a', 'b', null], [null, 'c', 'd']]],
  ['joins the cells of an old horizontal merge', tbl([tc('a', val('hMerge', 'restart')), tc('', '<w:hMerge/>'), 'b'], ['c', 'd', 'e']), [['a', null, 'b'], ['c', 'd', 'e']]],
  ['places a row that starts late', tbl(['a', 'b'], tr(['c'], val('gridBefore', 1))), [['a', 'b'], ['', 'c']]],
  ['leaves out a deleted row', tbl(['a', 'b'], tr(['x', 'y'], '<w:del/>'), ['c', 'd']), [['a', 'b'], ['c', 'd']]],
  ['merges past bookmarks and content controls', tbl([top('a'), 'b'], '<w:bookmarkStart/>', `<w:sdt><w:sdtContent>${tr([below, 'c'])}</w:sdtContent></w:sdt>`), [['a', 'b'], [null, 'c']]],
  ['lines up cells whose borders differ by a hair', tbl(grid(2000, 20, 2000), ['a', across('b', 2)], [across('c', 2), 'd']), [['a', 'b'], ['c', 'd']]],
  ['keeps apart cells whose borders differ by a column', tbl(grid(2000, 2000, 2000), ['a', across('b', 2)], [across('c', 2), 'd']), [['a', 'b', null], ['c', null, 'd']]],
  ['drops a column that only spans cross', tbl([across('a', 2), 'b'], [across('', 2), 'c']), [['a', 'b'], ['', 'c']]],
  ['keeps a nested table', tbl(['a', 'b'], [tc(tbl(['1', '2'], ['3', '4'])), 'c']), [['a', 'b'], ['1\t2\n3\t4', 'c']]],
  ['keeps a paragraph that strays between rows', tbl(['a', 'b'], w.p('stray')), [['a', 'b'], ['stray', '']]],
];

for (const [name, body, expected] of cases) {
  test(name, async () => assert.equal(textsOf((await read(body))[0]), expected));
}

test('takes repeated rows as the header, unless every row repeats', async () => {
  const header = tr(['a', 'b'], '<w:tblHeader/>');
  const tables = await read(tbl(header, header, ['c', 'd']) + tbl(header, header, header));
  assert.equal(
    tables.map((table) => table.header_rows),
    [2, 1],
  );
});

test('ties captions to their tables, whether they stand above or below', async () => {
  const [table, caption] = [tbl(['a', 'b'], ['c', 'd']), (text) => w.styled('Caption', text)];
  for (const body of [
    caption('One') + table + caption('Two') + table,
    table + caption('One') + table + caption('Two'),
  ]) {
    const tables = (await read(body)).filter(({ type }) => type === 'table');
    assert.equal(
      tables.map((one) => one.caption),
      ['One', 'Two'],
    );
  }
});

test('reads a long table as one, with every merge intact', async () => {
  const groups = Array.from({ length: 300 }, (_, i) => i);
  const blocks = await read(
    tbl(
      ...groups.flatMap((i) => [
        [top(`g${i}`), 'a'],
        [below, 'b'],
        [below, 'c'],
      ]),
    ) + w.p('end'),
  );
  assert.equal(
    blocks.map(({ type }) => type),
    ['table', 'paragraph'],
  );
  assert.equal(
    textsOf(blocks[0]),
    groups.flatMap((i) => [
      [`g${i}`, 'a'],
      [null, 'b'],
      [null, 'c'],
    ]),
  );
});

test.run();
