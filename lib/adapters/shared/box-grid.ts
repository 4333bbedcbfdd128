import { centreX, centreY, grownBy } from '../layout/geometry.js';
import type { Box } from '../layout/page.js';

/** The height of a band, in the boxes' own unit. */
const BAND = 8;

const bandAt = (y: number) => Math.floor(y / BAND);

/** Finds the boxes of a page by place, without looking at all of them. */
export class BoxGrid<T extends Box> {
  /** The centre of each box. */
  readonly #xs: number[] = [];
  readonly #ys: number[] = [];
  /** The indexes of the boxes whose centre lies in each band. */
  readonly #bands = new Map<number, number[]>();

  constructor(private readonly boxes: readonly T[]) {
    let [band, members]: [number, number[] | undefined] = [NaN, undefined];
    for (let i = 0; i < boxes.length; i++) {
      const y = centreY(boxes[i]!);
      this.#xs.push(centreX(boxes[i]!));
      this.#ys.push(y);
      if (bandAt(y) !== band) members = this.#bands.get((band = bandAt(y)));
      if (members) members.push(i);
      else this.#bands.set(band, (members = [i]));
    }
  }

  /** The boxes whose centre lies in `area`, once that has grown by a margin, in the order that they were given. */
  within(area: Box, marginX = 0, marginY = marginX): T[] {
    const { left, top, right, bottom } = grownBy(area, marginX, marginY);
    const found: number[] = [];
    let isInOrder = true;
    for (const members of this.#bandsBetween(bandAt(top), bandAt(bottom))) {
      for (const i of members) {
        const x = this.#xs[i]!;
        const y = this.#ys[i]!;
        if (!(x >= left && x <= right && y >= top && y <= bottom)) continue;
        if (found.length > 0 && found[found.length - 1]! > i) isInOrder = false;
        found.push(i);
      }
    }
    if (!isInOrder) found.sort((a, b) => a - b);
    const boxes: T[] = [];
    for (const i of found) boxes.push(this.boxes[i]!);
    return boxes;
  }

  #bandsBetween(first: number, last: number): number[][] {
    if (!(last - first < this.#bands.size)) return [...this.#bands.values()];
    const bands: number[][] = [];
    for (let i = 0; i <= last - first; i++) {
      const members = this.#bands.get(first + i);
      if (members) bands.push(members);
    }
    return bands;
  }
}
