/** What a row looks like: a lone label, a header, or data. */
import { cellAt, type Row, type SheetCell } from './model.js';

/** A period is a year, date or time, which may be data or may head a column. */
type Kind = 'text' | 'period' | 'figure';

const YEAR = /^(?:19|20)\d\d$/;
const DATE_OR_TIME = /^\d{1,4}([-/.])\d\d?\1\d|^\d\d?:\d\d|^\d\d?[-/ ]\p{L}{3}|^\p{L}{3,9}[-/ ]\d/u;
const FIGURE = /^[^\p{L}\d]*\d[^\p{L}]*$/u;

export function kindOf({ text, value }: SheetCell): Kind {
  const shown = text.trim();
  if (value === null && !FIGURE.test(shown)) return 'text';
  return YEAR.test(shown) || DATE_OR_TIME.test(shown) ? 'period' : 'figure';
}

export const isLone = (row: Row) => row.cells.length === 1;

export const isBold = (row: Row) => row.cells.every((cell) => cell.font.bold);

/** Whether a row holds only labels, or labels and then a series of periods. */
export function couldBeHeader({ cells }: Row): boolean {
  const kinds = cells.map(kindOf);
  if (kinds.includes('figure')) return false;
  const periods = kinds.filter((kind) => kind === 'period').length;
  return periods === 0 || (periods > 1 && kinds.at(-1) === 'period');
}

/** Whether `header` has a label in a column in which `data` has a value. */
export function labelsValuesOf(header: Row, data: Row): boolean {
  return header.cells.some((cell) => {
    const other = cellAt(data, cell.column);
    const kind = other ? kindOf(other) : 'text';
    return kind !== 'text' && kind !== kindOf(cell);
  });
}

export const sameText = (a: Row, b: Row) =>
  a.cells.length === b.cells.length && a.cells.every((cell, i) => cell.text === b.cells[i]!.text);
