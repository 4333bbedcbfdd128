/** Tables as DOC and RTF store them: each row on its own, with the edges of its cells and no common grid. */
import { GridBuilder } from '../../document/grid.js';
import type { Block, Table } from '../../document/tree.js';
import { withoutSpareColumns } from '../shared/columns.js';
import { tracksOf } from '../shared/tracks.js';

export interface CellFormat {
  /** Its right edge, in twentieths of a point. */
  right: number;
  joinsLeft?: boolean;
  joinsAbove?: boolean;
}

export interface RowFormat {
  left: number;
  cells: CellFormat[];
  isHeader?: boolean;
}

export interface Row {
  format: RowFormat;
  contents: Block[][];
}

interface PlacedCell {
  left: number;
  right: number;
  blocks: Block[];
  joinsAbove?: boolean;
}

interface Slot {
  blocks: Block[];
  colspan: number;
  rowspan: number;
}

/** Edges that are closer than this look like one line. */
const SAME_EDGE = 60;
/** A row that starts less than this to the right of the others is only out of line, and skips no column. */
const MIN_SKIPPED_WIDTH = 360;
const DEFAULT_WIDTH = 1440;
export const TWIPS_PER_POINT = 20;

export function tableOf(rows: Row[]): Table {
  const placed = rows.map(placeCells);
  const columns = columnsOf(placed);
  const grid = new GridBuilder();
  for (const slots of mergeDown(placed, (edge) => columns.get(edge)!)) {
    grid.row();
    for (const { blocks, colspan, rowspan } of slots) grid.cell(blocks, colspan, rowspan);
  }
  const built = withoutSpareColumns(grid.build(), widthsOf(columns));
  const headers = Math.max(
    0,
    rows.findIndex(({ format }) => !format.isHeader),
  );
  const marked = headers > 0 ? `, ${headers} of them marked as header` : '';
  const reason = `${rows.length} table rows${marked}, whose cell edges form ${built[0]?.length ?? 0} columns`;
  return { type: 'table', rows: built, header_rows: headers, evidence: { reason } };
}

function placeCells({ format, contents }: Row): PlacedCell[] {
  const cells: PlacedCell[] = [];
  contents.forEach((blocks, i) => {
    const last = cells.at(-1);
    const left = last?.right ?? format.left;
    const { right: stated = left + DEFAULT_WIDTH, joinsLeft, joinsAbove } = format.cells[i] ?? {};
    // LibreOffice ends a row that holds a table with more cells than it defines.
    const isSliver = stated - left < SAME_EDGE || (format.cells.length > 0 && i >= format.cells.length);
    if (last && (joinsLeft || (isSliver && blocks.length === 0))) {
      absorb(last, blocks).right = format.cells[i] ? Math.max(left, stated) : left;
    } else cells.push({ left, right: Math.max(stated, left + SAME_EDGE), blocks, joinsAbove });
  });
  return cells;
}

function absorb<T extends { blocks: Block[] }>(cell: T, blocks: Block[]): T {
  for (const block of blocks) cell.blocks.push(block);
  return cell;
}

/** A column starts wherever some cell does. The result gives the column at any edge, or the count past the last. */
function columnsOf(rows: PlacedCell[][]): Map<number, number> {
  const least = rows.reduce((min, [first]) => Math.min(min, first?.left ?? min), Infinity);
  for (const [first] of rows) if (first && first.left - least < MIN_SKIPPED_WIDTH) first.left = least;
  return tracksOf(
    rows.flat().map(({ left, right }) => [left, right]),
    SAME_EDGE,
  );
}

/** In points. The edges come in order, and the last one at a column is where the column starts. */
function widthsOf(columns: Map<number, number>): number[] {
  const starts: number[] = [];
  for (const [edge, column] of columns) starts[column] = edge;
  return starts.slice(1).map((end, column) => (end - starts[column]!) / TWIPS_PER_POINT);
}

function mergeDown(rows: PlacedCell[][], columnAt: (edge: number) => number): Slot[][] {
  let above = new Map<number, Slot>();
  return rows.map((cells) => {
    const own = new Map<number, Slot>();
    const skipped = cells[0] ? columnAt(cells[0].left) : 0;
    const slots: Slot[] = skipped > 0 ? [{ blocks: [], colspan: skipped, rowspan: 1 }] : [];
    for (const { left, right, blocks, joinsAbove } of cells) {
      const column = columnAt(left);
      const colspan = Math.max(1, columnAt(right) - column);
      let slot = joinsAbove && !own.has(column) ? above.get(column) : undefined;
      if (slot?.colspan === colspan) absorb(slot, blocks).rowspan++;
      else slots.push((slot = { blocks, colspan, rowspan: 1 }));
      own.set(column, slot);
    }
    above = own;
    return slots;
  });
}
