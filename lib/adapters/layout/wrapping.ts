/** Whether a line ended at the margin, or where its writer ended it. */

import { commonest, median, union, width } from './geometry.js';
import { advanceTo, type Line } from './lines.js';
import { type Column, isLine } from './order.js';
import { endsSentence, startsLower } from './patterns.js';
import { count } from './tally.js';

/** Ems. */
const RAGGED = 1.5;
const WIDEST_LEADING = 2.6;
/** Lines narrower than this, in a wider column, were ended by the writer. */
export const SHORT_MEASURE = 22;
/** Lines narrower than this were, whatever their column, unless they read as prose. */
const ADDRESS_MEASURE = 16;

/** Scripts whose lines may end after any character. */
const UNSPACED = /[\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]/;
const UNSPACED_LETTER = /[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]/;
const LEADS_ON = /(?:[、，]|\b(?:the|an?|of|and|or|to|in|for|with|by))$/;

export const hasUnspacedText = (text: string) => UNSPACED.test(text);

export const isHyphenated = ({ text }: Line) => /\p{L}[-‐\u00ad]$/u.test(text.slice(-3));

/** Ems from one baseline to the next. */
export const pitch = (above: Line, line: Line) => (line.baseline - above.baseline) / Math.max(above.size, line.size);

/** The sentence of `above` plainly goes on in `line`. */
export function runsOn(above: Line, line: Line): boolean {
  if (startsLower(line.text)) return !endsSentence(above.text);
  if (UNSPACED_LETTER.test(above.text.slice(-1))) return width(above) > ADDRESS_MEASURE * above.size;
  return isHyphenated(above) || (above.look.bold === line.look.bold && LEADS_ON.test(above.text.slice(-6)));
}

function firstWordWidth(line: Line): number {
  if (UNSPACED.test(line.text.charAt(0))) return line.size;
  const space = line.text.indexOf(' ');
  return space < 0 ? width(line) : advanceTo(line, space + 1);
}

/** Whether the first word of `line` could not have stood in `room` points at the end of the line above. */
export const needsNewLine = (line: Line, room: number) =>
  room < RAGGED * line.size || room < firstWordWidth(line) + line.size;

/** The pitch of wrapped lines, for each size of type. */
export function leadingsOf(columns: readonly Column[]): Map<number, number> {
  const pitches = new Map<number, number[]>();
  for (const { items, right } of columns) {
    items.forEach((line, i) => {
      const above = items[i - 1];
      if (!above || !isLine(above) || !isLine(line) || Math.abs(above.size - line.size) > 1) return;
      const distance = pitch(above, line);
      if (above.look.monospace || distance > WIDEST_LEADING || distance < 0.8) return;
      const isFull = right - above.right < RAGGED * above.size && width(above) > SHORT_MEASURE * above.size;
      if (!runsOn(above, line) && !(isFull && /[\p{L},]/u.test(above.text.slice(-1)))) return;
      const size = Math.round(line.size);
      if (!pitches.get(size)?.push(distance)) pitches.set(size, [distance]);
    });
  }
  return new Map([...pitches].map(([size, values]) => [size, median(values)]));
}

/** Where the column's lines wrap. In justified text that is where most end, even if some stick out. */
export function columnMargin({ items, left, right }: Column): number {
  const long = items.filter((item) => item.right > right - (right - left) / 5);
  const usual = commonest(long, (item) => Math.round(item.right)) ?? right;
  return count(long, (item) => Math.abs(item.right - usual) < 1) > Math.max(2, long.length / 3) ? usual : right;
}

/** Where lines that follow each other closely wrap: short of the column's margin only if they show it. */
export function runMargin(lines: readonly Line[], margin: number): number {
  if (lines.length === 1) return margin;
  const box = union(lines);
  const em = (lines[0] as Line).size;
  const wrapped = count(lines, (line, i) => i > 0 && runsOn(lines[i - 1] as Line, line));
  const flush = count(lines, (line) => box.right - line.right < RAGGED * em && line.left - box.left < RAGGED * em);
  const isProse = wrapped > 0 && wrapped >= (lines.length - 1) / 3 && (width(box) > 8 * em || wrapped > 4);
  const isBlock = flush > (width(box) > SHORT_MEASURE * em ? 1 : 3) && flush >= lines.length / 2;
  if (isProse || isBlock) return Math.min(box.right, margin);
  return width(box) < ADDRESS_MEASURE * em ? Infinity : margin;
}
