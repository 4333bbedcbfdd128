/** Spreadsheet addresses in A1 form. */

/** A rectangle of cells. Its edges are 0-based and included; an open edge is `Infinity`. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

const LETTERS = 26;
const CODE_OF_A = 65;
const ADDRESS = /^(?:\$?([A-Z]{1,7}))?(?:\$?([1-9]\d{0,9}))?$/;

/** The letters of a 0-based column: 0 is `A` and 26 is `AA`. */
export function columnName(column: number): string {
  const last = String.fromCharCode(CODE_OF_A + (column % LETTERS));
  return column < LETTERS ? last : columnName(Math.floor(column / LETTERS) - 1) + last;
}

/** The 0-based column of the capital letters that start an address, or -1 if there are none. */
export function columnIndex(address: string): number {
  let column = 0;
  for (let i = 0; i < address.length; i++) {
    const letter = address.charCodeAt(i) - CODE_OF_A;
    if (letter < 0 || letter >= LETTERS) break;
    column = column * LETTERS + letter + 1;
  }
  return column - 1;
}

export const cellName = (row: number, column: number) => columnName(column) + (row + 1);

/** A closed range as `A1:D50`, or as `A1` if it is one cell. */
export function formatRange({ top, left, bottom, right }: Range): string {
  const first = cellName(top, left);
  return top === bottom && left === right ? first : `${first}:${cellName(bottom, right)}`;
}

/** Reads `A1:D50`, `A:C`, `5:20`, `A2:C` or one cell, in any letter case and corner order. Undefined if it is none. */
export function parseRange(text: string): Range | undefined {
  const corners = text.toUpperCase().split(':').map(parseCorner);
  const [from, to] = [corners[0], corners.at(-1)];
  if (corners.length > 2 || !from || !to) return undefined;
  if (corners.length === 1 && (from.row === undefined || from.column === undefined)) return undefined;
  const [top, bottom] = ordered(from.row, to.row);
  const [left, right] = ordered(from.column, to.column);
  return { top, left, bottom, right };
}

function parseCorner(text: string): { row?: number; column?: number } | undefined {
  const [, letters, digits] = ADDRESS.exec(text.trim()) ?? [];
  if (!letters && !digits) return undefined;
  return { row: digits ? Number(digits) - 1 : undefined, column: letters ? columnIndex(letters) : undefined };
}

const ordered = (from = 0, to = Infinity): [number, number] => (from <= to ? [from, to] : [to, from]);

export const contains = (range: Range, row: number, column: number) =>
  row >= range.top && row <= range.bottom && column >= range.left && column <= range.right;
