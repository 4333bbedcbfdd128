/** Regions that edges mark out: grids of crossing lines, and stacks of level rules. */

import { area, centreX, centreY, height, holdsCentre, union, width } from '../geometry.js';
import type { Box } from '../page.js';
import { findCuts, rangeOf } from './columns.js';
import { edgesBetween, edgesIn, length, REACH, spans, type Edge, type Edges } from './edges.js';
import { isProse, type TextLine } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import { connected, count, firstWhere, share, splitWhere } from './tally.js';
import { isCaption, isNote } from './text.js';

/** Points by which the ends of a table's rules may differ. */
const END_SLACK = 6;
const MIN_WIDTH = 40;
/** The most space, in ems, between a table and a further row outside its rules. */
const ROW_GAP = 1.3;
/** White space, in ems, that no table holds between two of its lines. */
const MAX_GAP = 3.5;

const levelBox = ({ at, from, to }: Edge): Box => ({ left: from, top: at, right: to, bottom: at });
const uprightBox = ({ at, from, to }: Edge): Box => ({ left: at, top: from, right: at, bottom: to });

/** The boxes of sets of edges that meet and have an upright one inside, smallest first. */
export function latticeBoxes({ level, upright }: Edges): Box[] {
  if (upright.length === 0) return [];
  const boxes = [...level.map(levelBox), ...upright.map(uprightBox)];
  const sets = connected(boxes, (join) =>
    upright.forEach((wall, i) => {
      const start = firstWhere(level, (edge) => edge.at >= wall.from - REACH);
      for (let at = start; at < level.length && level[at]!.at <= wall.to + REACH; at++) {
        if (level[at]!.from - REACH <= wall.at && wall.at <= level[at]!.to + REACH) join(at, level.length + i);
      }
    }),
  );
  return sets
    .flatMap((set) => {
      const box = union(set);
      const isInner = (edge: Box) =>
        width(edge) === 0 && edge.left > box.left + END_SLACK && edge.left < box.right - END_SLACK;
      return width(box) >= MIN_WIDTH && set.some(isInner) ? [box] : [];
    })
    .sort((a, b) => area(a) - area(b));
}

/** The tables in a lattice, less the titles and notes that share its frame. */
export function latticeRegions(sheet: Sheet, lattice: Box, others: Box[]): Region[] {
  const box = widened(sheet, lattice, others);
  const { level, upright } = edgesIn(sheet.edges, box);
  const inner = upright.filter((wall) => wall.at > box.left + END_SLACK && wall.at < box.right - END_SLACK);
  const isWalled = (line: TextLine) => inner.some((wall) => spans(wall, centreY(line)));
  const bands = splitWhere(sheet.linesIn(box), (line, above) =>
    edgesBetween(level, centreY(above), centreY(line)).some((edge) => length(edge) > width(box) / 2),
  );
  const isOutside = (band: TextLine[], i: number) => {
    if (band.some(isWalled)) return false;
    if (isTitle(band[0]!)) return true;
    const atEnd = i === 0 || i === bands.length - 1;
    return atEnd && share(band, isRunningText) >= 0.5;
  };
  const kept = bands.map((band, i) => (isOutside(band, i) ? undefined : band));
  return splitWhere(kept, (band, previous) => !band || !previous).flatMap((run) => {
    const lines = run.flatMap((band) => band ?? []);
    if (lines.length === 0) return [];
    const top = run[0] === bands[0] ? box.top : lines[0]!.top;
    const bottom = run.at(-1) === bands.at(-1) ? box.bottom : lines.at(-1)!.bottom;
    return grown(sheet, { source: 'grid', box: { ...box, top, bottom }, lines }, bands.length > 2 ? others : []);
  });
}

const isTitle = (line: TextLine) => {
  const text = line.phrases.map((phrase) => phrase.text).join(' ');
  return line.phrases.length <= 2 && (isCaption(text) || isNote(text));
};

const isRunningText = (line: TextLine) => line.phrases.length <= 2 && isProse(line.phrases.at(-1)!);

/** Words beside a box that were drawn between its own are columns of the same table. */
function wordsBeside(sheet: Sheet, box: Box, others: Box[]) {
  const all = sheet
    .wordsIn({ ...box, left: -Infinity, right: Infinity })
    .sort((a, b) => sheet.order(a) - sheet.order(b));
  const runs = splitWhere(all, (word, previous) => holdsCentre(box, word) !== holdsCentre(box, previous));
  const outside = runs.filter((run) => !holdsCentre(box, run[0]!));
  const interleaved = outside.filter((run) => height(union(run)) < 3 * run[0]!.size);
  if (interleaved.length < 2 || interleaved.length < 0.6 * outside.length) return [];
  return interleaved.flat().filter((word) => !others.some((other) => holdsCentre(other, word)));
}

function widened(sheet: Sheet, box: Box, others: Box[]): Box {
  const beside = wordsBeside(sheet, box, others);
  const rows = new Set(beside.map((word) => Math.round(word.bottom)));
  if (rows.size < 3) return box;
  const { left, right } = union([box, ...beside]);
  return { ...box, left, right };
}

/** Sets of level edges with the same ends, top down; the widest set first. */
export function ruleStacks(level: Edge[]): Edge[][] {
  const long = level.filter((edge) => length(edge) >= MIN_WIDTH);
  const alike = (edges: Edge[], end: 'from' | 'to') =>
    splitWhere(
      edges.toSorted((a, b) => a[end] - b[end]),
      (edge, _, run) => edge[end] - run[0]![end] > END_SLACK,
    );
  return alike(long, 'from')
    .flatMap((edges) => alike(edges, 'to'))
    .filter((stack) => stack.length > 1)
    .map((stack) => stack.sort((a, b) => a.at - b.at))
    .sort((a, b) => length(b[0]!) - length(a[0]!));
}

/** The runs of bands between a stack's rules that hold rows, not prose or captions. */
export function stackRegions(sheet: Sheet, stack: Edge[]): Region[] {
  const { left, right } = union(stack.map(levelBox));
  const bands = stack.slice(1).map((rule, i) => {
    const box = { left, top: stack[i]!.at, right, bottom: rule.at };
    const lines = sheet.linesIn(box);
    return { box, lines, fits: holdsRows(lines, box) };
  });
  return splitWhere(bands, (band, previous) => !band.fits || !previous.fits).flatMap((run) => {
    const start = run.findIndex(({ lines }) =>
      lines.some((line) => line.phrases.length > 1 || line.left > centreX(run[0]!.box) - width(line) / 3),
    );
    const end = run.findLastIndex(({ lines }) => lines.some((line) => line.phrases.length > 1));
    if (end < 0 || !run[0]!.fits) return [];
    const kept = run.slice(start, end + 1);
    const box = union(kept.map((band) => band.box));
    if (wordsBeside(sheet, box, []).length > 0) return [];
    return grown(sheet, { source: 'rules', box, lines: kept.flatMap((band) => band.lines) }, []);
  });
}

function holdsRows(lines: TextLine[], box: Box): boolean {
  if (lines.length === 0) return height(box) < 30;
  if (
    lines.some(isTitle) ||
    lines.some((line) => line.left < box.left - line.size || line.right > box.right + line.size)
  )
    return false;
  const gaps = [lines[0]!.top - box.top, ...lines.slice(1).map((line, i) => line.top - lines[i]!.bottom)];
  if (gaps.some((gap, i) => gap > MAX_GAP * lines[i]!.size)) return false;
  const isFull = (line: TextLine) =>
    isRunningText(line) &&
    line.left < box.left + 3 * line.size &&
    width(line.phrases.at(-1)!) > 0.8 * width(box) &&
    line.phrases.length === 1;
  return count(lines, isFull) < Math.min(2, lines.length / 2);
}

/** Takes in the rows above and below a region that keep to its columns, as where only the header is ruled. */
function grown(sheet: Sheet, region: Region, others: Box[]): Region {
  const { box, lines } = region;
  const cuts = findCuts(lines, edgesIn(sheet.edges, box).upright);
  if (cuts.length === 0) return region;
  const fits = (line: TextLine) => {
    const ranges = line.phrases.map((phrase) => rangeOf(cuts, phrase));
    const inside = line.left > box.left - line.size && line.right < box.right + line.size;
    const distinct = ranges.every(({ first, last }, i) => first === last && first !== ranges[i - 1]?.first);
    return inside && distinct && !isTitle(line) && !others.some((other) => holdsCentre(other, line));
  };
  const further = (from: TextLine, candidates: TextLine[]) => {
    const gap = (line: TextLine, near: TextLine) => Math.max(line.top - near.bottom, near.top - line.bottom);
    const stop = candidates.findIndex(
      (line, i) => !fits(line) || gap(line, candidates[i - 1] ?? from) > ROW_GAP * line.size,
    );
    const run = stop < 0 ? candidates : candidates.slice(0, stop);
    return run.slice(
      0,
      run.findLastIndex(
        (line) =>
          line.phrases.length > Math.max(1, cuts.length / 2) || (line.phrases.length > 1 && line.phrases.at(-1)!.value),
      ) + 1,
    );
  };
  const above = further(
    lines[0]!,
    sheet.linesIn({ ...box, top: box.top - 8 * lines[0]!.size, bottom: box.top - 0.01 }).reverse(),
  ).reverse();
  const below = further(lines.at(-1)!, sheet.linesIn({ ...box, top: box.bottom + 0.01, bottom: Infinity }));
  return { ...region, box: union([box, ...above, ...below]), lines: [...above, ...lines, ...below] };
}
