import { GridBuilder } from '../../document/grid.js';
import type { Block, Table } from '../../document/tree.js';
import { withoutSpareColumns } from '../shared/columns.js';
import { plainCell } from '../shared/inlines.js';
import type { Node, Table as ModelTable } from './mammoth.js';

/** A table from mammoth's rows, which may come a few at a time. */
export class TableMapper {
  readonly #grid = new GridBuilder();
  #widths?: number[];
  #rows = 0;
  #headerRows = 0;

  constructor(private readonly blocks: (content: Node[]) => Block[]) {}

  add({ children: rows, styleId: widths }: ModelTable): this {
    this.#widths ??= widths;
    for (const row of rows) {
      this.#grid.row();
      if (row.type === 'tableRow' && row.isHeader && this.#headerRows === this.#rows) this.#headerRows++;
      this.#rows++;
      for (const cell of row.type === 'tableRow' ? row.children : [row]) {
        if (cell.type !== 'tableCell') this.#grid.cell(this.blocks([cell]));
        else this.#grid.cell(plainCell(this.blocks(cell.children)), cell.colSpan, cell.rowSpan);
      }
    }
    return this;
  }

  build(): Table {
    const rows = withoutSpareColumns(this.#grid.build(), this.#widths);
    // Authors often set every row to repeat, which then says nothing about the header.
    const headerRows = this.#headerRows < rows.length ? this.#headerRows : 0;
    const header = headerRows > 0 ? `, the first ${headerRows} set to repeat as its header` : '';
    const reason = `a Word table of ${rows[0]?.length ?? 0} columns and ${rows.length} rows${header}`;
    return { type: 'table', rows, header_rows: headerRows, evidence: { reason } };
  }
}
