/** Compares the gaps of lines, to tell whether they can be rows of one table. */

import { firstWhere } from '../../shared/sorted.js';
import { width } from '../geometry.js';
import { count, flatMap } from '../tally.js';
import { isTitle, type TextLine } from './lines.js';
import { isProse } from './phrases.js';

/** After this much white space, in ems, only a line that fits exactly goes on with a table. */
const BLANK_LINE = 1.2;

/** Type this much larger than a table's is a heading. */
const HEADING_SIZE = 1.25;

/** The share of a table's width beyond which a lone line is no label. */
const LONGEST_LABEL = 0.6;
const MOST = 0.7;

const gapsOf = (line: TextLine) => line.phrases.length - 1;

/** The white space between two lines, in ems. */
export const spaceBetween = (a: TextLine, b: TextLine) =>
  Math.max(a.top - b.bottom, b.top - a.bottom) / Math.min(a.size, b.size);

export const fullestLine = (lines: TextLine[]) =>
  lines.reduce((most, line) => (gapsOf(line) >= gapsOf(most) ? line : most));

export const isHeading = (line: TextLine, model: TextLine) =>
  line.phrases.every(({ size }) => size > HEADING_SIZE * model.size);

/** How many of a line's gaps the phrases of another line close. */
function closedGaps(line: TextLine, by: TextLine): number {
  return count(line.phrases.slice(1), (after, i) => {
    const before = line.phrases[i]!;
    const margin = Math.min(after.size / 4, (after.left - before.right) / 3);
    const over = by.phrases[firstWhere(by.phrases, (phrase) => phrase.right > after.left - margin)];
    return over && over.left < before.right + margin;
  });
}

export const fitsExactly = (line: TextLine, model: TextLine) => closedGaps(line, model) + closedGaps(model, line) === 0;

/** Whether the gaps of the line with fewer phrases are gaps in the other too. `space` lies above `line`. */
export function agrees(line: TextLine, model: TextLine, space = 0): boolean {
  const own = closedGaps(line, model);
  const models = closedGaps(model, line);
  if (space > BLANK_LINE) {
    return own + models === 0 || (own === 0 && gapsOf(line) > 2 * gapsOf(model) && gapsOf(model) > 1);
  }
  if (gapsOf(line) >= gapsOf(model)) return models <= gapsOf(model) / 3;
  return own <= gapsOf(line) / 3 && models < MOST * gapsOf(model);
}

/** A lone phrase may be a long label, but not a line of prose across the table. */
export function runsAcross(line: TextLine, model: TextLine): boolean {
  if (closedGaps(model, line) === 0) return false;
  return gapsOf(model) === 1 || (isProse(line.phrases[0]!) && width(line) > LONGEST_LABEL * width(model));
}

/** Whether a line just above a table holds heads: over some of its columns, or crowded over all of them. */
export function isHeadOver(line: TextLine, below: TextLine, model: TextLine): boolean {
  if (spaceBetween(line, below) > 1 || Math.abs(line.size - below.size) > 1.5 || isTitle(line)) return false;
  const starts = flatMap(line.phrases, (phrase) => phrase.words);
  const lined = count(model.phrases, (phrase) => starts.some((word) => Math.abs(word.left - phrase.left) < 0.5));
  if (lined >= 3 && lined > MOST * model.phrases.length && line.phrases[0]!.bold) return true;
  const clear = line.left > model.phrases[0]!.right && line.right < Math.max(below.right, model.right) + line.size;
  return clear && gapsOf(model) > 1 && !line.phrases.some(isProse);
}
