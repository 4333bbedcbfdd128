/** Finds charts and diagrams, whose labels line up as a table's cells do. */

import { area, groupBy, height, overlapX, overlapY, union, width } from '../geometry.js';
import type { Box, PageContent, Shape } from '../page.js';
import { connected, count, flatMap, splitWhere } from '../tally.js';
import { isShading, levelBox, REACH, type Edge } from './edges.js';
import type { Sheet } from './sheet.js';
import { isValue } from './text.js';

/** Curves no larger than this, in points, are icons, bullets or outlined letters. */
const ICON = 20;
/** Marks this close, in points, belong to one figure. */
const NEAR = 12;
/** The share that words cover of a backdrop at least, and of a bar at most. */
const INK = { backdrop: 0.08, bar: 0.15 };
const MIN_SIDE = 30;
const MIN_BARS = 3;
const MIN_GRIDLINES = 4;
/** Points from the end of a gridline to the middle of its label. */
const AXIS_LABEL = 30;
/** Only this many of the largest marks are grouped. */
const MAX_MARKS = 600;

export function findFigures(page: PageContent, sheet: Sheet, stacks: Edge[][]): Box[] {
  const shapes = page.shapes.filter((shape) => area(shape) < (page.width * page.height) / 2);
  const largest = (boxes: Shape[]) => boxes.sort((a, b) => area(b) - area(a)).slice(0, MAX_MARKS);
  const curves = largest(
    shapes.filter(
      (shape) =>
        shape.kind !== 'rectangle' &&
        Math.max(width(shape), height(shape)) > (shape.fill === undefined ? ICON / 2 : ICON),
    ),
  );
  const blocks = largest(shapes.filter(isShading));
  const marks: Box[] = [
    ...curves.filter((shape) => !isBackdrop(shape, sheet)),
    ...flatMap(stacks, (stack) => gridlines(stack, sheet)),
    ...barSets(blocks, sheet, 'bottom', 'top', width),
    ...barSets(blocks, sheet, 'left', 'right', height),
  ];
  const groups = connected(marks, (join) =>
    marks.forEach((a, i) => marks.forEach((b, k) => k < i && touches(a, b) && join(i, k))),
  );
  return groups.map(union).filter((box) => Math.min(width(box), height(box)) >= MIN_SIDE);
}

const touches = (a: Box, b: Box) =>
  a.left - NEAR < b.right && b.left - NEAR < a.right && a.top - NEAR < b.bottom && b.top - NEAR < a.bottom;

/** The share of a box that words cover. */
const inked = (box: Box, sheet: Sheet) => sheet.wordsIn(box).reduce((sum, word) => sum + area(word), 0) / area(box);

/** A rounded panel or badge behind text, as against a circle around a label. */
const isBackdrop = (shape: Box, sheet: Sheet) => width(shape) > 1.5 * ICON && inked(shape, sheet) > INK.backdrop;

/** Evenly spaced rules that each start at a number, as on the axis of a chart. */
function gridlines(stack: Edge[], sheet: Sheet): Box[] {
  const isLabelled = ({ at, from }: Edge) =>
    sheet
      .wordsIn({ left: from - AXIS_LABEL, top: at - REACH, right: from, bottom: at + REACH })
      .some((word) => isValue(word.text));
  return splitWhere(
    stack,
    (rule, above, run) => run.length > 1 && Math.abs(rule.at - above.at - (run[1]!.at - run[0]!.at)) > REACH,
  )
    .filter((run) => run.length >= MIN_GRIDLINES && count(run, isLabelled) >= Math.max(MIN_GRIDLINES, run.length / 2))
    .map((run) => union(run.map(levelBox)));
}

/** Rectangles of one thickness that stand apart on one base line and differ in length. */
function barSets(
  blocks: Shape[],
  sheet: Sheet,
  base: keyof Box,
  tip: keyof Box,
  thickness: (box: Box) => number,
): Box[] {
  if (blocks.length < MIN_BARS) return [];
  const sorted = blocks.toSorted((a, b) => a[base] - b[base]);
  return splitWhere(sorted, (bar, _, run) => bar[base] - run[0]![base] > 1)
    .flatMap((bars) => [...groupBy(bars, (bar) => Math.round(thickness(bar) / 2)).values()])
    .filter((bars) => {
      if (bars.length < MIN_BARS) return false;
      const lengths = new Set(bars.map((bar) => Math.round(bar[tip] / 2))).size;
      return (
        lengths >= Math.max(MIN_BARS, bars.length / 3) &&
        count(bars, (bar) => inked(bar, sheet) < INK.bar) > bars.length / 2
      );
    })
    .map(union);
}

/** The largest share of a box that one figure covers. */
export function figureShare(box: Box, figures: Box[]): number {
  return figures.reduce((most, figure) => {
    const common = Math.max(0, overlapX(box, figure)) * Math.max(0, overlapY(box, figure));
    return Math.max(most, common / area(box));
  }, 0);
}
