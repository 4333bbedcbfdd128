/** Lays the lines of a region out as a grid: first its columns, then its heads and rows, then its cells. */

import { groupBy, union, width } from '../geometry.js';
import { count, share, splitWhere } from '../tally.js';
import { columnBoxes, findCuts, partCrowded, type Cut } from './columns.js';
import { coverage, edgesIn } from './edges.js';
import { countHeaderLines, headerRows } from './header.js';
import { isFigure, placeLines, type PlacedLine } from './placed.js';
import { findRows } from './rows.js';
import type { Region, Sheet } from './sheet.js';
import { cellsOf, type GridCell } from './spans.js';
import { rowTag } from './tagged.js';

export interface Grid {
  /** The cells that hold text, by their first row and column. */
  cells: GridCell[];
  rows: number;
  columns: number;
  headerRows: number;
  cuts: Cut[];
  /** The boundaries between rows that are ruled for most of their length. */
  ruledRows: number;
}

export const cellText = (cell: GridCell) => cell.entries.map((entry) => entry.text).join(' ');

export function layOut(region: Region, sheet: Sheet): Grid {
  const { box, source } = region;
  const tagged = source === 'tags';
  const { level, upright } = edgesIn(sheet.edges, box);
  const walls = source === 'shading' || source === 'grid' ? upright : upright.filter((edge) => edge.drawn);
  const rough = findCuts(region.lines, walls);
  const parted = tagged ? region.lines : partCrowded(region.lines, rough);
  const cuts = parted.some((line, i) => line !== region.lines[i]) ? findCuts(parted, walls) : rough;
  const columns = columnBoxes(parted, cuts);
  const walled = share(cuts, (cut) => cut.walls.length > 0) > 0.5;

  const lines = placeLines(parted, cuts, level, box, sheet);
  const headerLines = countHeaderLines(lines, union(lines), walled);
  const head = headerRows(lines.slice(0, headerLines), columns);
  const rows = tagged ? taggedRows(lines) : head.concat(findRows(lines.slice(headerLines), columns, walled));
  const headRows = tagged ? count(rows, ([line]) => head.flat().includes(line!)) : head.length;

  const cells = cellsOf({ box, cuts, columns, rows, headRows: tagged ? 0 : headRows, walled, tagged });
  const ruledRows = count(rows, ([line]) => coverage(line!.rules) > width(box) / 2);
  return {
    cells,
    rows: rows.length,
    columns: columns.length,
    headerRows: headerDepth(cells, headRows, rows.length),
    cuts,
    ruledRows,
  };
}

/** A row starts at the first line that holds a word of a later tagged row. */
function taggedRows(lines: PlacedLine[]): PlacedLine[][] {
  const latest = (line: PlacedLine) =>
    line.entries.reduce((order, entry) => Math.max(order, rowTag(entry.words[0]!)?.order ?? 0), 0);
  let reached = 0;
  return splitWhere(lines, (line, previous) => latest(line) > (reached = Math.max(reached, latest(previous))));
}

/** The header goes on while a head spans down, or spans columns that have heads of their own. */
function headerDepth(cells: GridCell[], known: number, rows: number): number {
  const byRow = groupBy(cells, (cell) => cell.firstRow);
  let depth = Math.max(1, known);
  for (let y = 0; y < depth; y++) {
    for (const cell of byRow.get(y) ?? []) {
      const next = cell.last > cell.first ? (byRow.get(cell.lastRow + 1) ?? []) : [];
      const under = next.filter(({ first, last }) => first >= cell.first && last <= cell.last);
      const heads = under.length > 1 && !under.some(({ entries }) => isFigure(entries[0]!));
      depth = Math.max(depth, cell.lastRow + (heads ? 2 : 1));
    }
  }
  return depth < rows ? depth : 1;
}
