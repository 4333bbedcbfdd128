/** Turns Tesseract's lines into the words that layout takes, in pixels, with their size and weight measured. */
import type { Bbox, Line } from 'tesseract.js';
import { centreX, centreY, commonest, height, median, runsOf, union, width } from '../layout/geometry.js';
import { ASCENT, type Box, DESCENT, type Font, type Word } from '../layout/page.js';
import type { BoxGrid } from '../shared/box-grid.js';
import { type Grey, WHITE } from './grey.js';
import { PALEST_INK } from './ink.js';

export interface ReadWord extends Word {
  confidence: number;
  /** The box around its ink. */
  ink: Box;
}

const REGULAR: Font = { name: 'OCR', bold: false, italic: false, monospace: false };
const BOLD: Font = { ...REGULAR, bold: true };

/** Heights above the baseline, in ems, the whole height of an ideograph, and the depth of a comma. */
const [TALL_LETTER, SHORT_LETTER, IDEOGRAPH, COMMA] = [0.71, 0.49, 0.92, 0.14];

/** Measured sizes within this factor of a commoner one are that size. */
const SIZE_NOISE = 1.13;
/** Bold strokes are this much thicker, for their size, than the page's usual ones. */
const BOLD_STROKE = 1.22;
/** The share of a stretch that must be heavy, and the fewest characters from which weight can be told. */
const [BOLD_SHARE, BOLD_LENGTH] = [0.7, 4];
/** A bullet's least size in ems, its shorter side over its longer, and the share of its box that is ink. */
const [BULLET_SIZE, BULLET_SQUARENESS, BULLET_SOLIDITY] = [0.2, 0.8, 0.78];
/** A gap of this many ems parts stretches of a line that may be set differently. */
const STRETCH_GAP = 1.5;

export const HAN = /\p{Script=Han}/u;
const FULL_WIDTH = '[\\p{Script=Han}\\u3000-\\u30ff\\uff00-\\uffef]';
/** Two characters that Chinese and Japanese write without a space between them. */
const UNSPACED = new RegExp(`${FULL_WIDTH}(?:${FULL_WIDTH}|\\p{P})|\\p{P}${FULL_WIDTH}`, 'u');

const baselineAt = ({ baseline: { x0, y0, x1, y1 } }: Line, x: number) =>
  x1 > x0 ? y0 + ((y1 - y0) * (x - x0)) / (x1 - x0) : y0;

/** The type size and baseline that one word's ink suggests, if its letters tell. */
function metricsOf({ text, ink }: ReadWord): { size: number; baseline: number }[] {
  const isHan = HAN.test(text);
  if (!isHan && !/[A-Za-z\d]/.test(text)) return [];
  const above = isHan ? ASCENT : /[^acegmnopqrsu-z.,:;-]/.test(text) ? TALL_LETTER : SHORT_LETTER;
  const below = isHan ? IDEOGRAPH - ASCENT : /[gjpqyQ()[\]{}|@]/.test(text) ? DESCENT : /[,;]/.test(text) ? COMMA : 0;
  const size = height(ink) / (above + below);
  return [{ size, baseline: ink.bottom - below * size }];
}

/** The share of a word's width that blots of a letter's size must fill, to be taken for all of it. */
const BLOT_COVER = 0.6;

/** A word's box, cut down to the blots on its line. Tesseract's own box may reach into the lines beside it. */
function inkIn(box: Box, blots: BoxGrid<Box>, baseline: number, rowHeight: number): Box {
  const own = blots
    .within(box)
    .filter((blot) => blot.top < baseline - rowHeight / 8 && blot.bottom > baseline - rowHeight / 2);
  if (own.reduce((sum, blot) => sum + width(blot), 0) < BLOT_COVER * width(box)) return box;
  const { top, bottom } = union(own);
  return { ...box, top, bottom };
}

/** What is known of the sheet that a line lies on. */
export interface Surroundings {
  blots: BoxGrid<Box>;
  /** The upright rules that were rubbed out. */
  walls: readonly Box[];
}

/** A word, cut wherever its letters lie in different cells of a table. */
function piecesOf(
  { text, confidence, bbox, symbols }: Line['words'][number],
  boxOf: (bbox: Bbox) => Box,
  cellOf: (box: Box) => number,
) {
  const groups = runsOf(symbols, (last, symbol) => cellOf(boxOf(last.bbox)) === cellOf(boxOf(symbol.bbox)));
  if (groups.length < 2) return [{ text, confidence, box: boxOf(bbox) }];
  return groups.map((group) => ({
    text: group.map((symbol) => symbol.text).join(''),
    confidence,
    box: union(group.map((symbol) => boxOf(symbol.bbox))),
  }));
}

/** The words of one line, in stretches that each have one size and baseline. */
export function stretchesOf(
  line: Line,
  { blots, walls }: Surroundings,
  origin: { left: number; top: number },
): ReadWord[][] {
  const rowHeight = Math.max(1, line.rowAttributes.rowHeight);
  const baselineOf = (word: Box) => baselineAt(line, centreX(word) - origin.left) + origin.top;
  const boxOf = ({ x0, y0, x1, y1 }: Bbox) => ({
    left: x0 + origin.left,
    top: y0 + origin.top,
    right: x1 + origin.left,
    bottom: y1 + origin.top,
  });
  const row = boxOf(line.bbox);
  const crossing = walls.filter((wall) => wall.top < centreY(row) && wall.bottom > centreY(row));
  const cellOf = (box: Box) => crossing.filter((wall) => wall.left < centreX(box)).length;
  const pieces = line.words.flatMap((word) => piecesOf(word, boxOf, cellOf));
  const words = pieces.flatMap(({ text: spelled, confidence, box }): ReadWord[] => {
    const text = spelled.replace(/\s/g, '').replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
    const ink = HAN.test(text) ? box : inkIn(box, blots, baselineOf(box), rowHeight);
    return text
      ? [{ ...box, text, size: 0, font: REGULAR, angle: 0, spaceBefore: true, color: 0, confidence, ink }]
      : [];
  });
  const stretches = runsOf(
    words,
    (last, word) =>
      cellOf(last) === cellOf(word) &&
      Math.max(word.left - last.right, last.left - word.right) < STRETCH_GAP * rowHeight,
  );
  for (const stretch of stretches) {
    const metrics = stretch.flatMap(metricsOf);
    // The lower median, since stray marks only ever add height.
    const size = -median(metrics.map((word) => -word.size)) || rowHeight;
    const baseline = median(metrics.length > 0 ? metrics.map((word) => word.baseline) : stretch.map(baselineOf));
    stretch.forEach((word, i) => {
      setOn(word, baseline, size);
      closeUp(stretch[i - 1], word);
    });
  }
  return stretches;
}

/** Tesseract's boxes for ideographs are rough, and its word breaks among them are not spaces. */
function closeUp(before: Word | undefined, word: Word): void {
  if (!before || !UNSPACED.test(before.text.at(-1)! + word.text[0]!)) return;
  word.spaceBefore = false;
  before.right = word.left = Math.max(word.left, before.left + 1);
  word.right = Math.max(word.right, word.left + 1);
}

function setOn(word: Word, baseline: number, size: number): void {
  word.size = size;
  word.top = baseline - ASCENT * size;
  word.bottom = baseline + DESCENT * size;
}

/** The mean thickness of the strokes in a box: twice their area over their outline. */
function strokeOf({ width: columns, data }: Grey, { left, top, right, bottom }: Box): number {
  let [area, outline] = [0, 1];
  for (let y = top - 1; y < bottom; y++) {
    for (let at = y * columns + left - 1; at < y * columns + right; at++) {
      const value = data[at] ?? WHITE;
      area += WHITE - value;
      outline += Math.abs(value - (data[at + 1] ?? WHITE)) + Math.abs(value - (data[at + columns] ?? WHITE));
    }
  }
  return (2 * area) / outline;
}

/** Tesseract has no bullet among its letters, and reads a solid dot or square as an e, an m or a sign. */
function isBullet({ width: columns, data }: Grey, { text, ink, size }: ReadWord): boolean {
  const [across, down] = [width(ink), height(ink)];
  if (
    text.length > 2 ||
    Math.min(across, down) < Math.max(BULLET_SIZE * size, BULLET_SQUARENESS * Math.max(across, down))
  ) {
    return false;
  }
  let inked = 0;
  for (let y = ink.top; y < ink.bottom; y++) {
    for (let x = ink.left; x < ink.right; x++) if (data[y * columns + x]! < PALEST_INK) inked++;
  }
  return inked >= BULLET_SOLIDITY * across * down;
}

const lengthOf = (words: readonly Word[]) => words.reduce((sum, word) => sum + word.text.length, 0);

/** Gives stretches whose sizes differ only by noise one size, the commonest first. */
function snapSizes(stretches: ReadWord[][]): void {
  for (let rest = stretches; rest.length > 0;) {
    const usual = commonest(rest, ([word]) => Math.round(word!.size), lengthOf) || 1;
    const isNear = ([word]: ReadWord[]) =>
      Math.abs(Math.log((Math.round(word!.size) || 1) / usual)) <= Math.log(SIZE_NOISE);
    for (const word of rest.filter(isNear).flat()) setOn(word, word.bottom - DESCENT * word.size, usual);
    rest = rest.filter((stretch) => !isNear(stretch));
  }
}

/** The words of a page, with sizes evened out and heavy stretches marked bold. */
export function styleWords(stretches: ReadWord[][], grey: Grey): ReadWord[] {
  snapSizes(stretches);
  const weights = stretches.map((stretch) => stretch.map((word) => strokeOf(grey, word.ink) / word.size));
  const usual = median(weights.flat());
  stretches.forEach((stretch, i) => {
    const heavy = stretch.filter((_, at) => weights[i]![at]! >= BOLD_STROKE * usual);
    if (lengthOf(heavy) >= Math.max(BOLD_LENGTH, BOLD_SHARE * lengthOf(stretch))) {
      for (const word of stretch) word.font = BOLD;
    }
  });
  for (const [first] of stretches) if (isBullet(grey, first!)) first!.text = '•';
  return stretches.flat();
}
