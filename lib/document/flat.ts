import type { Cell, RichCell, Table } from './tree.js';
import { cellText, isRich } from './walk.js';

/** A spanning cell with more text than this is a note rather than a label, and is written once. */
const LABEL_CHARS = 80;

/**
 * A table's rows for formats that have no spans. So that each value keeps its headers, a label is repeated down the
 * rows that it spans, and across the columns that it spans in a header row. Other covered places are empty.
 */
export function flatRows({ rows, header_rows }: Table): Cell[][] {
  let flat = rows;
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const cell = row[x];
      if (!isRich(cell) || !isLabel(cell)) continue;
      if (flat === rows) flat = rows.map((original) => [...original]);
      const colspan = cell.colspan ?? 1;
      const across = y < header_rows && colspan < row.length ? colspan : 1;
      for (const covered of flat.slice(y, y + (cell.rowspan ?? 1))) covered.fill(cell, x, x + across);
    }
  });
  return flat;
}

const isLabel = (cell: RichCell) =>
  (cell.colspan ?? cell.rowspan) !== undefined && cellText(cell).length <= LABEL_CHARS;

/** One name for each column: the distinct texts of its header rows, from the top. */
export function columnNames(table: Table, rows = flatRows(table)): string[] {
  const header = rows.slice(0, table.header_rows);
  return (header[0] ?? []).map((_, x) =>
    [...new Set(header.map((row) => cellText(row[x])))].filter(Boolean).join(' / '),
  );
}
