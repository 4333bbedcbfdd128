/** Regions that only white space marks out: runs of lines whose gaps lie over one another. */

import { union, width } from '../geometry.js';
import { panelsOf } from './panels.js';
import { isProse, linesOf, type TextLine } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import { count, firstWhere } from './tally.js';
import { isCaption, isListMarker, isNote, startsLower } from './text.js';

/** White space, in ems, that ends a table. */
const MAX_GAP = 2.6;
/** Lines with one phrase that may follow each other inside a table. */
const MAX_LONE_LINES = 8;

export function alignedRegions(sheet: Sheet): Region[] {
  const lines = linesOf(sheet.freeWords(), sheet.edges.upright);
  return panelsOf(lines, sheet)
    .flatMap(runsOf)
    .map((run) => ({ source: 'alignment', box: union(run), lines: run }));
}

const isTitle = ({ phrases }: TextLine) =>
  isCaption(phrases.map(({ text }) => text).join(' ')) || isNote(phrases[0]!.text);

function isRow(line: TextLine): boolean {
  const [first, second] = line.phrases;
  if (!second || isTitle(line)) return false;
  return line.phrases.length > 2 || !(isListMarker(first!.text) && isProse(second));
}

function runsOf(lines: TextLine[]): TextLine[][] {
  const runs: TextLine[][] = [];
  let floor = 0;
  for (let seed = 0; seed < lines.length; seed++) {
    if (!isRow(lines[seed]!)) continue;
    const end = runEnd(lines, seed);
    if (count(lines.slice(seed, end), isRow) < 2) continue;
    let start = seed;
    while (start > floor && isHeadOver(lines[start - 1]!, lines[start]!, lines[end - 1]!)) start--;
    runs.push(lines.slice(start, end));
    floor = end;
    seed = end - 1;
  }
  return runs;
}

/** The index after the last line of the table that starts at `seed`. */
function runEnd(lines: TextLine[], seed: number): number {
  let model = lines[seed]!;
  let last = seed;
  for (let y = seed + 1; y < lines.length && y - last <= MAX_LONE_LINES; y++) {
    const line = lines[y]!;
    const gap = (line.top - lines[y - 1]!.bottom) / Math.min(line.size, model.size);
    if (gap > MAX_GAP || isTitle(line) || line.size > 1.25 * model.size) break;
    if (line.phrases.length === 1) {
      if (blocks(line, model)) break;
      if (y === last + 1 && isWrapped(line, lines[last]!)) last = y;
    } else {
      if (!agrees(line, model, gap)) break;
      if (line.phrases.length >= model.phrases.length) model = line;
      last = y;
    }
  }
  return last + 1;
}

/** How many of a line's gaps the phrases of another line close. */
function closedGaps(line: TextLine, by: TextLine): number {
  return count(line.phrases.slice(1), (after, i) => {
    const before = line.phrases[i]!;
    const over = by.phrases[firstWhere(by.phrases, (phrase) => phrase.right > after.left - after.size / 4)];
    return over && over.left < before.right + before.size / 4;
  });
}

/** After a blank line only a line that fits exactly goes on with the table. */
function agrees(line: TextLine, model: TextLine, gap: number): boolean {
  const [fewer, more] = line.phrases.length < model.phrases.length ? [line, model] : [model, line];
  if (gap > 1.2 && closedGaps(line, model) + closedGaps(model, line) > 0) return false;
  return (
    closedGaps(fewer, more) <= (fewer.phrases.length - 1) / 3 &&
    (more !== model || closedGaps(model, line) < 0.7 * (model.phrases.length - 1))
  );
}

/** A lone phrase may be a long label, but not a line of prose across the table. */
function blocks(line: TextLine, model: TextLine): boolean {
  const closed = closedGaps(model, line);
  return closed > 0 && (model.phrases.length === 2 || (isProse(line.phrases[0]!) && width(line) > 0.6 * width(model)));
}

function isWrapped(line: TextLine, above: TextLine): boolean {
  const close = line.top - above.bottom < 0.5 * line.size;
  return (
    close &&
    (line.left > above.left + line.size ||
      startsLower(line.phrases[0]!.text) ||
      (above.phrases.length === 1 && line.left > above.left - 1))
  );
}

/** A lone head over some of the columns, clear of the first. */
function isHeadOver(line: TextLine, below: TextLine, last: TextLine): boolean {
  const close = below.top - line.bottom < line.size && Math.abs(line.size - below.size) < 1;
  const clear = line.left > last.phrases[0]!.right && line.right < Math.max(below.right, last.right) + line.size;
  return close && clear && !isTitle(line) && !line.phrases.some(isProse);
}
