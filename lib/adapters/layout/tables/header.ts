/** Finds the lines of column heads, and the columns that each head stands over. */

import { centreX, groupBy, overlapX, width } from '../geometry.js';
import type { Box } from '../page.js';
import { count, flatMap, splitWhere } from '../tally.js';
import type { Range } from './columns.js';
import { coverage, spans } from './edges.js';
import { entriesOf, isDataLine, isDrawnAfter, isLabelled, type Entry, type PlacedLine } from './placed.js';
import { endsOpen, startsLower } from './text.js';

/** The box around the text of each column, if it has any to itself. */
type Columns = (Box | undefined)[];

const MAX_HEADER_LINES = 10;
const MAX_HEADER_SHARE = 0.7;
/** The share of a table's width that the rule under its header covers. */
const FULL_RULE = 0.9;
/** The share of its group's width by which a centred head may be off. */
const OFF_CENTRE = 1 / 7;
const MAX_LABEL_COLUMNS = 3;

const isRecord = (line: PlacedLine) => isLabelled(line) && isDataLine(line);

const startsRow = ({ entries: [label, beside] }: PlacedLine) =>
  beside !== undefined && label!.first === 0 && !label!.bold && !startsLower(label!.text);

/** A rule may also close a first group of rows. Those have numbers, or a label on line after line. */
const mayBeHeads = (lines: PlacedLine[]) => count(lines, isRecord) < 2 && count(lines, startsRow) < 4;

/** How many lines at the top are column heads: those above a rule, else the bold ones, else those before the data. */
export function countHeaderLines(lines: PlacedLine[], box: Box, walled: boolean): number {
  const top = lines.slice(0, MAX_HEADER_LINES + 1);
  const ruled = top.findIndex(
    ({ rules, size }) => coverage(rules) >= FULL_RULE * width(box) && rules.some((rule) => rule.from < box.left + size),
  );
  if (ruled > 0 && mayBeHeads(top.slice(0, ruled)) && (walled || ruled <= MAX_HEADER_SHARE * lines.length)) {
    return ruled;
  }
  const firstRecord = top.findIndex(isRecord);
  const firstPlain = top.findIndex((line) => !line.entries.some((entry) => entry.bold));
  let end = firstRecord < 0 ? top.findIndex((line) => !line.entries.every((entry) => entry.bold)) : firstRecord;
  const secondLabel = top.findIndex((line, i) => startsRow(line) && top.slice(0, i).some(startsRow));
  if (firstPlain > 0) end = Math.min(end, firstPlain);
  else if (isLabelled(top[0]!) && top[0]!.entries.length > (top[1]?.entries.length ?? 0)) end = Math.min(end, 1);
  else if (secondLabel > 0) end = Math.min(end, secondLabel);
  while (end > 1 && isLabelled(top[end - 1]!) && top[end - 1]!.entries.length === 1) end--;
  return Math.max(end, 0);
}

/** Widens the heads of groups of columns, and cuts the header's lines into a row for each tier of heads. */
export function headerRows(lines: PlacedLine[], columns: Columns): PlacedLine[][] {
  lines.slice(0, -1).forEach((line, i) => line.walled || widenHeads(line, lines.slice(i + 1, i + 3), columns));
  const isUnder = (entry: Entry, head: Entry) =>
    entry.first >= head.first && entry.last <= head.last && entry.last - entry.first < head.last - head.first;
  return splitWhere(lines, (line, _, row) => {
    const heads = entriesOf(row).filter((head) => head.last > head.first);
    return line.rules.length > 0 || heads.some((head) => line.entries.some((entry) => isUnder(entry, head)));
  });
}

/** Heads share out the columns of the rule under them or, with no rule, all that follow the labels. */
function widenHeads(line: PlacedLine, below: PlacedLine[], columns: Columns): void {
  const wraps = (head: Entry) =>
    endsOpen(head.text) ||
    (below[0]!.rules.length === 0 &&
      below[0]!.entries.some((entry) => isDrawnAfter(entry, head) && overlapX(head, entry) > 0));
  const rules = flatMap(below, (next) => next.rules);
  const candidates = line.entries.filter((entry) => entry.first > 0 && !wraps(entry));
  for (const [rule, heads] of groupBy(candidates, (head) => rules.find((edge) => spans(edge, centreX(head))))) {
    const under = columns.flatMap((column, x) => (column && (!rule || spans(rule, centreX(column))) ? x : []));
    const [first, last] = [under[0] ?? 0, under.at(-1) ?? 0];
    const ownRule = rule !== undefined && first > 0;
    if (!rule && heads.length === 1 && heads[0]!.first === heads[0]!.last) continue;
    const ranges = ownRule ? underOwnRule(heads, { first, last }, columns) : afterLabels(heads, last, columns);
    const isTaken = (range: Range) =>
      line.entries.some((entry) => !heads.includes(entry) && entry.last >= range.first && entry.first <= range.last);
    if (ranges && !ranges.some(isTaken)) heads.forEach((head, i) => Object.assign(head, ranges[i]));
  }
}

function underOwnRule(heads: Entry[], under: Range, columns: Columns): Range[] | undefined {
  const [head] = heads;
  return heads.length === 1 && head!.first === under.first && head!.last <= under.last
    ? [under]
    : shareOut(heads, under, columns);
}

function afterLabels(heads: Entry[], last: number, columns: Columns): Range[] | undefined {
  for (let first = 1; first <= MAX_LABEL_COLUMNS; first++) {
    const ranges = shareOut(heads, { first, last }, columns);
    if (ranges) return ranges;
  }
  return undefined;
}

/** Gives each head in turn the next columns that it is centred over, if that uses them all up. */
function shareOut(heads: Entry[], all: Range, columns: Columns): Range[] | undefined {
  const ranges: Range[] = [];
  let { first } = all;
  for (const head of heads) {
    const left = columns[first]?.left ?? Infinity;
    const offCentre = (last: number) => {
      const right = columns[last]?.right ?? -Infinity;
      return right > left ? Math.abs(centreX(head) - (left + right) / 2) / (right - left) : Infinity;
    };
    let last = head === heads.at(-1) ? all.last : head.last;
    while (last < all.last && offCentre(last + 1) < offCentre(last)) last++;
    if (head.first < first || head.last > last || offCentre(last) > OFF_CENTRE) return undefined;
    ranges.push({ first, last });
    first = last + 1;
  }
  return ranges;
}
