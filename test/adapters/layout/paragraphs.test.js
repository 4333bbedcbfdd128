import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { image, layOut, line, lines, page, PROSE, prose, read, rule, wrapped } from '../../support/typeset.js';

const both = `${PROSE}\n\n${PROSE}`;
const indented = (y) => [line(PROSE.slice(0, 87), y, { x: 92 }), wrapped(PROSE.slice(88), y + 12)];
const FULL = 'The readings of that spring were taken down in ink and then sent on by post to a well-';
const [START, END] = PROSE.split(/ (?=each other)/);
const mono = { font: 'mono' };

const cases = [
  [
    'starts a listing right under an open line',
    [line('Then run this', 100), lines(['go(1);', 'go(2);'], 112, mono)],
    'Then run this\n\n```\ngo(1);\ngo(2);\n```',
  ],
  [
    'keeps an address apart under a label that ends in "to"',
    [line('Bill to', 88, { font: 'bold' }), lines(['Northwind Traders', 'Unit 7', 'Hull'], 100)],
    '# Bill to\n\nNorthwind Traders  \nUnit 7  \nHull',
  ],
  [
    'takes a defined name for no listing',
    [line('--all', 100, { font: 'mono' }), prose(112, { x: 130, measure: 70 })],
    `\`--all\`\n\n${PROSE}`,
  ],
  ['parts paragraphs at a gap', [prose(100), prose(156)], both],
  ['parts paragraphs at an indent', [indented(100), indented(148)], both],
  ['parts paragraphs after a short last line', [prose(100), prose(148)], both],
  ['keeps double-spaced lines together', prose(100, { leading: 24 }), PROSE],
  [
    'keeps the lines of an address',
    lines(['Northwind Traders', 'Unit 7', 'Hull HU1 2AA'], 100),
    'Northwind Traders  \nUnit 7  \nHull HU1 2AA',
  ],
  [
    'mends a word that a hyphen broke',
    lines([FULL.replace('a well-', 'the sur-'), 'veyor.'], 100),
    FULL.replace('a well-', 'the surveyor.'),
  ],
  [
    'keeps a hyphen that the page spells elsewhere',
    [lines([FULL, 'known office.'], 100), line('It is well-known.', 140)],
    `${FULL}known office.\n\nIt is well-known.`,
  ],
  [
    'keeps index entries apart',
    lines(['adjacency list, 113', 'alphabet, 243', 'ancestor, 163'], 100),
    'adjacency list, 113  \nalphabet, 243  \nancestor, 163',
  ],
  [
    'quotes a paragraph set in from both margins',
    [prose(100), prose(160, { x: 102, measure: 79 })],
    `${PROSE}\n\n> ${PROSE}`,
  ],
  ['quotes a tagged quotation', line('So it goes.', 100, { tag: { role: 'BlockQuote', order: 0 } }), '> So it goes.'],
  [
    'keeps the indentation and blank lines of code',
    [prose(100), lines(['def f(x):', '    y = x    # copy', '', '    return y'], 160, mono)],
    `${PROSE}\n\n\`\`\`\ndef f(x):\n    y = x    # copy\n\n    return y\n\`\`\``,
  ],
  [
    'keeps a comment in body type with its code',
    [prose(100), lines(['x <- 1', ['y <- 2 # ', ['the second of the values', { font: 'roman' }]]], 160, mono)],
    `${PROSE}\n\n\`\`\`\nx <- 1\ny <- 2 # the second of the values\n\`\`\``,
  ],
  [
    'leaves a long name that ends a sentence in it',
    [line('The settings are all kept in', 100), line('/etc/gauges.conf', 112, mono)],
    'The settings are all kept in `/etc/gauges.conf`',
  ],
  ['takes a typescript for prose', prose(100, mono), PROSE],
  [
    'finishes a sentence before the picture that parts it',
    [wrapped(START, 100), image('a.png', 72, 130, 400, 300), line('Figure 1: A gauge', 315), wrapped(END, 350)],
    `${PROSE}\n\n![](moonbitmark-asset://a.png)\n\nFigure 1: A gauge`,
  ],
];

for (const [name, content, expected] of cases) test(name, () => assert.is(read(content), expected));

const flowsOf = (...content) => layOut([page(content)])[0].blocks.map((block) => block.flow);

test('flags a sentence that the page leaves open, and one that it may resume', () => {
  assert.equal(flowsOf(line('and so it ended.', 100), wrapped(START, 130)), [{ resumes: true }, { open: true }]);
});

test('flags neither a heading nor a finished paragraph', () => {
  assert.equal(flowsOf(line('Gauges', 80, { size: 18 }), prose(110)), [undefined, undefined]);
});

test('gives a table the caption above it', () => {
  const rows = [
    ['Site', 'Level', 'Flow'],
    ['Weir', '1.2', '30'],
    ['Lock', '0.8', '21'],
  ];
  const cells = rows.map((row, y) => row.map((cell, x) => line(cell, 320 + 16 * y, { x: 72 + 100 * x })));
  const [{ blocks }] = layOut([
    page(
      line('Table 1: Readings', 295),
      cells,
      [308, 325, 358].map((y) => rule(72, 320, y)),
    ),
  ]);
  assert.equal(
    blocks.map((block) => block.caption),
    [undefined, 'Table 1: Readings'],
  );
});

test('tells a caption from a sentence about a figure', () => {
  const [{ blocks }] = layOut([
    page(line('Figure 2. Levels', 300), line('Figure 2 shows levels.', 330), line('Source: survey', 360)),
  ]);
  assert.equal(
    blocks.map((block) => block.role),
    ['Caption', undefined, 'Note'],
  );
});

test.run();
