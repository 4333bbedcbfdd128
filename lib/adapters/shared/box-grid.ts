import { centreX, centreY, groupBy, grownBy } from '../layout/geometry.js';
import type { Box } from '../layout/page.js';
import { times } from '../layout/tally.js';

/** A box with its centre, and its place in the given order. */
interface Spot<T> {
  x: number;
  y: number;
  order: number;
  box: T;
}

/** The height of a band, in the boxes' own unit. */
const BAND = 8;

const bandAt = (y: number) => Math.floor(y / BAND);

/** Finds the boxes of a page by place, without looking at all of them. */
export class BoxGrid<T extends Box> {
  readonly #bands: Map<number, Spot<T>[]>;

  constructor(boxes: readonly T[]) {
    const spots = boxes.map((box, order) => ({ x: centreX(box), y: centreY(box), order, box }));
    this.#bands = groupBy(spots, ({ y }) => bandAt(y));
  }

  /** The boxes whose centre lies in `area`, once that has grown by a margin, in the order that they were given. */
  within(area: Box, marginX = 0, marginY = marginX): T[] {
    const { left, top, right, bottom } = grownBy(area, marginX, marginY);
    const count = bandAt(bottom) - bandAt(top) + 1;
    const bands = count <= this.#bands.size ? times(count, (i) => bandAt(top) + i) : [...this.#bands.keys()];
    const found: Spot<T>[] = [];
    for (const band of bands) {
      for (const spot of this.#bands.get(band) ?? []) {
        if (spot.x >= left && spot.x <= right && spot.y >= top && spot.y <= bottom) found.push(spot);
      }
    }
    return found.sort((a, b) => a.order - b.order).map(({ box }) => box);
  }
}
