/** Extends a ruled region to the parts of its table that lie outside the rules. */

import { height, holdsCentre, union } from '../geometry.js';
import type { Box, Word } from '../page.js';
import { findCuts, rangeOf, type Cut } from './columns.js';
import { edgesIn } from './edges.js';
import { fullestLine, isHeadOver, spaceBetween } from './gaps.js';
import { hasGap, isTitle, phrasesOf, type TextLine } from './lines.js';
import { isProse } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import { flatten, share, splitWhere } from './tally.js';

/** The most space, in ems, between a table and a further row above or below it. */
const SPACE = { above: 1.4, below: 1.3 };
/** How far, in ems, rows are looked for above a region, and at first below it. */
const LOOK = { above: 8, below: 4 };

const slice = ({ left, right }: Box, top: number, bottom: number): Box => ({ left, top, right, bottom });

/** Words beside a box that were drawn between its own, row after row, are further columns of its table. */
export function wordsBeside(sheet: Sheet, box: Box): Word[] {
  const all = sheet.wordsIn({ left: -Infinity, top: box.top, right: Infinity, bottom: box.bottom });
  const runs = splitWhere(all, (word, previous) => holdsCentre(box, word) !== holdsCentre(box, previous));
  const outside = runs.filter((run) => !holdsCentre(box, run[0]!));
  const interleaved = outside.filter((run) => height(union(run)) < 3 * run[0]!.size);
  return interleaved.length < Math.max(2, 0.6 * outside.length) ? [] : flatten(interleaved);
}

/** Takes in the lines above and below that keep to the region's columns and lie in none of the `others`. */
export function grown(sheet: Sheet, region: Region, others: Box[]): Region {
  const { source, box, lines } = region;
  const [first, last] = [lines[0]!, lines.at(-1)!];
  const over = sheet.linesIn(slice(box, box.top - LOOK.above * first.size, box.top)).reverse();
  const under = sheet.linesIn(slice(box, box.bottom, box.bottom + LOOK.below * last.size));
  const edges = edgesIn(sheet.edges, box);
  const isFramedProse = edges.level.length < 3 && share(phrasesOf(lines), isProse) > 0.7;
  if (isFramedProse || (source !== 'rules' && !over.some(hasGap) && !under.some(hasGap))) return region;

  const cuts = findCuts(lines, edges.upright);
  const isFree = (line: TextLine) =>
    line.left > box.left - line.size &&
    line.right < box.right + line.size &&
    !others.some((other) => holdsCentre(other, line));
  const rowsFrom = (from: TextLine, candidates: TextLine[], space: number) =>
    upToLastRow(
      chain(from, candidates, (line, near) => isFree(line) && spaceBetween(line, near) <= space && keepsTo(cuts, line)),
      cuts,
    );
  const above = rowsFrom({ ...first, top: box.top }, over, SPACE.above);
  const isHead = (line: TextLine, near: TextLine) =>
    isFree(line) && isHeadOver(line, near, fullestLine(lines)) && isUnderlined(sheet, line, near, box);
  const heads =
    above.length > 0 || source === 'rules' ? chain(above.at(-1) ?? first, over.slice(above.length), isHead) : [];
  const goesOn = rowsFrom(last, under, SPACE.below).length > 0;
  const below = goesOn ? rowsFrom(last, sheet.linesIn(slice(box, box.bottom, Infinity)), SPACE.below) : [];
  const all = [...heads.reverse(), ...above.reverse(), ...lines, ...below];
  return { source, box: union([box, ...all]), lines: all };
}

/** A head over a group of columns has a rule of its own, shorter than the table's. */
function isUnderlined(sheet: Sheet, head: TextLine, below: TextLine, table: Box): boolean {
  const { level } = edgesIn(sheet.edges, slice(head, head.top, below.top));
  return level.length > 0 && level.every((rule) => rule.from > table.left + head.size);
}

/** The first candidates, for as long as each goes with the one before it. */
function chain(
  from: TextLine,
  candidates: TextLine[],
  goesWith: (line: TextLine, near: TextLine) => boolean,
): TextLine[] {
  const stop = candidates.findIndex((line, i) => !goesWith(line, candidates[i - 1] ?? from));
  return stop < 0 ? candidates : candidates.slice(0, stop);
}

function keepsTo(cuts: Cut[], line: TextLine): boolean {
  const ranges = line.phrases.map((phrase) => rangeOf(cuts, phrase));
  return !isTitle(line) && ranges.every(({ first, last }, i) => first === last && first !== ranges[i - 1]?.first);
}

/** Leaves off the last lines, back to one that fills half of the columns or ends in a number. */
function upToLastRow(lines: TextLine[], cuts: Cut[]): TextLine[] {
  const isRow = (line: TextLine) =>
    hasGap(line) && (line.phrases.length > cuts.length / 2 || line.phrases.at(-1)!.value);
  return lines.slice(0, lines.findLastIndex(isRow) + 1);
}
