import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findTables } from '#lib/adapters/layout/tables/index.js';
import { seeded } from '../../../support/random.js';
import { FONTS, level, pageOf, rowsOf, shape, textOf, upright, word } from '../../../support/sketch.js';

/** Words on a loose grid among stray rules and shading. Each has one ideograph of its own, by which it is found. */
function untidyPage(random) {
  const [x, y] = [() => 50 + 45 * random.int(0, 6), () => 100 + 14 * random.int(0, 14)];
  const words = random.list(0, 90, (i) =>
    word(
      random.pick(['', 'a', 'Total', 'overflowing-text']) + String.fromCodePoint(0x4e00 + i),
      x() + random.pick([3, 3, 3, 11, 30]),
      y() + random.pick([2, 2, 2, 7]),
      {
        font: random.pick([FONTS.plain, FONTS.plain, FONTS.bold]),
        angle: random.chance(0.03) ? random.pick([90, 270, 315]) : 0,
      },
    ),
  );
  const ends = (at, low, high) => (random.chance(0.6) ? [low, high] : [at(), at()].sort((a, b) => a - b));
  const rules = [
    ...random.list(0, 12, () => level(y(), ...ends(x, 50, 365))),
    ...random.list(0, random.pick([0, 7]), () => upright(x(), ...ends(y, 100, 310))),
  ];
  const shapes = random.list(0, 3, () => {
    const [[left, right], top] = [ends(x, 50, 365), y()];
    return shape('rectangle', left, top, right, top + 14, 0xdddddd);
  });
  return pageOf({ words: words.sort((a, b) => a.top - b.top || a.left - b.left), rules, shapes });
}

const ideographs = (text) => (text.match(/\p{sc=Han}/gu) ?? []).sort().join('');

test('puts each word that it takes in exactly one cell of a well-formed grid', () => {
  let found = 0;
  for (let seed = 0; seed < 400; seed++) {
    const page = untidyPage(seeded(seed));
    const before = JSON.stringify(page);
    const { tables } = findTables(page);
    const taken = tables.flatMap(({ words }) => words);
    assert.is(new Set(taken).size, taken.length, `seed ${seed} takes a word twice`);
    assert.is(JSON.stringify(page), before, `seed ${seed} changes the page`);
    for (const { words, block } of tables) {
      const cells = block.rows.flat();
      assert.is(
        ideographs(cells.map(textOf).join('')),
        ideographs(words.map(({ text }) => text).join('')),
        `seed ${seed}`,
      );
      const area = cells.reduce(
        (sum, cell) => sum + (cell === null ? 0 : (cell.colspan ?? 1) * (cell.rowspan ?? 1)),
        0,
      );
      assert.is(area, block.rows.length * block.rows[0].length, `seed ${seed} has overlapping spans`);
      found++;
    }
  }
  assert.ok(found > 100, `only ${found} tables were tried`);
});

test('reads a table of numbers back however it is ruled and aligned', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const columns = random.int(3, 7);
    const heads = Array.from({ length: columns }, (_, x) => `Head${'ABCDEFG'[x]}`);
    const record = (y) =>
      heads.map((_, x) =>
        x === 0
          ? `Item${'ABCDEFGHIJKL'[y]}`
          : y > 1 && random.chance(0.1)
            ? ''
            : (random.next() * 10 ** random.int(1, 4)).toFixed(1),
      );
    const rows = [heads, ...random.list(4, 12, record)];
    const slack = heads.map(() => random.pick([0, 0.5, 1]));
    const words = rows.flatMap((row, y) =>
      row.flatMap((text, x) => (text ? word(text, 55 + 70 * x + slack[x] * (55 - 5 * text.length), 202 + 14 * y) : [])),
    );
    const [right, bottom] = [50 + 70 * columns, 200 + 14 * rows.length];
    const levels = [...rows.keys(), rows.length].map((y) => level(200 + 14 * y, 50, right));
    const uprights = [...heads.keys(), columns].map((x) => upright(50 + 70 * x, 200, bottom));
    const three = [levels[0], levels[1], levels.at(-1)];
    const rules = random.pick([[], three, levels, [...three, ...uprights], [...levels, ...uprights]]);
    const found = findTables(pageOf({ words, rules })).tables.map(({ block }) => rowsOf(block));
    assert.equal(found, [rows.map((row) => row.join('|'))], `seed ${seed}`);
  }
});

test.run();
