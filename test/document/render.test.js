import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GridBuilder } from '#lib/document/grid.js';
import { renderDocument, renderFrontMatter, renderPageMarker } from '#lib/document/markdown/render.js';
import { heading, paragraph, text } from '#lib/document/tree.js';

const render = (...blocks) => renderDocument(blocks).trimEnd();
const link = (url, label) => ({ type: 'link', url, inlines: [text(label)] });
const list = (ordered, start, ...items) => ({ type: 'list', ordered, start, items });
const item = (value, more) => ({ blocks: [paragraph(value)], ...more });
const table = (rows, more) => ({ type: 'table', header_rows: 1, rows, ...more });

const escapes = [
  ['a leading hash', '# of units', '\\# of units'],
  ['a later hash', 'C# notes', 'C# notes'],
  ['a false list number', '2024. A year', '2024\\. A year'],
  ['a decimal', '3.14 is close', '3.14 is close'],
  ['a minus', '-5 degrees', '-5 degrees'],
  ['a spaced star', '2 * 3 * 4', '2 * 3 * 4'],
  ['a lone star', 'p < 0.05*', 'p < 0.05*'],
  ['paired stars', 'a*b*c', 'a\\*b\\*c'],
  ['snake case', 'max_open_files', 'max_open_files'],
  ['a citation', 'see [12] and [13]', 'see [12] and [13]'],
  ['a false link', '[a](b)', '[a]\\(b)'],
  ['a false footnote', 'x[^1]', 'x\\[^1]'],
  ['a Windows path', 'C:\\Users\\me', 'C:\\Users\\me'],
  ['prices', '$5 or $6', '$5 or $6'],
  ['false math', '$x$', '\\$x\\$'],
  ['an ampersand', 'R&D', 'R&D'],
  ['an entity', '&amp;', '\\&amp;'],
  ['a tag', '<script>', '\\<script>'],
  ['a page marker', '<!-- page 3 -->', '<\\!-- page 3 -->'],
  ['a pipe outside a table', 'a | b', 'a | b'],
  ['an underline after a break', 'Title\n===', 'Title  \n\\==='],
];
for (const [name, value, expected] of escapes) {
  test(`escapes only what it must: ${name}`, () => assert.is(render(paragraph(value)), expected));
}

const inlines = [
  ['spaces stay outside emphasis', [text('a '), text('b ', { bold: true }), text('c')], 'a **b** c'],
  ['styles nest', [text('a ', { bold: true }), text('b', { bold: true, italic: true })], '**a *b***'],
  ['a tag stands in where stars would not close', [text('注意：', { bold: true }), text('小心')], '<b>注意：</b>小心'],
  ['a power keeps its height', [text('10'), text('2', { sup: true })], '10<sup>2</sup>'],
  ['code holds backticks', [text('`a`', { code: true })], '`` `a` ``'],
  ['a bare address is written once', [link('https://a.example/x', 'https://a.example/x')], '<https://a.example/x>'],
  ['a target with a space or a lone bracket', [link('my file).txt', 'x')], '[x](my%20file%29.txt)'],
  ['a script link keeps only its text', [link(' Java\tScript:alert(1)', 'x')], 'x'],
  ['a bang before a link', [text('Hi!'), link('u', 'x')], 'Hi\\![x](u)'],
  ['a bracket after a note', [text('a'), { type: 'footnote_ref', label: '1' }, text('(b)')], 'a[^1]\\(b)'],
  ['math cannot end early or hold a tag', [{ type: 'math', tex: 'a<b$\n' }], '$a< b\\$$'],
];
for (const [name, content, expected] of inlines) test(name, () => assert.is(render(paragraph(content)), expected));

test('lists keep their numbers, labels and boxes', () => {
  const nested = { blocks: [paragraph('b'), list(true, 1, item('c', { label: 'a)' }))] };
  assert.is(render(list(true, 9, item('a'), nested)), '9. a\n10. b\n    - a) c');
  assert.is(render(list(false, 1, item('a', { checked: true }), item('b', { checked: false }))), '- [x] a\n- [ ] b');
});

test('two lists in a row stay two', () => {
  assert.is(render(list(true, 1, item('a')), list(true, 1, item('b'))), '1. a\n\n1) b');
});

test('a heading that ends in a hash keeps it', () => assert.is(render(heading(2, 'Item #', '')), '## Item \\#'));

test('a fence outgrows the code inside it', () => {
  assert.is(render({ type: 'code_block', lang: 'js`x', content: '```' }), '````js\n```\n````');
});

test('a footnote indents its later paragraphs', () => {
  assert.is(render({ type: 'footnote', label: 'n 1', blocks: [paragraph('a'), paragraph('b')] }), '[^n_1]: a\n\n    b');
});

test('spanning labels are repeated so that each value keeps its headers', () => {
  const grid = new GridBuilder();
  for (const row of [[['Day'], ['Seats', 2]], [['Mon', 1, 2], ['1'], ['2']], [['3'], ['4']], [['Closed', 3]]]) {
    grid.row();
    for (const cell of row) grid.cell(...cell);
  }
  const expected = '| Day | Seats | Seats |\n| --- | --- | --- |\n| Mon | 1 | 2 |\n| Mon | 3 | 4 |\n| Closed | | |';
  assert.is(render(table(grid.build())), expected);
});

test('a span stops at a taken place and at the last row', () => {
  const grid = new GridBuilder();
  grid.cell('a');
  grid.cell('b', 1, 9);
  grid.row();
  grid.cell('c', 5);
  assert.equal(grid.build(), [
    ['a', { blocks: [paragraph('b')], rowspan: 2 }],
    ['c', null],
  ]);
  assert.throws(() => grid.cell('x', 5000, 5000), /impliedCells/);
});

test('the blocks of a cell become lines', () => {
  const blocks = [
    paragraph('a|b'),
    list(true, 3, item('c')),
    list(false, 1, item('d')),
    { type: 'code_block', content: 'e' },
    table([['f', 'g']]),
  ];
  assert.is(render(table([['x'], [{ blocks }]])).split('\n')[2], '| a\\|b<br>3. c<br>• d<br>`e`<br>f \\| g |');
});

test('a continued table has only its new rows', () => {
  assert.is(render(table([['h'], ['1']], { continued: true })), '| 1 |');
});

test('a page label cannot leave its marker', () => {
  assert.is(renderPageMarker({ page_no: 3, page_label: '3' }), '<!-- page 3 -->');
  assert.is(renderPageMarker({ page_no: 3, page_label: 'i -->\n# x' }), '<!-- page 3, printed i   # x -->');
});

test('metadata cannot add a YAML key', () => {
  const yaml = renderFrontMatter({ title: 'a"\nevil: 1\u2028', 'x: y': 'z', none: undefined });
  assert.is(yaml, '---\ntitle: "a\\"\\nevil: 1\\u2028"\n"x: y": "z"\n---\n\n');
});

test.run();
