import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksOf, markdownOf } from '../../support/convert.js';

const table = (...rows) => `<table>${rows.map((row) => `<tr>${row}`).join('')}</table>`;
const pipes = (header, ...rows) => [header, header.replace(/[^|]+/g, ' --- '), ...rows].join('\n');
const GRID = pipes('| a | b |', '| 1 | 2 |');

const cases = [
  ['reads cells that are never closed', table('<td>a<td>b', '<td>1<td>2'), GRID],
  [
    'puts the head first and the caption before',
    '<table><caption>C</caption><tfoot><tr><td>1<td>2<thead><tr><td>a<td>b</table>',
    `C\n\n${GRID}`,
  ],
  ['drops spacer rows and columns', table('<td>a<td>&nbsp;<td colspan=50>b', '<td colspan=3>', '<td>1<td><td>2'), GRID],
  [
    'joins a figure to its sign and bracket',
    table('<td>Year<td colspan=3>2024', '<td>Sales<td>$<td>5<td>', '<td>Loss<td colspan=2>(3<td>)'),
    pipes('| Year | 2024 |', '| Sales | $5 |', '| Loss | (3) |'),
  ],
  ['keeps a single column under a header', table('<th>a', '<td>1'), pipes('| a |', '| 1 |')],
  [
    'unwraps a presentation table',
    '<table role=presentation><tr><td>one here<td>two<tr><td>three here<td>four</table>',
    'one here\n\ntwo\n\nthree here\n\nfour',
  ],
  [
    'unwraps the table around a table',
    table('<td>Side bar<td>' + table('<td>a<td>b', '<td>1<td>2'), '<td>Foot'),
    `Side bar\n\n${GRID}\n\nFoot`,
  ],
  ['unwraps a page set in columns', table('<td>Left side<td><h1>a</h1>b<td>Right'), 'Left side\n\n# a\n\nb\n\nRight'],
  [
    'unwraps a box with an icon',
    table('<td rowspan=2><img src=i.png><th>Note', '<td>Mind it'),
    '![](i.png)\n\nNote\n\nMind it',
  ],
  ['keeps a marker with its text', table('<td>(a)<td>First'), '(a) First'],
  ['drops the gutter of a listing', table('<td class=linenos><pre>1</pre><td><pre>x</pre>'), '```\nx\n```'],
];
for (const [name, html, expected] of cases) {
  test(name, async () => assert.is(await markdownOf('a.html', html), `${expected}\n`));
}

test('keeps spans, within their row group', async () => {
  const [{ rows, header_rows: headerRows, evidence }] = await blocksOf(
    'a.html',
    '<table><thead><tr><th rowspan=9>a<th>b<tbody><tr><td rowspan=0>c<td>1<tr><td>2</table>',
  );
  assert.equal([rows[0], rows[1][0].rowspan, rows[2], headerRows], [['a', 'b'], 2, [null, '2'], 1]);
  assert.is(evidence.reason, 'a <table> of 2 columns and 3 rows, 1 marked as header by <thead>');
});

test('says why a table was unwrapped', async () => {
  const [{ evidence }] = await blocksOf('a.html', table('<td>Only cell'));
  assert.is(evidence.rejected, 'table');
  assert.match(evidence.reason, 'one column');
});

test('a long table comes in runs and renders as one', async () => {
  const numbers = Array.from({ length: 2500 }, (_, i) => i);
  const html = table('<th>a<th>b', ...numbers.map((i) => `<td>${i}<td>x`));
  assert.is((await blocksOf('a.html', html)).length, 3);
  assert.is(await markdownOf('a.html', html), `${pipes('| a | b |', ...numbers.map((i) => `| ${i} | x |`))}\n`);
});

test.run();
