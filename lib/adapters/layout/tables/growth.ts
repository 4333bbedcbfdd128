/** Extends a ruled region to the parts of its table that lie outside the rules. */

import { height, holdsCentre, union } from '../geometry.js';
import type { Box, Word } from '../page.js';
import { findCuts, rangeOf, type Cut } from './columns.js';
import { edgesIn } from './edges.js';
import { fullestLine, isHeadOver, spaceBetween } from './gaps.js';
import { hasGap, isProse, isTitle, phrasesOf, type TextLine } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import { share, splitWhere } from './tally.js';

/** The most space, in ems, between a table and a further row above or below it. */
const SPACE = { above: 1.4, below: 1.3 };
/** How far, in ems, heads are looked for above a region, and rows below it at a time. */
const LOOK = 8;

/** Words beside a box that were drawn between its own, row after row, are further columns of its table. */
export function wordsBeside(sheet: Sheet, box: Box): Word[] {
  const all = sheet.inDrawingOrder({ ...box, left: -Infinity, right: Infinity });
  const runs = splitWhere(all, (word, previous) => holdsCentre(box, word) !== holdsCentre(box, previous));
  const outside = runs.filter((run) => !holdsCentre(box, run[0]!));
  const interleaved = outside.filter((run) => height(union(run)) < 3 * run[0]!.size);
  return interleaved.length < Math.max(2, 0.6 * outside.length) ? [] : interleaved.flat();
}

/** Takes in the lines above and below that keep to the region's columns and lie in none of the `others`. */
export function grown(sheet: Sheet, region: Region, others: Box[]): Region {
  const { box, lines } = region;
  const edges = edgesIn(sheet.edges, box);
  const cuts = findCuts(lines, edges.upright);
  if (cuts.length === 0 || (edges.level.length < 3 && share(phrasesOf(lines), isProse) > 0.7)) return region;
  const [first, last, model] = [lines[0]!, lines.at(-1)!, fullestLine(lines)];
  const isFree = (line: TextLine) =>
    line.left > box.left - line.size &&
    line.right < box.right + line.size &&
    !others.some((other) => other !== box && holdsCentre(other, line));
  const fits = (line: TextLine, near: TextLine, space: number) =>
    isFree(line) && spaceBetween(line, near) <= space && keepsTo(cuts, line);

  const over = sheet.linesIn({ ...box, top: box.top - LOOK * first.size, bottom: box.top }).reverse();
  const rows = upToLastRow(
    chain(first, over, (line, near) => fits(line, near === first ? { ...first, top: box.top } : near, SPACE.above)),
    cuts,
  );
  const top = rows.at(-1) ?? first;
  const isOpen = rows.length > 0 || region.source === 'rules';
  const heads = chain(
    top,
    over.slice(rows.length),
    (line, near) =>
      isOpen &&
      isFree(line) &&
      isHeadOver(line, near, model) &&
      line.phrases[0]!.bold === near.phrases.at(-1)!.bold &&
      isUnderlined(sheet, line, near, box),
  );

  const under = (depth: number) =>
    chain(last, sheet.linesIn({ ...box, top: box.bottom, bottom: box.bottom + depth }), (line, near) =>
      fits(line, near, SPACE.below),
    );
  const below = under(LOOK * last.size).length > 0 ? upToLastRow(under(Infinity), cuts) : [];
  const all = [...heads.reverse(), ...rows.reverse(), ...lines, ...below];
  return { ...region, box: union([box, ...all]), lines: all };
}

/** A head over a group of columns has a rule of its own, shorter than the table's. */
function isUnderlined(sheet: Sheet, head: TextLine, below: TextLine, table: Box): boolean {
  const { level } = edgesIn(sheet.edges, { ...head, bottom: below.top });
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
