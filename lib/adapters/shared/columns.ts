import type { Cell } from '../../document/tree.js';
import { isRich } from '../../document/walk.js';

const isFilled = (cell: Cell) => (isRich(cell) ? cell.blocks.length > 0 : Boolean(cell));

/**
 * A word processor adds a grid column wherever the borders of two rows do not line up. This removes the columns that
 * a span crosses and in which no content starts. `rows` are of one width, and their cells are changed.
 */
export function withoutSpareColumns(rows: Cell[][]): Cell[][] {
  const isKept = (rows[0] ?? []).map(
    (_, x) => rows.some((row) => isFilled(row[x]!)) || !rows.some((row) => isSpanned(row, x)),
  );
  if (!isKept.includes(false)) return rows;
  rows.forEach((row, y) =>
    row.forEach((cell, x) => {
      if (!isRich(cell)) return;
      const { colspan = 1, rowspan = 1 } = cell;
      if (!isFilled(cell)) for (const covered of rows.slice(y, y + rowspan)) covered.fill('', x, x + colspan);
      const kept = isKept.slice(x, x + colspan).filter(Boolean).length;
      if (kept > 1) cell.colspan = kept;
      else delete cell.colspan;
    }),
  );
  return rows.map((row) => row.filter((_, x) => isKept[x]));
}

function isSpanned(row: Cell[], x: number): boolean {
  const cell = row[x];
  return cell === null || (isRich(cell) && cell.colspan !== undefined);
}
