import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { lineJoint } from '#lib/document/join.js';
import { renderDocument } from '#lib/document/markdown/render.js';
import { Normalizer } from '#lib/document/normalize/normalize.js';
import { heading, paragraph, text } from '#lib/document/tree.js';

const normalize = (blocks, whole = true) => new Normalizer(whole).run(blocks);
const markdown = (blocks, whole) => renderDocument(normalize(blocks, whole).map(({ block }) => block)).trimEnd();
const table = (rows, header_rows = 0) => ({ type: 'table', rows, header_rows, evidence: { reason: '' } });
const list = (ordered, ...values) => ({
  type: 'list',
  ordered,
  start: 1,
  items: values.map((value) => ({ blocks: [paragraph(value)] })),
});
const headings = (...levels) => levels.map((level) => heading(level, 'x', ''));
const link = (value) => ({ type: 'link', url: 'u', inlines: [text(value)] });
const bold = (value) => ({ blocks: [paragraph([text(value, { bold: true })])] });

const cases = [
  ['collapses white space', [paragraph([text(' a \t'), text('\u00a0 b ')])], 'a b'],
  [
    'keeps the space between styled words',
    [paragraph([text('a', { bold: true }), text(' '), text('b', { bold: true })])],
    '**a b**',
  ],
  ['removes invisible characters', [paragraph('co\u00adop\u200b\x07')], 'coop'],
  ['removes controls from a code block', [{ type: 'code_block', content: 'a\x1b\x9b\0\tb\r\nc' }], '```\na\tb\nc\n```'],
  ['keeps the spaces inside code', [paragraph([text('a  b', { code: true })])], '`a  b`'],
  ['joins the halves of a link', [paragraph([text('x'), link(' a '), link('b '), text('y')])], 'x [a b](u) y'],
  ['parts a paragraph at an empty line', [paragraph('a\n\n\nb\nc\n')], 'a\n\nb  \nc'],
  [
    'drops what holds nothing',
    [paragraph(' '), { type: 'quote', blocks: [paragraph('')] }, { type: 'math', tex: ' ' }, table([['', ' ']])],
    '',
  ],
  ['drops empty bullets', [list(false, 'a', ' ', 'b')], '- a\n- b'],
  ['keeps an empty item that later numbers count', [list(true, 'a', '', 'c', '')], '1. a\n2.\n3. c'],
  ['pads short rows', [table([['a'], ['b', ' c ']])], '| a | |\n| --- | --- |\n| b | c |'],
  ['unwraps a frame', [table([['only']])], 'only'],
  ['unwraps a column that holds a heading', [table([[{ blocks: headings(2) }], ['text']])], '## x\n\ntext'],
  ['keeps a column of values', [table([['a'], ['b']])], '| a |\n| --- |\n| b |'],
  [
    'leaves bold headers to Markdown',
    [
      table([
        [bold('a'), bold('b')],
        [bold('1'), '2'],
      ]),
    ],
    '| a | b |\n| --- | --- |\n| **1** | 2 |',
  ],
  ['closes gaps in levels', headings(1, 3, 4, 3, 1), '# x\n\n## x\n\n### x\n\n## x\n\n# x'],
  ['clamps levels', headings(9), '###### x'],
];
for (const [name, blocks, expected] of cases) test(name, () => assert.is(markdown(blocks), expected));

test('leaves gaps where other parts share the scale', () => assert.is(markdown(headings(1, 3), false), '# x\n\n### x'));

test('records each change with what it was before', () => {
  const [, deep, spaced, plain] = normalize([...headings(1, 4), paragraph(`${'x'.repeat(200)}  y`), paragraph('z')]);
  assert.equal(deep.changes, [
    {
      step: 'heading_levels',
      reason: 'level 4 directly under a level 1 heading left a gap',
      before: 'level 4',
      after: 'level 2',
      count: 1,
    },
  ]);
  assert.match(spaced.changes[0].before, /^…x+ {2}y$/);
  assert.match(spaced.changes[0].after, /^…x+ y$/);
  assert.is(plain.changes, undefined);
});

test('refuses nesting past the limit', () => {
  let block = paragraph('x');
  for (let i = 0; i < 300; i++) block = { type: 'quote', blocks: [block] };
  assert.throws(() => normalize([block]), /nestingDepth/);
});

const joints = [
  ['words', 'one', 'two', 'one two'],
  ['a broken word', 'configu-', 'ration', 'configuration'],
  ['a name', 'anti-', 'Semitic', 'anti-Semitic'],
  ['a longer compound', 'state-of-the-', 'art', 'state-of-the-art'],
  ['a dash', 'wait -', 'now', 'wait - now'],
  ['Chinese', '中文', '文本', '中文文本'],
];
for (const [name, before, after, expected] of joints) {
  test(`joins lines: ${name}`, () => {
    const { trim, glue } = lineJoint(before, after);
    assert.is(before.slice(0, before.length - trim) + glue + after, expected);
  });
}

test.run();
