/** Divides rows from left to right. An empty column parts two tables only if they do not share their rows. */
import { lowerBound } from '../shared/sorted.js';
import { type Row } from './model.js';
import { isLone, kindOf, sameText } from './shape.js';

/** Empty columns beyond which a cell or two no longer remark on the row beside them. */
const FAR_COLUMNS = 3;
const MAX_STRAY_CELLS = 2;
/** The share of its rows that a table fills. Columns that are emptier are optional fields of their neighbour. */
const MIN_FILLED = 0.6;

/** Neighbouring columns with an empty one on each side. */
interface Strip {
  left: number;
  right: number;
  rows: Row[];
  /** The rows that have several cells in it. */
  wide: Row[];
}

/** The rows of each thing that stands side by side. Strips that both reach `openRow` go on below and stay together. */
export function sidesOf(rows: Row[], openRow?: number): Row[][] {
  const strips = stripsOf(rows);
  if (strips.length === 1) return [rows];
  divide(rows, strips).forEach((part, i) => {
    Object.assign(strips[i]!, { rows: part, wide: part.filter((row) => !isLone(row)) });
  });
  const sides: { left: number; main: Strip }[] = [];
  strips.forEach((strip, i) => {
    const side = sides.at(-1);
    const gap = i && strip.left - strips[i - 1]!.right - 1;
    const bothOpen = side && bottom(side.main.rows) === openRow && bottom(strip.rows) === openRow;
    if (!side || (!bothOpen && standsApart(side.main, strip, gap))) sides.push({ left: strip.left, main: strip });
    else if (strip.wide.length > side.main.wide.length) side.main = strip;
  });
  return sides.length === 1 ? [rows] : divide(rows, sides);
}

function stripsOf(rows: Row[]): Strip[] {
  const rights: number[] = [];
  const lefts: number[] = [];
  for (const { cells } of rows) {
    for (const { column, across } of cells) {
      const known = rights[column];
      if (known === undefined) lefts.push(column);
      if (known === undefined || known < column + across - 1) rights[column] = column + across - 1;
    }
  }
  const strips: Strip[] = [];
  for (const left of lefts.sort((a, b) => a - b)) {
    const last = strips.at(-1);
    if (last && left <= last.right + 1) last.right = Math.max(last.right, rights[left]!);
    else strips.push({ left, right: rights[left]!, rows: [], wide: [] });
  }
  return strips;
}

function divide(rows: Row[], starts: { left: number }[]): Row[][] {
  const parts = starts.map((): Row[] => []);
  for (const { index, cells } of rows) {
    for (const cell of cells) {
      const part = parts[lowerBound(starts, cell.column + 1, ({ left }) => left) - 1]!;
      if (part.at(-1)?.index === index) part.at(-1)!.cells.push(cell);
      else part.push({ index, cells: [cell] });
    }
  }
  return parts;
}

const top = (rows: Row[]) => rows[0]!.index;
const bottom = (rows: Row[]) => rows.at(-1)!.index;

function standsApart(a: Strip, b: Strip, gap: number): boolean {
  if (bottom(a.rows) < top(b.rows) || bottom(b.rows) < top(a.rows)) return true;
  if (gap >= FAR_COLUMNS && b.rows.length <= MAX_STRAY_CELLS && a.rows.length > b.rows.length * 2) return true;
  if (a.wide.length < 2 || b.wide.length < 2) return false;
  const smaller = a.rows.length < b.rows.length ? a.rows : b.rows;
  const offset = Math.max(Math.abs(top(a.wide) - top(b.wide)), Math.abs(bottom(a.wide) - bottom(b.wide)));
  if (offset > 1 && smaller.length >= (bottom(smaller) - top(smaller) + 1) * MIN_FILLED) return true;
  return hasLabels(b) && (sameText(a.wide[0]!, b.wide[0]!) || (hasLabels(a) && endsInValue(a) && endsInValue(b)));
}

const hasLabels = ({ wide }: Strip) => kindOf(wide.at(-1)!.cells[0]!) === 'text';
const endsInValue = ({ wide }: Strip) => kindOf(wide.at(-1)!.cells.at(-1)!) !== 'text';
