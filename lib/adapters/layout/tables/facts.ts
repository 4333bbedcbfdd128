/** What is known of a region once it is laid out, for judging whether it is a table. */

import { groupBy } from '../geometry.js';
import type { Box } from '../page.js';
import { count, share } from '../tally.js';
import type { Grid } from './grid.js';
import { isProse } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import type { GridCell } from './spans.js';

export interface Candidate extends Region {
  grid: Grid;
}

export interface Facts extends Candidate {
  /** The cells that span no columns, by column. */
  columns: GridCell[][];
  /** The rows with more than a label. */
  fullRows: GridCell[][];
  /** The share of its places that cells with text cover. */
  filled: number;
  /** How many columns after the first hold mostly numbers. */
  numberColumns: number;
  /** Every column starts with a bold cell, and the table is not bold throughout. */
  headed: boolean;
  /** Rules part its rows, and not only its header from its body. */
  rowsRuled: boolean;
  sheet: Sheet;
  figures: Box[];
}

/** Gives the reason why the candidate is no table, if it sees one. */
export type Objection = (facts: Facts) => string | false;

export const isNumber = (cell: GridCell) => cell.entries[0]!.value;

export const isParagraph = (cell: GridCell) => cell.entries.length > 1 && count(cell.entries, isProse) > 1;

const isBold = (cell: GridCell) => cell.entries[0]!.bold;

const places = (cell: GridCell) => (cell.last - cell.first + 1) * (cell.lastRow - cell.firstRow + 1);

export function factsOf({ source, box, lines, grid }: Candidate, sheet: Sheet, figures: Box[]): Facts {
  const { cells } = grid;
  const narrow = cells.filter((cell) => cell.first === cell.last).sort((a, b) => a.first - b.first);
  const columns = [...groupBy(narrow, (cell) => cell.first).values()];
  const rows = [...groupBy(cells, (cell) => cell.firstRow).values()];
  const rowsRuled = grid.ruledRows > 2;
  return {
    source,
    box,
    lines,
    grid,
    columns,
    fullRows: rows.filter((row) => row.length > 1 || (rowsRuled && row[0]!.first > 0)),
    filled: cells.reduce((sum, cell) => sum + places(cell), 0) / (grid.rows * grid.columns),
    numberColumns: count(columns.slice(1), (column) => column.length > 1 && share(column, isNumber) >= 0.5),
    headed: columns.every(([cell]) => isBold(cell!)) && !cells.every(isBold),
    rowsRuled,
    sheet,
    figures,
  };
}
