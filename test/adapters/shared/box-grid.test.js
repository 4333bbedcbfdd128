import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { grownBy, holdsCentre } from '#lib/adapters/layout/geometry.js';
import { BoxGrid } from '#lib/adapters/shared/box-grid.js';
import { seeded } from '../../support/random.js';

test('finds what a look at every box finds, in the given order', () => {
  for (let seed = 0; seed < 200; seed++) {
    const { int, list, pick } = seeded(seed);
    const box = (side) => {
      const [left, top] = [int(-20, 100), int(-20, 100)];
      return { left, top, right: left + int(0, side), bottom: top + int(0, side) };
    };
    const boxes = list(0, 60, () => box(12));
    const area = { ...box(80), ...pick([{}, {}, { top: -Infinity }, { bottom: Infinity }]) };
    const margin = int(0, 5);
    assert.equal(
      new BoxGrid(boxes).within(area, margin),
      boxes.filter((each) => holdsCentre(grownBy(area, margin), each)),
    );
  }
});

test.run();
