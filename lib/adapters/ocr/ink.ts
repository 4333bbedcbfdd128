/** Finds the connected blots of ink in a picture, and among them those that may be letters. */
import { extend, height, median, width } from '../layout/geometry.js';
import type { Box } from '../layout/page.js';
import { BoxGrid } from '../shared/box-grid.js';
import { type Grey, WHITE } from './grey.js';

export interface Ink {
  /** Pixels darker than this are ink. */
  threshold: number;
  /** Every blot that is not far larger than a letter, dots and commas included. */
  blots: BoxGrid<Box>;
  /** The blots of about a letter's size. */
  letters: Box[];
  /** The usual extent of a letter in pixels, about 0.6 em; 0 if there are none. */
  letterSize: number;
}

/** An odd step, so that samples do not line up with columns or patterns. */
const SAMPLE_STEP = 7;
/** Anything paler than this is paper. */
export const PALEST_INK = 215;
const SMALLEST_LETTER = 4;
/** The extent of letters, as multiples of the usual one. */
const [SMALL_LETTER, LARGE_LETTER] = [0.5, 3];
const MOST_OBLONG = 12;
/** Type alone never darkens this share of a picture. */
const DARK_AREA_SHARE = 0.2;

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export function histogramOf({ data }: Grey): number[] {
  const counts = new Array<number>(WHITE + 1).fill(0);
  for (let at = 0; at < data.length; at += SAMPLE_STEP) counts[data[at]!]!++;
  return counts;
}

/** Otsu's threshold, which sets dark and light furthest apart. Of equally good ones it takes the middle. */
function thresholdOf(counts: readonly number[]): number {
  const total = sum(counts);
  const mass = sum(counts.map((count, value) => count * value));
  let [dark, darkMass, most, first, last] = [0, 0, 0, 0, 0];
  counts.forEach((count, value) => {
    dark += count;
    darkMass += count * value;
    const spread = dark * (total - dark) * (darkMass / dark - (mass - darkMass) / (total - dark)) ** 2;
    if (spread > most) [most, first] = [spread, value];
    if (spread === most) last = value;
  });
  return Math.min(PALEST_INK, Math.floor((first + last) / 2) + 1);
}

interface Blot extends Box {
  mergedInto: Blot | undefined;
}

function rootOf(blot: Blot): Blot {
  let root = blot;
  while (root.mergedInto) root = root.mergedInto;
  if (root !== blot) blot.mergedInto = root;
  return root;
}

/** Joins each row's runs of ink to those that they touch in the row above. */
function blotsOf({ width: columns, height: rows, data }: Grey, threshold: number): Box[] {
  const blots: Blot[] = [];
  let above: { left: number; right: number; blot: Blot }[] = [];
  for (let y = 0; y < rows; y++) {
    const runs: typeof above = [];
    for (let x = 0, first = 0, row = y * columns; x < columns; x++) {
      if (data[row + x]! >= threshold) continue;
      const left = x;
      while (x < columns && data[row + x]! < threshold) x++;
      while (first < above.length && above[first]!.right < left) first++;
      let blot: Blot | undefined;
      for (let i = first; i < above.length && above[i]!.left <= x; i++) {
        const other = rootOf(above[i]!.blot);
        if (other === (blot ??= other)) continue;
        extend(blot, other);
        other.mergedInto = blot;
      }
      const run = { left, top: y, right: x, bottom: y + 1, mergedInto: undefined };
      if (blot) extend(blot, run);
      else blots.push((blot = run));
      runs.push({ left, right: x, blot });
    }
    above = runs;
  }
  return blots.filter((blot) => !blot.mergedInto);
}

const extentOf = (box: Box) => Math.max(width(box), height(box));
const breadthOf = (box: Box) => Math.min(width(box), height(box));

/** The median extent, weighted by extent so that specks count for little, though no blot counts for much. */
function usualExtent(blots: readonly Box[]): number {
  const extents = blots.map(extentOf).sort((a, b) => a - b);
  const cap = 4 * median(extents);
  let rest = sum(extents.map((extent) => Math.min(extent, cap))) / 2;
  return extents.find((extent) => (rest -= Math.min(extent, cap)) <= 0) ?? 0;
}

function inkBelow(grey: Grey, threshold: number): Ink {
  const all = blotsOf(grey, threshold);
  const shapely = all.filter(
    (blot) => extentOf(blot) >= SMALLEST_LETTER && extentOf(blot) <= MOST_OBLONG * breadthOf(blot),
  );
  const letterSize = usualExtent(shapely);
  const isSmall = (blot: Box) => extentOf(blot) <= LARGE_LETTER * letterSize;
  const letters = shapely.filter((blot) => isSmall(blot) && extentOf(blot) >= SMALL_LETTER * letterSize);
  return { threshold, blots: new BoxGrid(all.filter(isSmall)), letters, letterSize };
}

/** The share of a picture that is darker than its threshold. */
export function darkShareOf(counts: readonly number[]): number {
  return sum(counts.slice(0, thresholdOf(counts))) / sum(counts);
}

/** Where large dark areas draw the threshold down, pale or coloured type lies above it. */
export function inkOf(grey: Grey): Ink {
  const counts = histogramOf(grey);
  const ink = inkBelow(grey, thresholdOf(counts));
  if (darkShareOf(counts) < DARK_AREA_SHARE) return ink;
  const paler = inkBelow(grey, thresholdOf(counts.fill(0, 0, ink.threshold)));
  return paler.letters.length > 2 * ink.letters.length ? paler : ink;
}

/** A line down through a Latin letter crosses three strokes at most, and such a letter is narrower than this. */
const [LATIN_STROKES, IDEOGRAPH_ASPECT] = [3, 0.8];

/** Whether a blot has the many strokes and the square shape of a Chinese character. */
export function isIntricate({ width: columns, data }: Grey, { threshold }: Ink, blot: Box): boolean {
  if (breadthOf(blot) < IDEOGRAPH_ASPECT * extentOf(blot)) return false;
  const x = blot.left + Math.floor(width(blot) / 3);
  const isInk = (y: number) => data[y * columns + x]! < threshold;
  let strokes = 0;
  for (let y = blot.top; y < blot.bottom; y++) if (isInk(y) && !isInk(y - 1)) strokes++;
  return strokes > LATIN_STROKES;
}
