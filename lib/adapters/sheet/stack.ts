/** Divides rows from top to bottom. An empty row ends a table only if what follows is not more of the same. */
import { reachOf, type Row } from './model.js';
import { couldBeHeader, isBold, isLone, kindOf, labelsValuesOf, sameText } from './shape.js';

/** Lone labels that may stand between an empty row and the next row of a table. */
const MAX_SECTION_LABELS = 3;

/** Rows that belong together, and the columns that they use. */
export class Stack {
  rows: Row[] = [];
  readonly #used: boolean[] = [];
  readonly #columns: number[] = [];
  /** The first and last rows with several cells. */
  #head?: Row;
  #tail?: Row;
  #reach = -1;

  static of(rows: readonly Row[]): Stack {
    const stack = new Stack();
    for (const row of rows) stack.add(row);
    return stack;
  }

  /** From left to right. */
  get columns(): number[] {
    return this.#columns.toSorted((a, b) => a - b);
  }

  add(row: Row): void {
    this.rows.push(row);
    for (const { column } of row.cells) this.use(column);
    this.#reach = Math.max(this.#reach, reachOf(row));
    if (isLone(row)) return;
    this.#head ??= row;
    this.#tail = row;
  }

  use(column: number): void {
    if (this.#used[column] === true) return;
    this.#used[column] = true;
    this.#columns.push(column);
  }

  /** Whether the row at `at` goes on from this stack. */
  takes(rows: readonly Row[], at: number): boolean {
    const row = rows[at]!;
    const gap = row.index - this.#reach - 1;
    if (gap <= 0) return true;
    const next = rows.slice(at, at + MAX_SECTION_LABELS + 1).find((candidate) => !isLone(candidate));
    const fits = this.#strays(row) === 0;
    const isValue = kindOf(row.cells[0]!) !== 'text';
    if (!this.#tail) return !next && fits && !isBold(row) && (gap === 1 || isValue);
    if (!next) return fits && gap === 1 && isValue;
    if (!couldBeHeader(next)) {
      return gap === 1 ? this.#strays(next) <= 1 : this.#strays(next) === 0 && this.#isFull(next);
    }
    const lacksOwnHeader = this.#head === this.#tail || (isBold(this.#head!) && !isBold(next));
    return next === row && fits && (gap === 1 || lacksOwnHeader) && !this.#isNewHeader(next, rows[at + 1]);
  }

  #strays(row: Row): number {
    return row.cells.filter(({ column }) => !this.#used[column]).length;
  }

  #isFull(row: Row): boolean {
    return row.cells.length * 2 > this.#tail!.cells.length;
  }

  #isNewHeader(row: Row, below: Row | undefined): boolean {
    const tail = this.#tail!;
    if (labelsValuesOf(row, tail) || (below && labelsValuesOf(row, below))) return true;
    return sameText(row, this.#head!) || (isBold(row) && !isBold(tail));
  }
}

/** `first` is a stack from earlier rows, which takes as many of these as go on from it. */
export function stacksOf(rows: readonly Row[], first?: Stack): Stack[] {
  const stacks = first ? [first] : [];
  rows.forEach((row, at) => {
    if (!stacks.at(-1)?.takes(rows, at)) stacks.push(new Stack());
    stacks.at(-1)!.add(row);
  });
  return stacks;
}
