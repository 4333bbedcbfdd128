/** Level words to lines. */

import { byLeft, commonest, height, overlapY, runsOf, tenths, width } from './geometry.js';
import { type Look, lookOf } from './look.js';
import { type Box, DESCENT, type Word } from './page.js';
import { type Span, spell } from './spelling.js';
import { flatMap } from './tally.js';

/** Its height is that of its main type, whatever is raised, lowered or enlarged in it. */
export interface Line extends Box {
  /** From left to right. */
  words: Word[];
  /** In reading order. */
  spans: Span[];
  text: string;
  /** The size of most of its characters. */
  size: number;
  baseline: number;
  look: Look;
}

/** Two boxes are on one line if they share this much of the lower one's height. */
const SAME_LINE = 0.45;
/** Ems between words that were drawn one after the other, and between words that were not. */
const DRAWN_GAP = 1.1;
const NEAR_GAP = 0.55;
/** Smaller type than this, against its neighbour, may be raised or lowered. */
export const SCRIPT_SIZE = 0.87;
const DROP_CAP_SIZE = 1.8;

export const baselineOf = (word: Word) => word.bottom - DESCENT * word.size;

export const onOneLine = (a: Box, b: Box) => overlapY(a, b) >= SAME_LINE * Math.min(height(a), height(b));

/** Words that were drawn in a row, before they are spelled. */
interface Stroke extends Box {
  words: Word[];
  /** Its place in the drawing order. */
  order: number;
}

function mainWord(words: readonly Word[]): Word {
  const first = words[0] as Word;
  if (words.every((word) => word.size === first.size)) return first;
  const sizeOf = (word: Word) => tenths(word.size);
  // Size weighs in so that "x" outweighs its exponent "n+1".
  const size = commonest(words, sizeOf, (word) => word.text.length * word.size);
  const main = words.find((word) => sizeOf(word) === size) ?? first;
  // Small capitals have the size of their initial.
  const isInitial =
    first.size > main.size && first.size < DROP_CAP_SIZE * main.size && /^[\p{Lu}\d.]+$/u.test(first.text + main.text);
  return isInitial && Math.abs(baselineOf(first) - baselineOf(main)) < 0.1 * main.size ? first : main;
}

/** Most lines are drawn from left to right, and sorting them costs more than seeing that. */
function fromLeft(words: Word[]): Word[] {
  for (let i = 1; i < words.length; i++) if (!(words[i]!.left >= words[i - 1]!.left)) return words.toSorted(byLeft);
  return words;
}

/** `words` must not be empty. */
export function lineOf(words: Word[]): Line {
  const sorted = fromLeft(words);
  const main = mainWord(sorted);
  const { spans, text } = spell(sorted);
  let right = -Infinity;
  for (const word of sorted) right = Math.max(right, word.right);
  const { top, bottom, size } = main;
  const { left } = sorted[0] as Word;
  const baseline = baselineOf(main);
  return { left, top, right, bottom, words: sorted, spans, text, size, baseline, look: lookOf(sorted) };
}

/** It sees every word, so it does without the geometry helpers, which boxes of all kinds make several times slower. */
function strokesOf(words: readonly Word[]): Stroke[] {
  const strokes: Stroke[] = [];
  for (let start = 0, end; start < words.length; start = end) {
    let { left, top, right, bottom } = words[start]!;
    for (end = start + 1; end < words.length; end++) {
      const word = words[end]!;
      const { size } = word;
      const tall = bottom - top;
      const shared = Math.min(bottom, word.bottom) - Math.max(top, word.top);
      const gap = Math.max(left, word.left) - Math.min(right, word.right);
      const isOnLine = shared >= SAME_LINE * Math.min(tall, word.bottom - word.top);
      if (!(isOnLine && gap <= DRAWN_GAP * Math.min(size, tall))) break;
      const afterDropCap = end === start + 1 && tall > DROP_CAP_SIZE * size && word.text.length > 1;
      const isEnlarged = word.text.length === 1 && size > DROP_CAP_SIZE * tall;
      if (afterDropCap || (size > tall / SCRIPT_SIZE && !isEnlarged)) ({ top, bottom } = word);
      left = Math.min(left, word.left);
      right = Math.max(right, word.right);
    }
    strokes.push({ left, top, right, bottom, words: words.slice(start, end), order: strokes.length });
  }
  return strokes;
}

const byBottom = (a: Stroke, b: Stroke) => a.bottom - b.bottom;

const sharesRow = (last: Stroke, stroke: Stroke, row: Stroke[]) =>
  onOneLine(row[0]!, stroke) && onOneLine(last, stroke);

function strokeRows(words: readonly Word[]): Stroke[][] {
  return runsOf(strokesOf(words).sort(byBottom), sharesRow);
}

const wordsOf = (strokes: Stroke[]) =>
  strokes.length === 1 ? (strokes[0] as Stroke).words : flatMap(strokes, (stroke) => stroke.words);

/** The words of each baseline from left to right, from the top down. */
export const wordRows = (words: readonly Word[]): Word[][] => strokeRows(words).map((row) => fromLeft(wordsOf(row)));

/** One line for each baseline, however far apart its words are, from the top down. */
export const rowsOf = (words: readonly Word[]): Line[] => strokeRows(words).map((row) => lineOf(wordsOf(row)));

/** Cuts a line wherever a gap is wider than `gapEm` times its size. */
export function splitLine(line: Line, gapEm: number): Line[] {
  const parts = runsOf(line.words, (last, word) => word.left - last.right <= gapEm * line.size);
  return parts.length === 1 ? [line] : parts.map(lineOf);
}

/** Lines that end at every wide gap, so that none bridges a gutter, in drawing order. */
export function fragmentsOf(words: readonly Word[]): Line[] {
  const touches = (a: Stroke, b: Stroke) => {
    const em = Math.min(height(a), height(b));
    return onOneLine(a, b) && b.left - a.right <= NEAR_GAP * em && Math.max(height(a), height(b)) < 2 * em;
  };
  return flatMap(strokeRows(words), (row) => (row.length > 1 ? runsOf(row.sort(byLeft), touches) : [row]))
    .map((strokes) => ({ strokes, order: strokes.reduce((a, b) => (b.words.length > a.words.length ? b : a)).order }))
    .sort((a, b) => a.order - b.order)
    .map(({ strokes }) => lineOf(wordsOf(strokes)));
}

export const joinLines = (lines: readonly Line[]): Line =>
  lines.length === 1 ? (lines[0] as Line) : lineOf(flatMap(lines, (line) => line.words));

/** The line without the first `count` characters of its text. Its box stays. */
export function withoutStart(line: Line, count: number): Line {
  const spans: Span[] = [];
  let skip = count;
  for (const { text, word } of line.spans) {
    if (skip < text.length) spans.push({ text: text.slice(Math.max(skip, 0)), word });
    skip -= text.length;
  }
  return { ...line, spans, text: line.text.slice(count) };
}

/** How far from the line's start, in points, the character at `offset` in its text is set. */
export function advanceTo(line: Line, offset: number): number {
  const start = line.spans[0]?.word;
  let skip = offset;
  for (const { text, word } of line.spans) {
    if (start && word && skip < text.length) {
      const within = (Math.max(skip, 0) / word.text.length) * width(word);
      return within + (word.left >= start.left ? word.left - start.left : start.right - word.right);
    }
    skip -= text.length;
  }
  return width(line);
}
