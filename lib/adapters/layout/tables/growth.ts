/** Extends a ruled region to the parts of its table that lie outside the rules. */

import { height, holdsCentre, union } from '../geometry.js';
import type { Box, Word } from '../page.js';
import { flatten, share, splitWhere } from '../tally.js';
import { edgesIn } from './edges.js';
import { fitsExactly, fullestLine, isHeading, isHeadOver, spaceBetween } from './gaps.js';
import { hasGap, isTitle, mayBeRunningHead, phrasesOf, wordsOf, type TextLine } from './lines.js';
import { isProse } from './phrases.js';
import type { Region, Sheet } from './sheet.js';

/** The most space, in ems, between a table and a further row above or below it, and between the rows of an unruled body. */
const SPACE = { above: 1.4, below: 1.3, body: 2.2 };
/** A region of no more lines than this may be only a header. */
const HEADER_LINES = 3;
/** How far, in ems, rows are looked for above a region, and at first below it. */
const LOOK = { above: 6, below: 5 };

const PROSE_SHARE = 0.7;
const INTERLEAVED_SHARE = 0.6;

const slice = ({ left, right }: Box, top: number, bottom: number): Box => ({ left, top, right, bottom });

/** Words beside a box that were drawn between its own, row after row, are further columns of its table. */
export function wordsBeside(sheet: Sheet, box: Box): Word[] {
  const all = sheet.wordsIn({ left: -Infinity, top: box.top, right: Infinity, bottom: box.bottom });
  const runs = splitWhere(all, (word, previous) => holdsCentre(box, word) !== holdsCentre(box, previous));
  const outside = runs.filter((run) => !holdsCentre(box, run[0]!));
  const interleaved = outside.filter((run) => height(union(run)) < 3 * run[0]!.size);
  return interleaved.length < Math.max(2, INTERLEAVED_SHARE * outside.length) ? [] : flatten(interleaved);
}

/** Takes in the lines above and below that keep to the region's columns and lie in none of the `others`. */
export function grown(sheet: Sheet, region: Region, others: Box[]): Region {
  const { source, box, lines } = region;
  const [first, last, model] = [lines[0]!, lines.at(-1)!, fullestLine(lines)];
  const isFramedProse = edgesIn(sheet.edges, box).level.length < 3 && share(phrasesOf(lines), isProse) > PROSE_SHARE;
  if (isFramedProse || !hasGap(model) || (lines.length === 1 && model.phrases.some(isProse))) return region;
  const isFree = (line: TextLine) =>
    line.left > box.left - line.size &&
    line.right < box.right + line.size &&
    !others.some((other) => holdsCentre(other, line));
  const rowsFrom = (from: TextLine, candidates: TextLine[], space: number) => {
    const run = chain(
      from,
      candidates,
      (line, near) => spaceBetween(line, near) <= space && isFree(line) && keepsTo(line, model),
    );
    return run.slice(0, run.findLastIndex((line) => isRowLike(line, model)) + 1);
  };

  const over = sheet.linesIn(slice(box, box.top - LOOK.above * first.size, box.top)).reverse();
  if (over.length > 0 && mayBeRunningHead(over.at(-1)!, sheet.height)) over.pop();
  const above = rowsFrom({ ...first, top: box.top }, over, SPACE.above);
  const isHead = (line: TextLine, near: TextLine) =>
    isFree(line) && isHeadOver(line, near, model) && isUnderlined(sheet, line, near, box);
  const heads =
    above.length > 0 || source === 'rules' ? chain(above.at(-1) ?? first, over.slice(above.length), isHead) : [];

  const space = lines.length <= HEADER_LINES ? SPACE.body : SPACE.below;
  const rowsBelow = (depth: number) => rowsFrom(last, sheet.linesIn(slice(box, box.bottom, box.bottom + depth)), space);
  let depth = LOOK.below * last.size;
  let below = rowsBelow(depth);
  // Looks twice as far for as long as the rows reach into the last stretch of what was seen.
  while (below.length > 0 && below.at(-1)!.bottom > box.bottom + depth - 2 * LOOK.below * last.size) {
    below = rowsBelow((depth *= 2));
  }
  const all = [...heads.reverse(), ...above.reverse(), ...lines, ...below];
  return { source, box: union([box, ...all]), lines: all };
}

/** A tagged table's heads, where they are repeated on a later page, are marked as decoration and lie outside it. */
export function withRepeatedHeads(sheet: Sheet, box: Box): Box {
  const [first] = sheet.linesIn(box);
  if (!first) return box;
  const over = sheet
    .linesIn({ left: -Infinity, top: box.top - LOOK.above * first.size, right: Infinity, bottom: box.top })
    .reverse();
  const isRepeated = (line: TextLine, near: TextLine) =>
    wordsOf([line]).every((word) => word.artifact || !word.tag) &&
    spaceBetween(line, near) <= SPACE.above &&
    !mayBeRunningHead(line, sheet.height);
  const heads = chain(first, over, isRepeated);
  return heads.some((line) => hasGap(line) && line.phrases.length >= first.phrases.length)
    ? union([box, ...heads])
    : box;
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

const keepsTo = (line: TextLine, model: TextLine) =>
  !isTitle(line) && !isHeading(line, model) && fitsExactly(line, model);

/** It fills half of the columns or ends in a number, and has no more cells than there are columns. */
function isRowLike(line: TextLine, model: TextLine): boolean {
  const [cells, columns] = [line.phrases.length, model.phrases.length];
  return (
    cells > 1 && cells <= columns + 1 && (cells >= columns / 2 || (line.top > model.top && line.phrases.at(-1)!.value))
  );
}
