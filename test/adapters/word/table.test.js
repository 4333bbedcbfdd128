import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tableOf } from '#lib/adapters/word/table.js';
import { paragraph } from '#lib/document/tree.js';
import { cellText } from '#lib/document/walk.js';
import { seeded } from '../../support/random.js';

/** A cell is `[text, right edge, further format]`. */
const row = (cells, format) => ({
  format: { left: 0, cells: cells.map(([, right, more]) => ({ right, ...more })), ...format },
  contents: cells.map(([words]) => (words ? [paragraph(words)] : [])),
});

const drawn = ({ rows }) => rows.map((cells) => cells.map((cell) => (cell === null ? '<' : cellText(cell))).join('|'));

// oxfmt-ignore
const cases = [
  ['a wide cell spans the columns of other rows', [row([['a', 2000]]), row([['b', 1000], ['c', 2000]])], ['a|<', 'b|c']],
  ['edges that nearly meet are one', [row([['a', 1000], ['b', 2000]]), row([['c', 1030], ['d', 2100]])], ['a|b', 'c|d']],
  ['a sliver between borders is no column', [row([['a', 1000], ['b', 2000]]), row([['c', 1150], ['d', 2000]])], ['a|b', 'c|d']],
  ['an indented row skips a column', [row([['a', 1000], ['b', 2000]]), row([['c', 2000]], { left: 1000 })], ['a|b', '|c']],
  ['a cell joins its left neighbour', [row([['a', 1000], ['', 2000, { joinsLeft: true }]]), row([['b', 1000], ['c', 2000]])], ['a|<', 'b|c']],
  ['text in a joined cell is kept', [row([['a', 1000], ['b', 2000]]), row([['c', 1000, { joinsAbove: true }], ['d', 2000]])], ['a\nc|b', '<|d']],
  ['a first row has nothing above to join', [row([['a', 1000, { joinsAbove: true }], ['b', 2000]])], ['a|b']],
];

for (const [name, rows, expected] of cases) test(name, () => assert.equal(drawn(tableOf(rows)), expected));

test('only leading rows are headers, and not when all are marked', () => {
  const headers = (...marks) => tableOf(marks.map((isHeader) => row([['a', 900]], { isHeader }))).header_rows;
  assert.equal([headers(true, true, false), headers(false, true), headers(true, true)], [2, 0, 0]);
});

test('every cell shows once, whatever the edges', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const numbers = [];
    const cell = () => [
      String(numbers.push(numbers.length + 1)),
      random.int(-500, 5000),
      { joinsLeft: random.chance(0.2), joinsAbove: random.chance(0.3) },
    ];
    const rows = random.list(1, 5, () => row(random.list(1, 5, cell), { left: random.int(-200, 1500) }));
    assert.equal(
      drawn(tableOf(rows))
        .join(' ')
        .match(/\d+/g)
        .map(Number)
        .sort((a, b) => a - b),
      numbers,
      `seed ${seed}`,
    );
  }
});

test.run();
