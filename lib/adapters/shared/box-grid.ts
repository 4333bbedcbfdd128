import { centreY, holdsCentre } from '../layout/geometry.js';
import type { Box } from '../layout/page.js';
import { flatMap, times } from '../layout/tally.js';

/** The height of a band, in the boxes' own unit. */
const BAND = 8;

/** Finds the boxes of a page by place, without looking at all of them. */
export class BoxGrid<T extends Box> {
  readonly #bands = new Map<number, T[]>();

  constructor(boxes: Iterable<T>) {
    for (const box of boxes) {
      const band = Math.floor(centreY(box) / BAND);
      if (!this.#bands.get(band)?.push(box)) this.#bands.set(band, [box]);
    }
  }

  /** The boxes whose centre lies in `area`, once that has grown by a margin. */
  within(area: Box, marginX = 0, marginY = marginX): T[] {
    const grown = {
      left: area.left - marginX,
      top: area.top - marginY,
      right: area.right + marginX,
      bottom: area.bottom + marginY,
    };
    const first = Math.floor(grown.top / BAND);
    const count = Math.floor(grown.bottom / BAND) - first + 1;
    const bands = count <= this.#bands.size ? times(count, (i) => first + i) : [...this.#bands.keys()];
    return flatMap(bands, (band) => this.#bands.get(band)?.filter((box) => holdsCentre(grown, box)) ?? []);
  }
}
