/** Regions that only white space marks out: runs of lines whose gaps lie over one another. */

import { union } from '../geometry.js';
import { count } from '../tally.js';
import { agrees, fitsExactly, fullestLine, isHeading, isHeadOver, runsAcross, spaceBetween } from './gaps.js';
import { hasGap, isTitle, mayBeRunningHead, type TextLine } from './lines.js';
import { panelsOf } from './panels.js';
import { isProse } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import { isListMarker, startsLower } from './text.js';

/** White space, in ems, that ends a table. */
const MAX_SPACE = 2.6;
/** Lines with one phrase that may follow each other inside a table. */
const MAX_LONE_LINES = 8;
/** Below this many lines, one that splits the columns further starts another table. */
const MAX_HEAD_TIERS = 3;

export function alignedRegions(sheet: Sheet): Region[] {
  const lines = sheet.freeLines().filter((_, i, all) => !isFurniture(all, i, sheet.height));
  return panelsOf(lines, sheet)
    .flatMap(alignedRuns)
    .map((run) => ({ source: 'alignment', box: union(run), lines: run }));
}

/** The first or last line, set apart from the others. */
function isFurniture(lines: TextLine[], i: number, pageHeight: number): boolean {
  const neighbour = i === 0 ? lines[1] : i === lines.length - 1 ? lines[i - 1] : undefined;
  return neighbour !== undefined && spaceBetween(lines[i]!, neighbour) >= 1 && mayBeRunningHead(lines[i]!, pageHeight);
}

function isRow(line: TextLine): boolean {
  const [first, second, third] = line.phrases;
  if (!first || !second || isTitle(line)) return false;
  return third !== undefined || !(isListMarker(first.text) && isProse(second));
}

function alignedRuns(lines: TextLine[]): TextLine[][] {
  const runs: TextLine[][] = [];
  let floor = 0;
  for (let seed = 0; seed < lines.length; seed++) {
    if (!isRow(lines[seed]!)) continue;
    const end = runEnd(lines, seed);
    const body = lines.slice(seed, end);
    if (count(body, isRow) < 2) continue;
    const model = fullestLine(body);
    let start = seed;
    while (start > floor && isHeadOver(lines[start - 1]!, lines[start]!, model)) start--;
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
    const space = spaceBetween(lines[y - 1]!, line);
    if (space > MAX_SPACE || isTitle(line) || isHeading(line, model)) break;
    if (hasGap(line) ? !agrees(line, model, space) : runsAcross(line, model)) break;
    if (last - seed >= MAX_HEAD_TIERS && line.phrases.length > model.phrases.length + 1 && !fitsExactly(line, model)) {
      break;
    }
    if (line.phrases.length >= model.phrases.length) model = line;
    if (hasGap(line) || (y === last + 1 && isWrapped(line, lines[last]!))) last = y;
  }
  return last + 1;
}

/** Whether a lone phrase goes on with a cell of the line above. */
function isWrapped(line: TextLine, above: TextLine): boolean {
  if (spaceBetween(above, line) > 0.5) return false;
  const inLine = !hasGap(above) && line.left > above.left - 1;
  return inLine || line.left > above.left + line.size || startsLower(line.phrases[0]!.text);
}
