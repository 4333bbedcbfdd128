import { columnNames, flatRows } from './flat.js';
import type { CellValue, Provenance, Table } from './tree.js';
import { cellText } from './walk.js';

export interface TableData {
  block_id: string;
  caption: string | null;
  provenance: Provenance;
  /** Its rows follow those of the previous table. */
  continued?: boolean;
  header: string[];
  /** Cells as displayed. */
  rows: string[][];
  /** A spreadsheet's unrounded numbers, placed as in `rows`; null where the cell is text. */
  values: CellValue[][] | null;
}

export function tableData(table: Table): TableData {
  const rows = flatRows(table);
  return {
    block_id: table.id!,
    caption: table.caption ?? null,
    provenance: table.provenance ?? {},
    continued: table.continued,
    header: columnNames(table, rows),
    rows: rows.slice(table.header_rows).map((row) => row.map(cellText)),
    values: table.values?.slice(table.header_rows) ?? null,
  };
}
