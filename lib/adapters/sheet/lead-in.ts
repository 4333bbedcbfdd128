/** The rows above a range, of which only the header of the table that the range cuts into is wanted. */
import type { Range } from '../../document/range.js';
import { rangeOf, type Row } from './model.js';
import { countHeaderRows, regionsOf } from './regions.js';
import { couldBeHeader, isBold } from './shape.js';
import { stacksOf, type Stack } from './stack.js';

/** Rows from the top of a stack that are enough to tell its header from its titles. */
const HEAD_ROWS = 64;
/** Rows from the top of the range that are enough to tell whether they start a table of their own. */
const OPENING_ROWS = 8;
const BATCH_ROWS = 1000;

export class LeadIn {
  /** The last stack that starts above the range, cut down to its head. */
  #stack?: Stack;
  #pending: Row[] = [];
  /** The rows seen from the top of the range on. */
  #opening = 0;
  /** The last row that is known to go on from the stack. */
  #reach = -1;

  constructor(
    private readonly range: Range,
    private readonly records: boolean,
  ) {}

  /** Takes the sheet's rows in order, before they are cropped. */
  add(row: Row): void {
    if (row.index >= this.range.top && this.#opening++ >= OPENING_ROWS) return;
    if (this.#pending.push(row) >= BATCH_ROWS && this.#opening === 0) this.#settle();
  }

  /** The header that `body` stands under in the sheet, within the range's columns. It is blank if it would be data. */
  headerOver(body: Row[]): Row[] | undefined {
    this.#settle();
    const table = body[0]!.index <= this.#reach ? this.#tableAround(rangeOf(body)) : undefined;
    if (!table) return undefined;
    const { top, left, right } = this.range;
    const header = table.slice(0, countHeaderRows(table)).filter(({ index }) => index < top);
    const last = header.at(-1)!;
    if (!couldBeHeader(last) && !isBold(last)) return [{ index: last.index, cells: [] }];
    return header.map(({ index, cells }) => ({
      index,
      cells: cells.filter(({ column }) => column >= left && column <= right),
    }));
  }

  #settle(): void {
    if (this.#pending.length === 0) return;
    const stack = stacksOf(this.#pending, this.#stack).findLast(({ rows }) => rows[0]!.index < this.range.top);
    this.#pending = [];
    this.#stack = stack;
    this.#reach = stack?.rows.at(-1)!.index ?? -1;
    stack?.rows.splice(HEAD_ROWS);
  }

  #tableAround(body: Range): Row[] | undefined {
    const head = this.#stack!;
    const openRow = head.rows.at(-1)!.index;
    return regionsOf([head], { records: this.records, openRow }).find(({ kind, rows }) => {
      const { top, bottom, left, right } = rangeOf(rows);
      const spansTop = top < this.range.top && bottom >= Math.min(body.top, openRow);
      return kind === 'table' && spansTop && left <= body.right && right >= body.left;
    })?.rows;
  }
}
