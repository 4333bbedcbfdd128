import { LIMITS } from '../limits.js';
import { limitError } from './diagnostics.js';
import { paragraph, type Block, type Cell, type RichCell } from './tree.js';
import { isRich } from './walk.js';

/** Lays cells with spans out on a grid, so that no two overlap and each span stays inside the table. */
export class GridBuilder {
  readonly #rows: (Cell | undefined)[][] = [];
  #row = -1;
  #column = 0;
  #implied = 0;
  #spelled = 0;

  /** Starts the next row. */
  row(): void {
    this.#rows[++this.#row] ??= [];
    this.#column = 0;
  }

  /** Adds a cell at the next free place of the current row. A span stops short of a place that is taken. */
  cell(content: string | Block[], colspan = 1, rowspan = 1): void {
    if (this.#row < 0) this.row();
    const row = this.#rows[this.#row]!;
    while (row[this.#column] !== undefined) this.#column++;
    const x = this.#column;
    const wanted = Math.max(1, Math.floor(colspan) || 1);
    const down = Math.max(1, Math.floor(rowspan) || 1);
    this.#imply(wanted * down - 1);
    this.#spelled++;
    let across = 1;
    while (across < wanted && row[x + across] === undefined) across++;
    for (let dy = 0; dy < down; dy++) {
      const covered = (this.#rows[this.#row + dy] ??= []);
      for (let dx = 0; dx < across; dx++) covered[x + dx] = null;
    }
    row[x] = across * down === 1 && typeof content === 'string' ? content : spanning(content, across, down);
    this.#column += across;
  }

  /** The finished rows, all of one width. */
  build(): Cell[][] {
    const rows = this.#rows.slice(0, this.#row + 1);
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    this.#implied = 0;
    this.#imply(width * rows.length - this.#spelled);
    rows.forEach((row, y) => {
      for (let x = 0; x < width; x++) {
        const cell = row[x];
        if (cell === undefined) row[x] = '';
        else if (isRich(cell) && cell.rowspan) cell.rowspan = Math.min(cell.rowspan, rows.length - y);
      }
    });
    return rows as Cell[][];
  }

  #imply(cells: number): void {
    this.#implied += cells;
    if (this.#implied > LIMITS.impliedCells) throw limitError('impliedCells', "The area of a table's spans and gaps");
  }
}

export function spanning(content: string | Block[], colspan: number, rowspan: number): RichCell {
  const cell: RichCell = { blocks: typeof content === 'string' ? (content ? [paragraph(content)] : []) : content };
  if (colspan > 1) cell.colspan = colspan;
  if (rowspan > 1) cell.rowspan = rowspan;
  return cell;
}
