import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { layOut, line, lines, markdownOf, page, PROSE, prose, read } from '../../support/typeset.js';

const bold = { font: 'bold' };
/** A line in some style above a paragraph, below a title and another paragraph. */
const section = (text, style) => [line('Report', 70, { size: 20 }), prose(100), line(text, 170, style), prose(190)];
const middleOf = (content) => read(content).split('\n\n')[2];

const cases = [
  ['takes larger type', section('Methods', { size: 14 }), '## Methods'],
  ['takes a short bold line', section('Methods', bold), '## Methods'],
  ['takes capitals', section('METHODS USED', {}), '## METHODS USED'],
  ['takes a numbered italic line', section('A. Methods', { font: 'italic' }), '## A. Methods'],
  ['takes a coloured line', section('Methods', { color: 0x2244aa }), '## Methods'],
  [
    'takes small capitals',
    section(
      [
        ['M', { size: 10 }],
        ['ETHODS', { size: 8 }],
      ],
      {},
    ),
    '## METHODS',
  ],
  [
    'takes the level of a tag',
    section('Methods', { tag: { role: 'Span', order: 1, parent: { role: 'H3', order: 0 } } }),
    '### Methods',
  ],
  ['takes the level of a number', section('2.1.4 Methods', bold), '### 2.1.4 Methods'],
  ['leaves a plain line', section('Methods', {}), 'Methods'],
  ['leaves a bold sentence', section('Never open the box.', bold), '**Never open the box.**'],
  ['leaves a caption', section('Table 3: Methods', { size: 14, ...bold }), 'Table 3: Methods'],
  ['leaves the label of a warning', section('Warning', bold), '**Warning**'],
  ['leaves a field', section('Total due: 198', bold), '**Total due: 198**'],
  ['leaves a formula', section('E = mc', { size: 14 }), 'E = mc'],
];

for (const [name, content, expected] of cases) test(name, () => assert.is(middleOf(content), expected));

const outlineOf = (layouts) => layouts.flatMap((layout) => markdownOf(layout).match(/^#.*/gm) ?? []);
const outline = (...content) => outlineOf(layOut([page(content)]));

test('joins a wrapped title, and a chapter with its label', () => {
  const title = lines(['Rivers and Lakes', 'Of The North'], 110, { size: 20, leading: 24 });
  assert.equal(outline(line('Chapter 4', 70, { size: 16 }), title, prose(170)), [
    '# Chapter 4 Rivers and Lakes Of The North',
  ]);
});

test('leaves the authors under a title, and the rest of a cover', () => {
  const paper = [
    line('River Gauges', 70, { size: 20 }),
    line('Survey Team', 100, { size: 13 }),
    line('Oxford', 120),
    line('Abstract', 150, { size: 13 }),
    prose(170),
  ];
  assert.equal(outline(paper), ['# River Gauges', '## Abstract']);
  assert.equal(
    outlineOf(
      layOut([
        page(line('River Gauges', 300, { size: 24 }), line('Second Edition', 400, { size: 16 })),
        page(prose(100)),
      ]),
    ),
    ['# River Gauges'],
  );
});

test('takes a line in title case where nothing has type of its own', () => {
  assert.equal(outline(prose(100), line('Results of the Survey', 170), prose(190)), ['# Results of the Survey']);
});

test('ranks numbered sections below the title', () => {
  const content = [
    line('Report', 70, { size: 20 }),
    line('1 Methods', 110, { size: 14 }),
    line('1.1 Gauges', 135, { size: 12 }),
    prose(155),
  ];
  assert.equal(outline(content), ['# Report', '## 1 Methods', '### 1.1 Gauges']);
});

test('keeps one scale through the document, and places a size that the sample missed', () => {
  const headed = (text, size) => page(line(text, 100, { size }), prose(130));
  const pages = Array.from({ length: 12 }, () => page(prose(130)));
  Object.assign(pages, {
    0: headed('Book', 22),
    1: headed('Part', 16),
    10: headed('Late part', 16),
    11: headed('Detail', 12),
  });
  assert.equal(outlineOf(layOut(pages)), ['# Book', '## Part', '## Late part', '### Detail']);
});

test('follows a bookmark to the most prominent line with its words', () => {
  const content = page(line('Methods', 80), prose(100), line('2 Methods', 170, bold), prose(190));
  const [{ blocks }] = layOut([content], { 0: [{ title: 'Methods', level: 3, part: 0 }] });
  assert.equal(
    blocks.map((block) => block.level),
    [undefined, undefined, 3, undefined],
  );
  assert.is(blocks[2].evidence.reason, 'named by the level 3 bookmark "Methods"');
});

test('ranks bold lines below the bookmarked entries of a reference manual', () => {
  const content = page(
    line('abs', 100, { font: 'mono' }),
    line('Absolute Values', 100, { x: 200 }),
    line('Usage', 130, bold),
    prose(150),
  );
  assert.equal(outlineOf(layOut([content], { 0: [{ title: 'abs', level: 2, part: 0 }] })), [
    '## `abs` Absolute Values',
    '### Usage',
  ]);
});

test('follows a bookmark of the page before only to a line that looks like a heading', () => {
  const bookmarks = { 1: [{ title: 'Methods', level: 3, part: 0 }] };
  const outlineWith = (style) =>
    outlineOf(
      layOut(
        [page(line('Report', 70, { size: 20 }), prose(100)), page(line('Methods', 200, style), prose(220))],
        bookmarks,
      ),
    );
  assert.equal(outlineWith(bold), ['# Report', '### Methods']);
  assert.equal(outlineWith({}), ['# Report']);
});

test('gives the sizes that it saw as evidence', () => {
  const [{ blocks }] = layOut([page(section('Methods', { size: 14, ...bold }))]);
  assert.equal(blocks[2].evidence, {
    reason: '14 pt, bold against a 10 pt body; heading style 2 by size and weight',
    confidence: 90,
  });
});

test('measures a scanned page by its own noisy sizes', () => {
  const scanned = [
    line('Findings', 90, { size: 26 }),
    ...PROSE.match(/\S.{0,59}(?= |$)/g).map((text, i) => line(text, 130 + i * 18, { size: [14, 15.5, 13.5][i % 3] })),
  ];
  const scan = page(scanned.flat().map((word) => ({ ...word, confidence: 90 })));
  const layouts = layOut([
    page(prose(100), prose(200)),
    page(prose(100)),
    page(prose(100)),
    scan,
    ...Array(8).fill(page(prose(100))),
  ]);
  assert.is(markdownOf(layouts[3]), `# Findings\n\n${PROSE}`);
});

test.run();
