/** Turns rows of lines into cells, which span wherever a rule that the table has elsewhere is missing. */

import { centreX, centreY, union } from '../geometry.js';
import type { Box } from '../page.js';
import { count, flatten, share, splitWhere } from '../tally.js';
import { isWalled, type Cut, type Range } from './columns.js';
import { spans } from './edges.js';
import { entriesOf, type Entry, type PlacedLine } from './placed.js';
import { cellTag } from './tagged.js';
import { startsLower } from './text.js';

export interface GridCell extends Range {
  firstRow: number;
  lastRow: number;
  /** In reading order; never empty. */
  entries: Entry[];
}

/** What is known of a table before its cells are. */
export interface Plan {
  box: Box;
  cuts: Cut[];
  columns: (Box | undefined)[];
  rows: PlacedLine[][];
  /** The leading rows that hold column heads. */
  headRows: number;
  /** Upright edges part most of its columns. */
  walled: boolean;
  tagged: boolean;
}

/** The cell that covers each place, by row and column. */
type Places = (GridCell | undefined)[][];

/** Lines of one passage lie closer than this many ems. */
const LINE_SPACE = 0.6;

/** The cells that hold text, by their first row and column. */
export function cellsOf(plan: Plan): GridCell[] {
  const places: Places = plan.rows.map(() => []);
  plan.rows.forEach((row, y) => {
    const cells = rowCells(row, y);
    for (const cell of plan.walled ? widenedToWalls(cells, centreY(union(row)), plan) : cells) put(cell, places);
  });
  const rowNumbers = [...plan.rows.keys()];
  plan.columns.forEach((column, x) => column && joinDown(x, centreX(column), rowNumbers, places, plan));
  return [...new Set(flatten(places))].filter((cell) => cell !== undefined);
}

function put(cell: GridCell, places: Places): void {
  for (let y = cell.firstRow; y <= cell.lastRow; y++) {
    for (let x = cell.first; x <= cell.last; x++) places[y]![x] = cell;
  }
}

/** The phrases of a row that share a column are one cell. */
function rowCells(row: PlacedLine[], y: number): GridCell[] {
  const cells: GridCell[] = [];
  for (const entry of entriesOf(row).sort((a, b) => a.first - b.first)) {
    const cell = cells.at(-1);
    if (cell && entry.first <= cell.last) {
      cell.entries.push(entry);
      cell.last = Math.max(cell.last, entry.last);
    } else cells.push({ first: entry.first, last: entry.last, firstRow: y, lastRow: y, entries: [entry] });
  }
  return cells;
}

/** Text that is alone between two walls fills the room between them. With no wall, only a title does. */
function widenedToWalls(cells: GridCell[], y: number, { cuts, box }: Plan): GridCell[] {
  const closed = cuts.map((cut) => isWalled(cut, y));
  const rooms = cells.map(({ first, last }) => {
    while (first > 0 && !closed[first - 1]) first--;
    while (last < cuts.length && !closed[last]) last++;
    return { first, last };
  });
  return cells.map((cell, i) => {
    const room = rooms[i]!;
    const entry = cell.entries[0]!;
    const alone = (rooms[i - 1]?.last ?? -1) < room.first && (rooms[i + 1]?.first ?? Infinity) > room.last;
    const lacksWall = cell.last > cell.first || cuts.slice(room.first, room.last).some((cut) => cut.walls.length > 0);
    const bounded = closed.includes(true) || cell.first === 0 || Math.abs(centreX(entry) - centreX(box)) < entry.size;
    return alone && lacksWall && bounded ? { ...cell, first: room.first, last: room.last } : cell;
  });
}

/** Joins the cells of column `x` across the boundaries between rows that stop short of its `middle`. */
function joinDown(x: number, middle: number, rowNumbers: number[], places: Places, plan: Plan): void {
  const tagOf = (cell: GridCell) => cellTag(cell.entries[0]!.words[0]!);
  const isClosed = (y: number) => {
    const above = places[y - 1]![x];
    const below = places[y]![x];
    if ((above && above.first !== x) || (below && below.first !== x)) return true;
    if (above && below && plan.tagged) return tagOf(above) !== tagOf(below);
    const { rules } = plan.rows[y]![0]!;
    if ((above && below && above.last !== below.last) || y === plan.headRows) return true;
    return rules.length > 0 ? rules.some((rule) => spans(rule, middle)) : y > plan.headRows;
  };
  for (const run of splitWhere(rowNumbers, isClosed)) {
    if (run.length < 2) continue;
    const cells = run.map((y) => places[y]![x]).filter((cell) => cell !== undefined);
    const [cell, firstRow, lastRow] = [cells[0], run[0]!, run.at(-1)!];
    if (!cell || cells.some(({ last }) => last !== cell.last)) continue;
    const isFree = (y: number) =>
      places[y]!.slice(x, cell.last + 1).every((other) => !other || other === places[y]![x]);
    const sure = lastRow < plan.headRows || (plan.tagged && new Set(cells.map(tagOf)).size < cells.length);
    if (!run.every(isFree) || !(sure || isOneCell(cells, run, plan.walled))) continue;
    put({ ...cell, firstRow, lastRow, entries: cells.flatMap(({ entries }) => entries) }, places);
  }
}

/** Whether the text in a run of rows that no rule parts is one passage, not a label for each row. */
function isOneCell(cells: GridCell[], run: number[], walled: boolean): boolean {
  const [first, ...rest] = cells;
  if (rest.length === 0) return walled || (first!.first === 0 && first!.firstRow < run.at(-1)!);
  const isClose = (cell: GridCell, i: number) => {
    const above = cells[i]!.entries.at(-1)!;
    return cell.entries[0]!.top - above.bottom < LINE_SPACE * above.size;
  };
  if (count(cells, (cell) => cell.entries[0]!.value) > 1 || !rest.every(isClose)) return false;
  const flows = share(rest, (cell) => startsLower(cell.entries[0]!.text)) >= 0.5;
  return (
    flows ||
    (walled && (cells.length < run.length || run.length === 2 || cells.some((cell) => cell.entries.length > 1)))
  );
}
