/** Tells a sheet's tables from the titles and notes around them. */
import { cellAt, rangeOf, reachOf, type Row } from './model.js';
import { couldBeHeader, isLone, kindOf, labelsValuesOf } from './shape.js';
import { sidesOf } from './sides.js';
import { Stack, stacksOf } from './stack.js';

/** Times that rows are divided into sides, and those into stacks again. */
const MAX_DEPTH = 4;
/** Characters from which a cell reads as a sentence. */
const SENTENCE_CHARS = 40;
/** Lone cells under one another that make a list, and not a title of several lines. */
const MIN_LIST_ROWS = 3;
const MIN_LIST_ROWS_ABOVE_TABLE = 6;
const MIN_LIST_ROWS_OF_SENTENCES = 30;
const MIN_LIST_SHARE = 0.75;
/** Rows of a label and its value, such as an account and a period, that may stand above a header. */
const MAX_PREAMBLE_ROWS = 30;
const MAX_HEADER_ROWS = 3;

export interface Region {
  kind: 'table' | 'text';
  rows: Row[];
}

export interface Setting {
  /** The rows are delimited text: nothing stands side by side, and a single column is a table. */
  records: boolean;
  /** The last row, if the sheet goes on below it. */
  openRow?: number;
}

const asText = (rows: Row[]): Region[] => rows.map((row) => ({ kind: 'text', rows: [row] }));

/** The regions of some stacks, in reading order. */
export function regionsOf(stacks: Stack[], setting: Setting, depth = 0): Region[] {
  const lastWide = stacks.findLastIndex(({ rows }) => !rows.every(isLone));
  return stacks.flatMap(({ rows }, i) =>
    rows.every(isLone) ? loneRegions(rows, setting, i < lastWide) : wideRegions(rows, setting, depth),
  );
}

function loneRegions(rows: Row[], { records }: Setting, aboveTable: boolean): Region[] {
  const cells = rows.map((row) => row.cells[0]!);
  if (rows.length < 2 || cells.some(({ column }) => column !== cells[0]!.column)) return asText(rows);
  const values = cells.filter((cell) => kindOf(cell) === 'figure').length;
  const sentences = cells.filter(({ text }) => text.length > SENTENCE_CHARS).length;
  const shortest = aboveTable ? MIN_LIST_ROWS_ABOVE_TABLE : MIN_LIST_ROWS;
  const unbroken = rows[1]!.index === rows[0]!.index + 1;
  const isList =
    (records && !aboveTable) ||
    values * 2 >= rows.length ||
    (unbroken && rows.length >= (sentences * 2 < rows.length ? shortest : MIN_LIST_ROWS_OF_SENTENCES));
  return isList ? [{ kind: 'table', rows }] : asText(rows);
}

function wideRegions(rows: Row[], setting: Setting, depth: number): Region[] {
  const within = (part: Row[]) => regionsOf(stacksOf(part), setting, depth + 1);
  if (depth >= MAX_DEPTH) return [{ kind: 'table', rows }];
  const sides = setting.records ? [rows] : sidesOf(rows, setting.openRow);
  if (sides.length > 1) return sides.flatMap(within);
  const [start, end] = [countTitles(rows), rows.length - countNotes(rows)];
  if (end - start < rows.length) {
    return [
      ...asText(rows.slice(0, start)),
      ...wideRegions(rows.slice(start, end), setting, depth + 1),
      ...asText(rows.slice(end)),
    ];
  }
  const preamble = rows.slice(0, countPreamble(rows));
  if (preamble.length === 0) return [{ kind: 'table', rows }];
  const above = preamble.filter((row) => !isLone(row)).length > 1 ? within(preamble) : asText(preamble);
  return [...above, { kind: 'table', rows: rows.slice(preamble.length) }];
}

/** The lone cells at the top that are not part of the table below them. */
function countTitles(rows: Row[]): number {
  const count = rows.findIndex((row) => !isLone(row));
  const [last, first] = [rows[count - 1], rows[count]!];
  if (!last || isListWithRemarks(rows, count)) return 0;
  const { column, across } = last.cells[0]!;
  const body = rows.slice(count);
  const indented = column > rangeOf(body).left;
  const headsColumns = indented && cellAt(first, column) && (across > 1 || !couldBeHeader(first));
  const labelsSection = !couldBeHeader(first) && body.some((row) => isLone(row) && row.cells[0]!.column === column);
  return headsColumns || labelsSection || reachOf(last) >= first.index ? count - 1 : count;
}

/** A single column in which only a few entries, the first of them at `first`, have something beside them. */
function isListWithRemarks(rows: Row[], first: number): boolean {
  const next = rows[first + 1];
  return (!next || isLone(next)) && rows.filter(isLone).length >= rows.length * MIN_LIST_SHARE;
}

/** The sentences at the bottom, such as sources and footnotes, that are too long to be a row's label. */
export function countNotes(rows: Row[]): number {
  const last = rows.findLastIndex((row) => !isLone(row));
  if (last < 0) return 0;
  const { column, text: label } = rows[last]!.cells[0]!;
  const isNote = ({ cells: [cell] }: Row) =>
    cell!.column <= column && (cell!.across > 1 || cell!.text.length > Math.max(SENTENCE_CHARS, label.length * 2));
  const first = rows.findIndex((row, at) => at > last && isNote(row));
  return first < 0 ? 0 : rows.length - first;
}

/** The short rows above a header that is much wider than they are. */
function countPreamble(rows: Row[]): number {
  const count = rows.findIndex(({ cells }) => cells.length > 2);
  const [header, data] = [rows[count], rows[count + 1]];
  if (count > MAX_PREAMBLE_ROWS || !header || !data || !couldBeHeader(header)) return 0;
  const above = rows.slice(0, count);
  const left = header.cells[0]!.column;
  const inCorner = above.every(({ cells }) => cells.every((cell) => cell.column + cell.across <= left + 2));
  const labelled = above.some(({ cells }) => cells[0]!.text.trimEnd().endsWith(':'));
  const flat = above.every((row) => reachOf(row) < header.index);
  return inCorner && flat && (labelled || !couldBeHeader(data)) ? count : 0;
}

/** One row, and more where labels above it head groups of columns. */
export function countHeaderRows(rows: Row[]): number {
  let count = 1;
  for (; count < Math.min(MAX_HEADER_ROWS, rows.length - 1); count++) {
    const [above, row, below] = [rows[count - 1]!, rows[count]!, rows[count + 1]!];
    const divides = above.cells.some(
      ({ column, across }) => across > 1 && cellAt(row, column) && cellAt(row, column + across - 1),
    );
    const completes = row.cells.some(({ column }) => !cellAt(above, column)) && labelsValuesOf(row, below);
    if (!couldBeHeader(row) || !(divides || (completes && !isLone(row) && couldBeHeader(above)))) break;
  }
  return count;
}
