/** Tables in OpenDocument texts, slides and charts. */
import { limitError } from '../../document/diagnostics.js';
import { GridBuilder } from '../../document/grid.js';
import type { Block, Table } from '../../document/tree.js';
import { blocksText } from '../../document/walk.js';
import { LIMITS } from '../../limits.js';
import { withoutSpareColumns } from '../shared/columns.js';
import { attribute, descendants, elements, type XmlElement } from '../shared/xml.js';
import { count } from './runs.js';
import { points, type Styles } from './styles.js';

/** A repeated cell with content counts as this many empty ones, and one more for each character. */
const COPY_COST = 100;
/** Writer has no more columns than this. A longer stretch of equal ones is the unused part of a sheet. */
const MAX_EQUAL_COLUMNS = 64;

/** Reads the tables of one part. What their repeats add is limited as a whole, since tables nest. */
export class TableReader {
  #repeated = 0;

  constructor(
    readonly styles: Styles,
    readonly contentOf: (cell: XmlElement) => Block[],
  ) {}

  read(table: XmlElement): Table {
    const grid = new GridBuilder();
    for (const row of descendants(table, 'table-row')) this.#addRow(grid, row);
    const rows = withoutSpareColumns(grid.build(), this.#widths(table));
    const first = elements(table).find(({ local }) => local.includes('row'));
    const headers = first?.local === 'table-header-rows' ? elements(first, 'table-row').length : 0;
    const name = attribute(table, 'table:name');
    const size = `${rows.length} rows by ${rows[0]?.length ?? 0} columns`;
    const reason = `the table${name ? ` "${name}"` : ''}, ${size}${headers ? `, ${headers} marked as header` : ''}`;
    return { type: 'table', rows, header_rows: headers < rows.length ? headers : 0, evidence: { reason } };
  }

  /** In points, as far as each column is written out. */
  #widths(table: XmlElement): number[] {
    return elements(table, 'table-column').flatMap((column) => {
      const { properties } = this.styles.get('table-column', attribute(column, 'table:style-name'));
      const repeats = count(column, 'table:number-columns-repeated', MAX_EQUAL_COLUMNS);
      return new Array<number>(repeats).fill(points(properties['column-width']) ?? 0);
    });
  }

  #addRow(grid: GridBuilder, row: XmlElement): void {
    const cells = elements(row, 'table-cell').map((cell) => ({ cell, blocks: this.contentOf(cell) }));
    const isEmpty = cells.every(({ blocks }) => blocks.length === 0);
    const rowCount = isEmpty ? 1 : count(row, 'table:number-rows-repeated');
    for (let y = 0; y < rowCount; y++) {
      grid.row();
      for (const { cell, blocks } of cells) {
        const [across, down] = [count(cell, 'table:number-columns-spanned'), count(cell, 'table:number-rows-spanned')];
        const cellCount = count(cell, 'table:number-columns-repeated');
        if (blocks.length === 0 && cellCount > MAX_EQUAL_COLUMNS && cell === cells.at(-1)!.cell) break;
        for (let x = 0; x < cellCount; x++) grid.cell(x + y === 0 ? blocks : this.#copy(blocks), across, down);
      }
    }
  }

  #copy(blocks: Block[]): Block[] | string {
    this.#repeated += blocks.length > 0 ? COPY_COST + blocksText(blocks).length : 1;
    if (this.#repeated > LIMITS.impliedCells) throw limitError('impliedCells', 'The size of repeated table cells');
    return blocks.length > 0 ? structuredClone(blocks) : '';
  }
}
