/** Makes a picture dark ink on white paper, in place. */
import { median } from '../layout/geometry.js';
import type { Shape } from '../layout/page.js';
import { type Grey, WHITE } from './grey.js';
import { darkShareOf, histogramOf, inkOf, sum } from './ink.js';

/** A picture with more than this share on the dark side may have light type on a dark ground. */
const DARK_GROUND_SHARE = 0.65;
/** Lighting is measured in this many blocks along the shorter side, each of some least size in pixels. */
const LIGHT_BLOCKS = 16;
const SMALLEST_BLOCK = 32;
/** The deepest shadow that is lifted, as a share of the brightest paper. */
const DEEPEST_SHADOW = 0.35;

/** Paper is flat if this share of the picture lies within the spread of one tone. */
const [FLAT_SHARE, FLAT_SPREAD] = [0.4, 2];
/** Paper is looked for among this brightest share of the pixels. */
const BRIGHT_SHARE = 0.05;
/** How far the pixels of one tone may stray from it. */
const TONE_SPREAD = 24;

/** A dark picture may also be a sheet of paper on a dark desk, so the letters decide. */
function invertIfDark(grey: Grey): void {
  if (darkShareOf(histogramOf(grey)) <= DARK_GROUND_SHARE) return;
  const data = grey.data.map((value) => WHITE - value);
  if (inkOf({ ...grey, data }).letters.length >= inkOf(grey).letters.length) grey.data.set(data);
}

/** The brightest or darkest value around each crossing of a grid of blocks, row by row. */
function extremesOf({ width, height, data }: Grey, block: number, extreme: 'brightest' | 'darkest'): number[][] {
  // Flipping every bit makes the darkest value the greatest.
  const flip = extreme === 'darkest' ? WHITE : 0;
  const grid = Array.from({ length: Math.ceil(height / block) + 1 }, () =>
    new Array<number>(Math.ceil(width / block) + 1).fill(0),
  );
  for (let y = 0; y < height; y += 2) {
    const row = grid[Math.round(y / block)]!;
    for (let x = (y >> 1) & 1; x < width; x += 2) {
      const column = Math.floor(x / block + 0.5);
      row[column] = Math.max(row[column]!, data[y * width + x]! ^ flip);
    }
  }
  const around = (values: number[] = [], at: number) =>
    Math.max(values[Math.max(0, at - 1)] ?? 0, values[at] ?? 0, values[at + 1] ?? 0);
  return grid.map((row, y) =>
    row.map((_, x) => Math.max(around(grid[y - 1], x), around(row, x), around(grid[y + 1], x)) ^ flip),
  );
}

/** Evens out tinted paper and the shadows on a photographed page. */
function evenLight(grey: Grey): void {
  const { width, height, data } = grey;
  const block = Math.max(SMALLEST_BLOCK, Math.ceil(Math.min(width, height) / LIGHT_BLOCKS));
  const light = extremesOf(grey, block, 'brightest');
  const brightest = light.flat().reduce((most, value) => Math.max(most, value), 1);
  const gains = light.map((row) => row.map((value) => WHITE / Math.max(value, DEEPEST_SHADOW * brightest)));
  if (gains.every((row) => row.every((gain) => gain === 1))) return;
  const between = (from: number, to: number, share: number) => from + (to - from) * share;
  for (let y = 0; y < height; y++) {
    const band = Math.floor(y / block);
    const row = gains[band]!.map((gain, x) => between(gain, gains[band + 1]![x]!, y / block - band));
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const column = Math.floor(x / block);
      data[at] = Math.min(WHITE, data[at]! * between(row[column]!, row[column + 1]!, x / block - column));
    }
  }
}

/** Whether the ground has one tone nearly all over, as in a scan or a screenshot. */
function isEvenlyLit(counts: readonly number[]): boolean {
  const tone = counts.indexOf(Math.max(...counts));
  return sum(counts.slice(Math.max(0, tone - FLAT_SPREAD), tone + FLAT_SPREAD + 1)) >= FLAT_SHARE * sum(counts);
}

/** The commonest of the brightest tones. A grey frame around the paper may be commoner still. */
function paperToneOf(counts: readonly number[]): number {
  let rest = BRIGHT_SHARE * sum(counts);
  const bright = counts.findLastIndex((count) => (rest -= count) <= 0);
  return counts.lastIndexOf(Math.max(...counts.slice(Math.max(0, bright - TONE_SPREAD))));
}

/** Returns whether the light was even. If it was not, what is left of its shadows can look like pale panels. */
export function whitenPaper(grey: Grey): boolean {
  invertIfDark(grey);
  const wasEven = isEvenlyLit(histogramOf(grey));
  if (!wasEven) evenLight(grey);
  const gain = Math.min(WHITE / paperToneOf(histogramOf(grey)), 1 / DEEPEST_SHADOW);
  if (gain > 1) {
    for (let at = 0; at < grey.data.length; at++) grey.data[at] = Math.min(WHITE, grey.data[at]! * gain + 0.5);
  }
  return wasEven;
}

const [PALEST_PANEL, PALEST_PANEL_IN_SHADOW] = [242, 190];
/** In letter sizes: a panel's least width and height, and the tallest line of text on it. */
const [PANEL_WIDTH, PANEL_HEIGHT, TALLEST_LINE] = [4, 1.5, 8];
/** A box with nothing written on it and no side this long, in letter sizes, may be a stroke of a headline. */
const HEADLINE_STROKE = 12;
/** The share of a row that has the panel's tone: between lines of text, and at the least through one. */
const [CLEAR_ROW, WRITTEN_ROW] = [0.96, 0.15];

/** A pale tone must still be told from the paper. */
const spreadOf = (tone: number) => Math.min(TONE_SPREAD, (WHITE - tone) >> 1);

/** Where the panel ends that begins with this stretch of row `top`. */
function panelBottom(
  { width, height, data }: Grey,
  left: number,
  right: number,
  top: number,
  tone: number,
  letterSize: number,
) {
  const spread = spreadOf(tone);
  let [bottom, isWritten] = [top + 1, false];
  for (let y = bottom; y < height && y - bottom < TALLEST_LINE * letterSize; y++) {
    let alike = 0;
    for (let at = y * width + left; at < y * width + right; at++) if (Math.abs(data[at]! - tone) <= spread) alike++;
    if (alike < WRITTEN_ROW * (right - left)) break;
    if (alike < CLEAR_ROW * (right - left)) continue;
    isWritten ||= y - bottom >= letterSize / 2;
    bottom = y + 1;
  }
  return isWritten || Math.max(right - left, bottom - top) >= HEADLINE_STROKE * letterSize ? bottom : top;
}

/** Turns a panel's tone white, and whatever differs from it, lighter or darker, into ink. */
function clearPanel({ width, data }: Grey, { left, top, right, bottom }: Shape, tone: number): void {
  const gain = WHITE / Math.max(tone, WHITE - tone);
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) data[at] = WHITE - Math.abs(data[at]! - tone) * gain;
  }
}

/** Clears panels, which are boxes of one tone: shaded cells, banners and a scanner's black borders, whose text Tesseract would take for a picture. */
export function clearPanels(grey: Grey, letterSize: number, wasEvenlyLit: boolean): Shape[] {
  const palest = wasEvenlyLit ? PALEST_PANEL : PALEST_PANEL_IN_SHADOW;
  const { width, height, data } = grey;
  const panels: Shape[] = [];
  for (let top = 0; top < height; top++) {
    for (let x = 0, row = top * width; x < width; x++) {
      if (data[row + x]! > palest) continue;
      const left = x;
      const tone = data[row + x]!;
      while (x + 1 < width && Math.abs(data[row + x + 1]! - tone) <= spreadOf(tone)) x++;
      if (x - left < PANEL_WIDTH * letterSize) continue;
      const middleTone = data[row + ((left + x) >> 1)]!;
      const bottom = panelBottom(grey, left, x + 1, top, middleTone, letterSize);
      if (bottom - top < PANEL_HEIGHT * letterSize) continue;
      // The first row is often a blend with what lies above.
      const ground = median(Array.from(data.subarray(row + 2 * width + left, row + 2 * width + x)));
      const panel: Shape = { left, top, right: x + 1, bottom, kind: 'rectangle', fill: ground * 0x010101 };
      clearPanel(grey, panel, ground);
      panels.push(panel);
    }
  }
  return panels;
}

/** Type paler than the first is darkened, unless it is paler than the second, as print from the other side is. */
const [DARK_TYPE, PALEST_TYPE] = [90, 190];

/** Darkens grey and coloured type, which one threshold for the whole page would lose beside black type. */
export function darkenPaleType(grey: Grey, letterSize: number): boolean {
  const { width, height, data } = grey;
  let isChanged = false;
  extremesOf(grey, letterSize, 'darkest').forEach((row, band) => {
    const [top, bottom] = [
      Math.max(0, Math.ceil((band - 0.5) * letterSize)),
      Math.min(height, (band + 0.5) * letterSize),
    ];
    row.forEach((darkest, column) => {
      if (darkest < DARK_TYPE || darkest > PALEST_TYPE) return;
      isChanged = true;
      const [left, right] = [
        Math.max(0, Math.ceil((column - 0.5) * letterSize)),
        Math.min(width, (column + 0.5) * letterSize),
      ];
      for (let y = top; y < bottom; y++) {
        for (let at = y * width + left; at < y * width + right; at++) {
          data[at] = Math.max(0, ((data[at]! - darkest) * WHITE) / (WHITE - darkest));
        }
      }
    });
  });
  return isChanged;
}
