/** Rows of a sheet as a table of the tree. Rows and columns that hold nothing are left out. */
import { limitError } from '../../document/diagnostics.js';
import { spanning } from '../../document/grid.js';
import { formatRange } from '../../document/range.js';
import { paragraph, type Cell, type CellValue, type Evidence, type Table } from '../../document/tree.js';
import { cellText, isRich } from '../../document/walk.js';
import { LIMITS } from '../../limits.js';
import { lowerBound } from '../shared/sorted.js';
import { inlinesOf, rangeOf, type Row, type SheetCell } from './model.js';
import { couldBeHeader, isBold, labelsValuesOf } from './shape.js';

const CONFIDENCE = { labelsValues: 95, bold: 90, labels: 75, none: 50 };

export interface Frame {
  header: Row[];
  /** The sheet's columns that the table shows, from left to right. */
  columns: number[];
  withValues: boolean;
}

/** `body` goes under the frame's header. `repeated` says that the header stands further up the sheet. */
export function tableOf({ header, columns, withValues }: Frame, body: Row[], repeated = false): Table {
  const rows = header.concat(body);
  const spelled = rows.reduce((sum, { cells }) => sum + cells.length, 0);
  if (rows.length * columns.length - spelled > LIMITS.impliedCells) {
    throw limitError('impliedCells', "The empty area between a sheet's cells", 'Read it in parts, with `range`.');
  }
  const places: number[] = [];
  columns.forEach((column, x) => (places[column] = x));
  const grid = spread<Cell>(
    rows,
    places,
    columns.map(() => ''),
    contentOf,
  );
  applySpans(grid, rows, columns);
  const range = formatRange(rangeOf(repeated ? body : rows));
  return {
    type: 'table',
    rows: grid,
    header_rows: header.length,
    values: withValues
      ? spread<CellValue>(
          rows,
          places,
          columns.map(() => null),
          valueOf,
        )
      : undefined,
    row_numbers: rows.map(({ index }) => index + 1),
    provenance: { range },
    evidence: evidenceOf(header, body[0], `${spelled} filled cells in ${columns.length} columns at ${range}`),
  };
}

const contentOf = (cell: SheetCell): Cell =>
  cell.inlines || cell.font.strike ? { blocks: [paragraph(inlinesOf(cell))] } : cell.text;

const valueOf = (cell: SheetCell) => cell.value;

/** For each row a copy of `blank`, with something from each cell at its column's place. */
function spread<T>(rows: Row[], places: number[], blank: T[], pick: (cell: SheetCell) => T): T[][] {
  return rows.map(({ cells }) => {
    const row = blank.slice();
    for (const cell of cells) row[places[cell.column]!] = pick(cell);
    return row;
  });
}

function applySpans(grid: Cell[][], rows: Row[], columns: number[]): void {
  rows.forEach(({ index, cells }, y) => {
    for (const { column, across, down } of cells) {
      if (across === 1 && down === 1) continue;
      const [x, right] = [lowerBound(columns, column, Number), lowerBound(columns, column + across, Number)];
      const bottom = lowerBound(rows, index + down, (row) => row.index);
      merge(grid, y, x, Math.max(bottom, y + 1), right);
    }
  });
}

/** Spreads a cell up to, but not over, row `bottom` and column `right`, unless that would hide another text. */
function merge(grid: Cell[][], y: number, x: number, bottom: number, right: number): void {
  const anchor = grid[y]![x]!;
  const [colspan, rowspan] = [right - x, bottom - y];
  if (anchor === null || colspan * rowspan === 1) return;
  const own = cellText(anchor);
  for (let at = y; at < bottom; at++) {
    const row = grid[at]!;
    for (let place = x; place < right; place++) if (row[place] !== '' && cellText(row[place]) !== own) return;
  }
  for (let at = y; at < bottom; at++) grid[at]!.fill(null, x, right);
  grid[y]![x] = spanning(isRich(anchor) ? anchor.blocks : anchor, colspan, rowspan);
}

function evidenceOf(header: Row[], data: Row | undefined, extent: string): Evidence {
  const last = header.at(-1)!;
  const name = header.length > 1 ? `rows ${header[0]!.index + 1}-${last.index + 1} are` : `row ${last.index + 1} is`;
  const say = (why: string, confidence: number) => ({ reason: `${extent}; ${name} the header, ${why}`, confidence });
  if (last.cells.length === 0) return { reason: `${extent}; the header is blank, since no labels stand above them` };
  if (couldBeHeader(last) && data && labelsValuesOf(last, data)) {
    return say(`with labels above the numbers of row ${data.index + 1}`, CONFIDENCE.labelsValues);
  }
  if (isBold(last)) return say('set in bold', CONFIDENCE.bold);
  if (couldBeHeader(last)) return say('coming first and holding only labels', CONFIDENCE.labels);
  return say('only because it comes first: it holds numbers and may be data', CONFIDENCE.none);
}
