/** What every spreadsheet format is read into: rows of displayed cells, and what lies on top of them. */
import type { Range } from '../../document/range.js';
import { lines, type Block, type CellValue, type Inline } from '../../document/tree.js';
import { lowerBound } from '../shared/sorted.js';

export interface Font {
  bold: boolean;
  strike: boolean;
  /** In points; 0 if it is not known. */
  size: number;
}

export const PLAIN_FONT: Font = { bold: false, strike: false, size: 0 };

export interface SheetCell {
  /** 0-based. */
  column: number;
  /** As displayed, and never blank. */
  text: string;
  value: CellValue;
  font: Font;
  /** The columns and rows that it covers. */
  across: number;
  down: number;
  /** Set where the text has a link, a comment, or marks that change its meaning. */
  inlines: Inline[] | undefined;
}

export interface Row {
  /** 0-based. */
  index: number;
  /** At least one, from left to right. */
  cells: SheetCell[];
}

export interface Hyperlink {
  range: Range;
  url: string;
}

export interface Remark {
  author?: string;
  text: string;
}

export interface Comment extends Remark {
  row: number;
  column: number;
  replies?: Remark[];
}

/** A text box, picture or chart, with the cell under its top left corner. */
export interface Figure {
  row: number;
  column: number;
  blocks: Block[];
}

export interface Sheet {
  /** The rows from top to bottom, in batches. They are read only as far as the output is wanted. */
  batches: AsyncIterable<Iterable<Row>> | Iterable<Row>[];
  merges?: Range[];
  links?: Hyperlink[];
  /** A reader may add to these two lists until its last row. */
  comments?: Comment[];
  figures?: Figure[];
  /** Set for delimited text, whose rows are records of at most `width` fields and whose cells have no values. */
  records?: { width: number };
}

export const makeCell = (column: number, text: string, value: CellValue = null, font = PLAIN_FONT): SheetCell => ({
  column,
  text,
  value,
  font,
  across: 1,
  down: 1,
  inlines: undefined,
});

export const inlinesOf = ({ inlines, text, font }: SheetCell): Inline[] =>
  inlines ?? lines(text, font.strike ? { strike: true } : undefined);

export function addLink(cell: SheetCell, url: string): void {
  if (cell.inlines?.[0]?.type !== 'link') cell.inlines = [{ type: 'link', url, inlines: inlinesOf(cell) }];
}

export const isBlank = (text: string) => text.trim() === '';

export function cellAt({ cells }: Row, column: number): SheetCell | undefined {
  const cell = cells[lowerBound(cells, column, (candidate) => candidate.column)];
  return cell?.column === column ? cell : undefined;
}

/** The last row that a row's cells cover. */
export function reachOf({ index, cells }: Row): number {
  let down = 1;
  for (const cell of cells) if (cell.down > down) down = cell.down;
  return index + down - 1;
}

/** The rectangle that holds some rows' cells. */
export function rangeOf(rows: readonly Row[]): Range {
  let [left, right] = [Infinity, 0];
  for (const { cells } of rows) {
    const last = cells.at(-1)!;
    left = Math.min(left, cells[0]!.column);
    right = Math.max(right, last.column + last.across - 1);
  }
  return { top: rows[0]!.index, left, bottom: reachOf(rows.at(-1)!), right };
}
