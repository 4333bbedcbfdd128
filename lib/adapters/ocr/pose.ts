/** How the lines of a picture lie, judged from where its letters are. Which way is up takes reading. */
import { centreX, centreY } from '../layout/geometry.js';
import type { Box } from '../layout/page.js';
import type { Grey } from './grey.js';
import type { Ink } from './ink.js';

/** Fewer letters than this do not show a slant. */
const FEWEST_LETTERS = 12;
const MOST_LETTERS = 4000;
/** In degrees. */
export const STEEPEST_SKEW = 12;
const [SKEW_STEP, NEGLIGIBLE_SKEW] = [0.1, 0.15];
/** How much better than level a slant must line the letters up. */
const SKEW_GAIN = 1.05;
/** In letter sizes. */
const [NEIGHBOUR_REACH, ROW_BAND] = [2, 0.25];

const sampleOf = (letters: readonly Box[]) =>
  letters.filter((_, i) => i % Math.ceil(letters.length / MOST_LETTERS) === 0);

/** Whether most letters have their nearest neighbour below them rather than beside them. */
export function isSideways({ width, height, data }: Grey, { letters, letterSize, threshold }: Ink): boolean {
  const reach = NEIGHBOUR_REACH * letterSize;
  const gap = (from: number, step: number, room: number) => {
    for (let i = 0; i < Math.min(room, reach); i++) if (data[from + i * step]! < threshold) return i;
    return reach;
  };
  let votes = 0;
  for (const letter of sampleOf(letters)) {
    const beside = gap(Math.floor(centreY(letter)) * width + letter.right, 1, width - letter.right);
    const below = gap(letter.bottom * width + Math.floor(centreX(letter)), width, height - letter.bottom);
    votes += Math.sign(beside - below);
  }
  return votes > 0;
}

/** The clockwise turn, in degrees, that levels the lines: the one at which the letters' feet gather in fewest rows. */
export function skewOf({ width, height }: Grey, { letters, letterSize }: Ink): number {
  if (letters.length < FEWEST_LETTERS) return 0;
  const sample = sampleOf(letters);
  const band = Math.max(1, ROW_BAND * letterSize);
  const rows = new Float64Array(Math.ceil((height + 2 * width) / band) + 2);
  const sharpness = (degrees: number) => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    rows.fill(0);
    for (const letter of sample) {
      const place = (letter.bottom + slope * centreX(letter) + width) / band;
      const row = Math.floor(place);
      rows[row]! += row + 1 - place;
      rows[row + 1]! += place - row;
    }
    let sum = 0;
    for (let row = 1; row < rows.length; row++) sum += (rows[row - 1]! + rows[row]!) ** 2;
    return sum;
  };
  let [best, most] = [0, sharpness(0) * SKEW_GAIN];
  for (let degrees = -STEEPEST_SKEW; degrees <= STEEPEST_SKEW; degrees += SKEW_STEP) {
    const value = sharpness(degrees);
    if (value > most) [best, most] = [degrees, value];
  }
  return Math.abs(best) < NEGLIGIBLE_SKEW ? 0 : Math.round(best * 10) / 10;
}
