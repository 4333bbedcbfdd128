import type { Box, Word } from '../layout/page.js';

/** The height of a band, in points. */
const BAND = 8;

/** Finds a page's words by place, without looking at all of them. */
export class WordGrid {
  readonly #bands = new Map<number, Word[]>();
  #first = Infinity;
  #last = -Infinity;

  constructor(words: Iterable<Word>) {
    for (const word of words) {
      const band = Math.floor((word.top + word.bottom) / 2 / BAND);
      if (!this.#bands.get(band)?.push(word)) this.#bands.set(band, [word]);
      this.#first = Math.min(this.#first, band);
      this.#last = Math.max(this.#last, band);
    }
  }

  /** The words whose centre lies in `box`. */
  within({ left, top, right, bottom }: Box): Word[] {
    const [first, last] = [
      Math.max(this.#first, Math.floor(top / BAND)),
      Math.min(this.#last, Math.floor(bottom / BAND)),
    ];
    const bands =
      last - first < this.#bands.size
        ? Array.from({ length: last - first + 1 }, (_, i) => first + i)
        : [...this.#bands.keys()];
    return bands
      .flatMap((band) => this.#bands.get(band) ?? [])
      .filter((word) => {
        const [x, y] = [(word.left + word.right) / 2, (word.top + word.bottom) / 2];
        return x >= left && x <= right && y >= top && y <= bottom;
      });
  }
}
