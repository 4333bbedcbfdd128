/** Regions that level edges with the same ends mark out, as in a table with no upright rules. */

import { between } from '../../shared/sorted.js';
import { centreX, centreY, height, median, overlapX, union, width } from '../geometry.js';
import type { Box } from '../page.js';
import { count, flatMap, flatten, share, splitWhere } from '../tally.js';
import { length, levelBox, type Edge } from './edges.js';
import { agrees, fullestLine, isHeading, runsAcross, spaceBetween } from './gaps.js';
import { grown, wordsBeside } from './growth.js';
import { hasGap, isTitle, type TextLine } from './lines.js';
import { isProse } from './phrases.js';
import type { Region, Sheet } from './sheet.js';

/** What lies between two rules. */
interface Band extends Box {
  lines: TextLine[];
}

/** Points by which the ends of a table's rules may differ. */
const END_SLACK = 6;
const MIN_LENGTH = 40;
/** White space, in ems, that no table holds between two of its lines. */
const MAX_SPACE = 3.5;
/** The height, in points, of the tallest blank row. */
const MAX_BLANK = 30;
/** The share of a band's width that a line of prose fills. */
const FULL_LINE = 0.8;
/** The share of a band's lines whose gaps may be out of line. */
const MAX_MISFITS = 0.4;
const MAX_HEAD_LINES = 3;
/** Ems beyond the usual space between lines that set two of them apart. */
const SET_APART = 1.5;

/** Sets of level edges with the same ends, each top down; the widest set first. */
export function stacksOf(level: Edge[]): Edge[][] {
  const alike = (edges: Edge[], end: 'from' | 'to') =>
    splitWhere(
      edges.toSorted((a, b) => a[end] - b[end]),
      (edge, _, run) => edge[end] - run[0]![end] > END_SLACK,
    );
  const long = level.filter((edge) => length(edge) >= MIN_LENGTH);
  return flatMap(alike(long, 'from'), (edges) => alike(edges, 'to'))
    .filter((stack) => stack.length > 1)
    .map((stack) => stack.sort((a, b) => a.at - b.at))
    .sort((a, b) => length(b[0]!) - length(a[0]!));
}

/** The runs of bands that hold the rows of one table, and no prose or caption. */
export function* stackRegions(sheet: Sheet, stack: Edge[]): Generator<Region> {
  const { left, right } = union(stack.map(levelBox));
  const boxes = stack.slice(1).map((rule, i) => ({ left, top: stack[i]!.at, right, bottom: rule.at }));
  const hasRows = (run: Box[]) => pageLinesIn(sheet, union(run)).some(hasGap);
  const unbroken = splitWhere(
    boxes.filter((box) => !holdsProse(sheet, box)),
    (box, above) => box.top !== above.bottom,
  );
  const bands = flatten(unbroken.filter(hasRows)).map((box) => Object.assign(box, { lines: sheet.linesIn(box) }));
  for (const run of splitWhere(
    bands.filter((band) => holdsRows(band) && !endsInHeads(band, sheet)),
    startsAnew,
  )) {
    const kept = run.slice(run.findIndex(holdsHeads), run.findLastIndex(({ lines }) => lines.some(hasGap)) + 1);
    if (kept.length === 0) continue;
    const box = union(kept);
    // The table before may have grown into these bands.
    const lines = sheet.linesIn(box);
    if (lines.length > 0 && wordsBeside(sheet, box).length === 0) {
      yield grown(sheet, { source: 'rules', box, lines }, []);
    }
  }
}

const pageLinesIn = (sheet: Sheet, box: Box) => between(sheet.freeLines(), centreY, box.top, box.bottom);

/** Seen in the lines of the whole page, which spares cutting those of the band anew. */
function holdsProse(sheet: Sheet, box: Box): boolean {
  const isFull = (line: TextLine) =>
    !hasGap(line) && overlapX(line, box) > FULL_LINE * width(box) && isProse(line.phrases[0]!);
  return count(pageLinesIn(sheet, box), isFull) > 1;
}

/** A lone line that starts at the left is a title, not a head. */
const holdsHeads = (band: Band) =>
  band.lines.some((line) => hasGap(line) || line.left > centreX(band) - width(line) / 3);

function holdsRows(band: Band): boolean {
  const { lines } = band;
  if (lines.length === 0) return height(band) < MAX_BLANK;
  const sticksOut = (line: TextLine) => line.left < band.left - line.size || line.right > band.right + line.size;
  const spaceAbove = (line: TextLine, i: number) =>
    i > 0 ? spaceBetween(lines[i - 1]!, line) : (line.top - band.top) / line.size;
  if (lines.some((line, i) => isTitle(line) || sticksOut(line) || spaceAbove(line, i) > MAX_SPACE)) return false;
  const model = fullestLine(lines);
  if (lines.some((line) => isHeading(line, model))) return false;
  const isRunning = (line: TextLine) =>
    !hasGap(line) &&
    isProse(line.phrases[0]!) &&
    (hasGap(model) ? runsAcross(line, model) : width(line) > FULL_LINE * width(band));
  return (
    count(lines, isRunning) < Math.min(2, lines.length / 2) &&
    share(lines, (line) => hasGap(line) && !agrees(line, model)) < MAX_MISFITS
  );
}

/** Where tables have a rule under their heads only, a band is the body of one and the heads of the next. */
function endsInHeads({ lines, left, right, bottom }: Band, sheet: Sheet): boolean {
  if (lines.length <= MAX_HEAD_LINES) return false;
  const spaces = lines.slice(1).map((line, i) => spaceBetween(lines[i]!, line));
  const isSetApart = Math.max(...spaces.slice(-MAX_HEAD_LINES)) > median(spaces) + SET_APART;
  const last = lines.at(-1)!;
  return (
    isSetApart &&
    hasGap(last) &&
    sheet
      .linesIn({ left, top: bottom, right, bottom: bottom + 2 * last.size })
      .some((line) => line.phrases.length >= last.phrases.length - 1 && hasGap(line))
  );
}

/** Whether a band is apart from the one above it, or has other columns. Heads, which may be crowded, do not count. */
function startsAnew(band: Band, above: Band, run: Band[]): boolean {
  if (band.top !== above.bottom) return true;
  if (!band.lines.some(hasGap) || !above.lines.some(hasGap)) return false;
  const isHeader = run.length === 1 && above.lines.length <= band.lines.length;
  return !isHeader && !agrees(fullestLine(band.lines), fullestLine(above.lines));
}
