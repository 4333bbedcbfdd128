/** Finds the lines of column heads, and the columns that each head stands over. */

import { centreX, overlapX, width } from '../geometry.js';
import type { Box } from '../page.js';
import { coverage, length, spans, type Edge } from './edges.js';
import { isDataLine, isDrawnAfter, type Entry, type PlacedLine } from './rows.js';
import { count, splitWhere } from './tally.js';

const MAX_HEADER_LINES = 10;
/** The share of a table's width that the rule under its header covers. */
const FULL_RULE = 0.9;

/** How many lines at the top are column heads. */
export function countHeaderLines(lines: PlacedLine[], box: Box, walled: boolean): number {
  const top = lines.slice(0, MAX_HEADER_LINES + 1);
  const ruledOff = (line: PlacedLine) => coverage(line.rules) >= FULL_RULE * width(box);
  const ruled = top.findIndex((line, i) => i > 0 && ruledOff(line));
  const isRecord = (line: PlacedLine) => line.entries[0]!.first === 0 && isDataLine(line);
  if (ruled > 0 && count(top.slice(0, ruled), isRecord) < 2 && (walled || ruled <= 0.7 * lines.length)) return ruled;
  let end = top.findIndex(isRecord);
  if (end < 0) end = top.findIndex((line) => !line.entries.every((entry) => entry.bold));
  const stubOnly = (line: PlacedLine) => line.entries[0]!.first === 0 && line.entries.length === 1;
  const firstStub = top.findIndex((line) => line.entries[0]!.first === 0);
  const boldEnd = top.findIndex((line) => !line.entries.some((entry) => entry.bold));
  if (boldEnd > 0) end = Math.min(end, boldEnd);
  else if (firstStub === 0 && top[0]!.entries.length > (top[1]?.entries.length ?? 0)) end = Math.min(end, 1);
  while (end > 1 && stubOnly(top[end - 1]!)) end--;
  return Math.max(end, 0);
}

/** Widens the heads of groups of columns, and cuts the header's lines into a row for each tier of heads. */
export function headerRows(lines: PlacedLine[], columns: (Box | undefined)[]): PlacedLine[][] {
  lines.slice(0, -1).forEach((line, i) => {
    const rules = lines.slice(i + 1, i + 3).flatMap((below) => below.rules);
    for (const entry of line.entries) widenToRule(entry, line, rules, columns);
    shareOut(line, lines[i + 1]!, columns);
  });
  return splitWhere(lines, (line, _, row) => {
    const heads = row.flatMap((above) => above.entries).filter((head) => head.last > head.first);
    const isUnder = (entry: Entry, head: Entry) =>
      entry.first >= head.first && entry.last <= head.last && entry.last - entry.first < head.last - head.first;
    return line.rules.length > 0 || heads.some((head) => count(line.entries, (entry) => isUnder(entry, head)) > 0);
  });
}

/** A head that has a rule to itself stands over all the columns that the rule does. */
function widenToRule(entry: Entry, line: PlacedLine, rules: Edge[], columns: (Box | undefined)[]): void {
  const rule = rules.find((edge) => spans(edge, centreX(entry)));
  if (!rule || line.entries.some((other) => other !== entry && spans(rule, centreX(other)))) return;
  const under = columns.flatMap((column, i) => (column && spans(rule, centreX(column)) ? i : []));
  const centred = Math.abs(centreX(entry) - (rule.from + rule.to) / 2) < length(rule) / 6;
  if (under.length < 2 || under.length === columns.length || (!centred && under[0] !== entry.first)) return;
  entry.first = Math.min(entry.first, under[0]!);
  entry.last = Math.max(entry.last, under.at(-1)!);
}

/** Heads that are centred over equal groups of the last columns stand over those groups. */
function shareOut(line: PlacedLine, next: PlacedLine, columns: (Box | undefined)[]): void {
  const heads = line.entries.filter((entry) => entry.first > 0);
  if (heads.length === 0 || (heads.length === 1 && heads[0]!.first === heads[0]!.last)) return;
  const wraps = (head: Entry) => next.entries.some((below) => isDrawnAfter(below, head) && overlapX(head, below) > 0);
  if (heads.some(wraps)) return;
  for (let each = Math.floor((columns.length - 1) / heads.length); each > 1; each--) {
    const start = columns.length - each * heads.length;
    const fits = heads.every((head, i) => {
      const [first, last] = [columns[start + i * each], columns[start + (i + 1) * each - 1]];
      if (!first || !last) return false;
      const group = { ...head, left: first.left, right: last.right };
      return (
        Math.abs(centreX(head) - centreX(group)) < width(group) / 7 && overlapX(head, group) >= width(head) - head.size
      );
    });
    if (!fits) continue;
    heads.forEach((head, i) => Object.assign(head, { first: start + i * each, last: start + (i + 1) * each - 1 }));
    return;
  }
}
