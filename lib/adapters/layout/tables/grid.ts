/** Lays the lines of a region out as a grid of cells, with their spans. */

import { centreX, centreY, union, width } from '../geometry.js';
import type { Box, Word } from '../page.js';
import { columnBoxes, findCuts, isWalled, partCrowded, rangeOf, type Cut, type Range } from './columns.js';
import { coverage, edgesBetween, edgesIn, length, spans, type Edge } from './edges.js';
import { countHeaderLines, headerRows } from './header.js';
import { phrasesOf, type TextLine } from './phrases.js';
import { isFigure, RowFinder, type Entry, type PlacedLine } from './rows.js';
import type { Region, Sheet } from './sheet.js';
import { cellTag, rowTag } from './tagged.js';
import { groupBy, share, splitWhere } from './tally.js';
import { startsLower } from './text.js';

export interface GridCell extends Range {
  firstRow: number;
  lastRow: number;
  /** In reading order; never empty. */
  entries: Entry[];
}

export interface Grid {
  /** The cells that hold text, by their first row and column. */
  cells: GridCell[];
  rows: number;
  columns: number;
  headerRows: number;
  cuts: Cut[];
  /** The boundaries between rows that are ruled. */
  ruledRows: number;
}

/** Points by which an underline may outreach its text. */
const UNDERLINE_SLACK = 2;

export const cellWords = (cell: GridCell): Word[] => cell.entries.flatMap((entry) => entry.words);

export const cellText = (cell: GridCell) => cell.entries.map((entry) => entry.text).join(' ');

export function layOut({ lines: textLines, box, source }: Region, sheet: Sheet): Grid {
  const tagged = source === 'tags';
  const edges = edgesIn(sheet.edges, box);
  const rough = findCuts(textLines, edges.upright);
  const parted = tagged ? textLines : partCrowded(textLines, rough);
  const cuts = phrasesOf(parted).length > phrasesOf(textLines).length ? findCuts(parted, edges.upright) : rough;
  const columns = columnBoxes(parted, cuts);
  const lines = parted.map((line, i) => place(line, parted[i - 1], cuts, edges.level, sheet));
  const walled = share(cuts, (cut) => cut.walls.some((wall) => wall.drawn || source === 'shading')) > 0.5;
  const headerLines = tagged ? 0 : countHeaderLines(lines, union(lines), walled);
  const head = headerRows(lines.slice(0, headerLines), walled ? [] : columns);
  const body = tagged ? taggedRows(lines) : new RowFinder(lines.slice(headerLines), columns, walled).rows();
  const rows = [...head, ...body];
  const byRow = rows.map((row, y) =>
    walled ? widenToWalls(cellsOf(row, y), cuts, centreY(union(row))) : cellsOf(row, y),
  );
  const cells = joinDown(byRow, rows, head.length, { columns, walled, tagged });
  const ruledRows = rows.filter((row) => coverage(row[0]!.rules) > width(box) / 2).length;
  return {
    cells,
    rows: rows.length,
    columns: cuts.length + 1,
    headerRows: headerDepth(cells, head.length, rows.length),
    cuts,
    ruledRows,
  };
}

function place(line: TextLine, above: TextLine | undefined, cuts: Cut[], level: Edge[], sheet: Sheet): PlacedLine {
  const underlines = (edge: Edge) =>
    above?.phrases.some(
      (phrase) =>
        edge.at < phrase.bottom + 0.1 * phrase.size &&
        edge.from > phrase.left - UNDERLINE_SLACK &&
        edge.to < phrase.right + UNDERLINE_SLACK,
    );
  const between = above ? edgesBetween(level, centreY(above), centreY(line)) : [];
  const { left, top, right, bottom, size } = line;
  const entries = line.phrases.map((phrase) => ({
    ...phrase,
    ...rangeOf(cuts, phrase),
    order: sheet.order(phrase.words[0]!),
  }));
  const rules = between.filter((edge) => length(edge) > size && !underlines(edge));
  return { left, top, right, bottom, size, entries, rules };
}

/** A row starts at the first line that holds a word of a later tagged row. */
function taggedRows(lines: PlacedLine[]): PlacedLine[][] {
  const latest = (line: PlacedLine) =>
    line.entries.reduce((order, entry) => Math.max(order, rowTag(entry.words[0]!)?.order ?? 0), 0);
  let reached = 0;
  return splitWhere(lines, (line, previous) => latest(line) > (reached = Math.max(reached, latest(previous))));
}

/** The phrases of a row that share a column are one cell. */
function cellsOf(row: PlacedLine[], y: number): GridCell[] {
  const cells: GridCell[] = [];
  for (const entry of row.flatMap((line) => line.entries).sort((a, b) => a.first - b.first)) {
    const cell = cells.at(-1);
    if (cell && entry.first <= cell.last) {
      cell.entries.push(entry);
      cell.last = Math.max(cell.last, entry.last);
    } else cells.push({ first: entry.first, last: entry.last, firstRow: y, lastRow: y, entries: [entry] });
  }
  return cells;
}

/** Text that is alone between two walls fills the room between them. */
function widenToWalls(cells: GridCell[], cuts: Cut[], y: number): GridCell[] {
  const isOpen = (cut: Cut | undefined) => cut !== undefined && cut.walls.length > 0 && !isWalled(cut, y);
  const closed = cuts.map((cut) => isWalled(cut, y));
  if (!closed.includes(true) && cells.length > 2) return cells;
  const rooms = cells.map(({ first, last }) => {
    while (first > 0 && !closed[first - 1]) first--;
    while (last < cuts.length && !closed[last]) last++;
    return { first, last };
  });
  return cells.map((cell, i) => {
    const room = rooms[i]!;
    const alone = (rooms[i - 1]?.last ?? -1) < room.first && (rooms[i + 1]?.first ?? Infinity) > room.last;
    const bounded = closed.includes(true) || cuts.some(isOpen);
    return alone && bounded && (cuts.slice(room.first, room.last).some(isOpen) || cell.last > cell.first)
      ? { ...cell, ...room }
      : cell;
  });
}

interface Setting {
  columns: (Box | undefined)[];
  walled: boolean;
  tagged: boolean;
}

/** Joins cells across the boundaries between rows that stop short of their column. */
function joinDown(byRow: GridCell[][], rows: PlacedLine[][], headRows: number, setting: Setting): GridCell[] {
  const places = byRow.map((cells) => {
    const row: (GridCell | undefined)[] = [];
    for (const cell of cells) for (let x = cell.first; x <= cell.last; x++) row[x] = cell;
    return row;
  });
  const gone = new Set<GridCell>();
  setting.columns.forEach((column, x) => {
    if (!column) return;
    const isClosed = (y: number) => {
      const { rules } = rows[y]![0]!;
      const [above, below] = [places[y - 1]![x], places[y]![x]];
      if (above && below && setting.tagged)
        return cellTag(above.entries[0]!.words[0]!) !== cellTag(below.entries[0]!.words[0]!);
      if ([above, below].some((cell) => cell && cell.first !== x)) return true;
      if (above && below && above.last !== below.last) return true;
      if (rules.length === 0) return y >= headRows;
      return y === headRows || rules.some((rule) => spans(rule, centreX(column)));
    };
    for (const run of splitWhere([...rows.keys()], isClosed)) {
      const cells = run.flatMap((y) => places[y]![x] ?? []);
      const [cell] = cells;
      if (!cell || run.length < 2 || cells.some(({ last }) => last !== cell.last)) continue;
      if (!(run.at(-1)! < headRows || setting.tagged || isOneCell(cells, run, setting.walled))) continue;
      const free = (y: number) => places[y]!.slice(x, cell.last + 1).every((other) => !other || cells.includes(other));
      if (cell.last > x && !run.every(free)) continue;
      for (const other of cells.slice(1)) gone.add(other);
      Object.assign(cell, { firstRow: run[0], lastRow: run.at(-1), entries: cells.flatMap(({ entries }) => entries) });
      for (const y of run) for (let at = x; at <= cell.last; at++) places[y]![at] = cell;
    }
  });
  return byRow
    .flat()
    .filter((cell) => !gone.has(cell))
    .sort((a, b) => a.firstRow - b.firstRow || a.first - b.first);
}

/** Whether the text in a run of rows that no rule parts is one passage, not a label for each row. */
function isOneCell(cells: GridCell[], run: number[], walled: boolean): boolean {
  if (cells.length === 1) return walled || (cells[0]!.first === 0 && cells[0]!.firstRow < run.at(-1)!);
  if (cells.filter((cell) => cell.entries[0]!.value).length > 1) return false;
  const close = cells.slice(1).every((cell, i) => {
    const above = cells[i]!.entries.at(-1)!;
    return cell.entries[0]!.top - above.bottom < 0.6 * above.size;
  });
  const flows = share(cells.slice(1), (cell) => startsLower(cell.entries[0]!.text)) >= 0.5;
  return close && (flows || (walled && (cells.length < run.length || cells.some((cell) => cell.entries.length > 1))));
}

/** The header goes on while a head spans down, or spans columns that have heads of their own. */
function headerDepth(cells: GridCell[], known: number, rows: number): number {
  const byRow = groupBy(cells, (cell) => cell.firstRow);
  let depth = Math.max(1, known);
  for (let y = 0; y < depth; y++) {
    for (const cell of byRow.get(y) ?? []) {
      const under = (byRow.get(cell.lastRow + 1) ?? []).filter(
        ({ first, last }) => first >= cell.first && last <= cell.last,
      );
      const heads = under.length > 1 && !under.some(({ entries }) => isFigure(entries[0]!));
      depth = Math.max(depth, cell.lastRow + (heads ? 2 : 1));
    }
  }
  return depth < rows ? depth : 1;
}
