import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readingOrder } from '#lib/adapters/shared/reading-order.js';
import { seeded } from '../../support/random.js';

const shape = ([left, top, width, height], id) => ({ id, frame: { left, top, width, height } });

// Each layout lists left, top, width and height in the order in which it is read.
// oxfmt-ignore
const layouts = [
  ['reads two columns with headings downwards', [[0, 0, 40, 10], [0, 10, 40, 60], [50, 0, 40, 10], [50, 10, 40, 60]]],
  ['reads a line across before the columns under it', [[0, 0, 90, 10], [0, 20, 40, 60], [50, 18, 40, 60], [0, 85, 90, 5]]],
  ['reads labels with their values across', [0, 12, 24].flatMap((top) => [[0, top, 20, 10], [60, top, 30, 10]])],
  ['reads each picture with the caption under it', [0, 30, 60].flatMap((left) => [[left, 0, 20, 20], [left, 21, 20, 5]])],
  ['sees the columns on a backdrop', [[0, 0, 100, 100], [5, 20, 40, 20], [5, 41, 40, 30], [55, 20, 40, 20], [55, 41, 40, 30]]],
];

for (const [name, frames] of layouts) {
  test(name, () => {
    const shapes = frames.map(shape);
    assert.equal(readingOrder(shapes.toReversed()), shapes);
  });
}

test('keeps every shape once, however they overlap', () => {
  for (let seed = 0; seed < 100; seed++) {
    const random = seeded(seed);
    const shapes = random.list(0, 60, (id) =>
      random.chance(0.1)
        ? { id }
        : shape(
            random.list(4, 4, () => random.int(0, 100)),
            id,
          ),
    );
    assert.equal(
      readingOrder(shapes).sort((a, b) => a.id - b.id),
      shapes,
      `seed ${seed}`,
    );
  }
});

test.run();
