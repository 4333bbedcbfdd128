import type { Cell } from '../../document/tree.js';
import { isFilled, isRich } from '../../document/walk.js';

/** Points. A column that is narrower than a cell's usual margins cannot hold text of its own. */
const SLIVER_WIDTH = 11;

const widthOf = (cell: Cell | undefined) => (isRich(cell) && cell.colspan) || 1;

/**
 * A word processor adds a grid column wherever the borders of two rows do not line up. This removes those columns, so
 * that cells stand under the cells that they look to be under. `rows` are of one width and are changed; `widths` are
 * those of the columns, in points.
 */
export function withoutSpareColumns(rows: Cell[][], widths: readonly number[] = []): Cell[][] {
  const isKept = keptColumns(rows, widths);
  if (!isKept.includes(false)) return rows;
  rows.forEach((row, y) => {
    for (let x = row.length - 1; x >= 0; x--) {
      const cell = row[x];
      if (!isRich(cell)) continue;
      const covered = isKept.slice(x, x + widthOf(cell));
      if (!isFilled(cell)) {
        for (const below of rows.slice(y, y + (cell.rowspan ?? 1))) below.fill('', x, x + covered.length);
        continue;
      }
      row[x + covered.indexOf(true)] = cell;
      cell.colspan = covered.filter(Boolean).length;
      if (cell.colspan === 1) delete cell.colspan;
    }
  });
  return rows.map((row) => row.filter((_, x) => isKept[x]));
}

/** A column goes if only spans cross it, or if it is a sliver whose cells all reach into the next that stays. */
function keptColumns(rows: Cell[][], widths: readonly number[]): boolean[] {
  const isKept = (rows[0] ?? []).map(() => false);
  for (let x = isKept.length - 1, next = Infinity; x >= 0; x--) {
    const isSliver =
      (widths[x] || Infinity) < SLIVER_WIDTH && rows.every((row) => !isFilled(row[x]) || x + widthOf(row[x]) > next);
    const isCrossed =
      !rows.some((row) => isFilled(row[x])) && rows.some((row) => row[x] === null || widthOf(row[x]) > 1);
    if (isSliver || isCrossed) continue;
    isKept[x] = true;
    next = x;
  }
  return isKept;
}
