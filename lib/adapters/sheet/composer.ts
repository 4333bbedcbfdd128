/** Turns one window of rows after another into blocks, carrying a long table from each to the next. */
import { limitError } from '../../document/diagnostics.js';
import { formatRange, type Range } from '../../document/range.js';
import { heading, paragraph, text, type Block, type Table } from '../../document/tree.js';
import { LIMITS } from '../../limits.js';
import type { LeadIn } from './lead-in.js';
import { inlinesOf, rangeOf, type Row, type Sheet } from './model.js';
import { countHeaderRows, countNotes, regionsOf, type Region } from './regions.js';
import { isLone, kindOf } from './shape.js';
import { Stack, stacksOf } from './stack.js';
import { tableOf, type Frame } from './table.js';

/** The level below the sheet's name. */
const TITLE_LEVEL = 2;
const MAX_TITLE_CHARS = 120;
/** Rows that may lie between a title and its table. */
const MAX_TITLE_DISTANCE = 4;
const TITLE_CONFIDENCE = 80;

/** A block, and the row at which it starts. */
export interface Placed {
  row: number;
  block: Block;
}

export class Composer {
  /** The columns that the records of delimited text fill, within the range that is read. */
  readonly #fields?: Pick<Range, 'left' | 'right'>;
  /** The table that ended the previous window. */
  #open?: { stack: Stack; frame: Frame };
  #positions = 0;

  constructor(
    { records }: Sheet,
    { left, right }: Range,
    private readonly leadIn?: LeadIn,
  ) {
    this.#fields = records && { left, right: Math.min(right, records.width - 1) };
  }

  /** `more` says that the sheet goes on. The table that reaches the last row then comes last, to be continued. */
  compose(rows: Row[], more: boolean): Placed[] {
    const carried = this.#open;
    const stacks = stacksOf(rows, carried?.stack);
    const placed = carried ? this.#resume(stacks.shift()!, carried.frame) : [];
    const endsInTable = stacks.length === 0 && placed.at(-1)?.block.type === 'table';
    if (!endsInTable) this.#open = undefined;
    const openRow = more ? rows.at(-1)!.index : undefined;
    const regions = regionsOf(stacks, { records: this.#fields !== undefined, openRow });
    const open = regions.findLast((region) => region.kind === 'table' && region.rows.at(-1)!.index === openRow);
    if (open) regions.push(...regions.splice(regions.indexOf(open), 1));
    return placed.concat(this.#blocksOf(regions, open));
  }

  /** Of several lines above a table, the first after each empty row may be its title. */
  #blocksOf(regions: Region[], open: Region | undefined): Placed[] {
    let title: Row | undefined;
    return regions.map((region, at) => {
      const row = region.rows[0]!;
      if (region.kind === 'table') {
        const caption = title?.cells[0]!.text;
        title = undefined;
        return { row: row.index, block: { ...this.#start(region, region === open), caption } };
      }
      const table = regions.slice(at + 1, at + MAX_TITLE_DISTANCE + 1).find(({ kind }) => kind === 'table');
      const followsTitle = title && regions[at - 1]!.rows[0]!.index === row.index - 1;
      if (!table || followsTitle || !isTitle(row, table.rows)) return { row: row.index, block: textOf(row) };
      title = row;
      return { row: row.index, block: titleOf(row, table.rows) };
    });
  }

  #start({ rows }: Region, isOpen: boolean): Table {
    const stack = Stack.of(rows);
    const { left = 0, right = -1 } = (isOpen && this.#fields) || {};
    for (let column = left; column <= right; column++) stack.use(column);
    const above = this.leadIn?.headerOver(rows);
    const header = above ?? rows.slice(0, countHeaderRows(rows));
    for (const { cells } of header) for (const { column } of cells) stack.use(column);
    const frame = { header, columns: stack.columns, withValues: !this.#fields };
    stack.rows = [];
    if (isOpen) this.#open = { stack, frame };
    return this.#counted(above ? tableOf(frame, rows, true) : tableOf(frame, rows.slice(header.length)));
  }

  /** Cells in a column that the table did not have make it start again, wider, under the same header. */
  #resume(stack: Stack, frame: Frame): Placed[] {
    const { rows, columns } = stack;
    stack.rows = [];
    const notes = rows.splice(rows.length - countNotes(rows));
    if (rows.length === 0) return [];
    const continued = columns.length === frame.columns.length;
    frame.columns = columns;
    const table = { ...this.#counted(tableOf(frame, rows, true)), continued };
    return [{ row: -1, block: table }, ...notes.map((row) => ({ row: row.index, block: textOf(row) }))];
  }

  #counted(table: Table): Table {
    this.#positions += table.rows.length * table.rows[0]!.length;
    if (this.#positions <= LIMITS.tableCells) return table;
    throw limitError('tableCells', "The sheet's cell count", 'Read it in parts, with `range`.');
  }
}

function textOf(row: Row): Block {
  const inlines = row.cells.flatMap((cell, i) => (i ? [text(' '), ...inlinesOf(cell)] : inlinesOf(cell)));
  return { ...paragraph(inlines), provenance: { range: formatRange(rangeOf([row])) } };
}

function isTitle(row: Row, table: Row[]): boolean {
  const cell = row.cells[0]!;
  const distance = table[0]!.index - row.index;
  const near = distance > 0 && distance <= MAX_TITLE_DISTANCE + cell.down;
  return near && isLone(row) && cell.text.length <= MAX_TITLE_CHARS && kindOf(cell) !== 'figure';
}

/** A heading if its type stands out from the table's, or else a caption. */
function titleOf(row: Row, table: Row[]): Block {
  const cell = row.cells[0]!;
  const body = table[Math.min(1, table.length - 1)]!.cells.at(-1)!.font;
  const { bold, size } = cell.font;
  if (!bold && size <= body.size) return { ...textOf(row), role: 'Caption' };
  const range = formatRange(rangeOf([row]));
  const look = `${size ? `${size} pt` : 'plain'}${bold ? ' bold' : ''}${body.size ? ` against ${body.size} pt cells` : ''}`;
  const reason = `${range} stands alone above the table at row ${table[0]!.index + 1}, in ${look}`;
  const inlines = inlinesOf(cell).map((inline) => (inline.type === 'break' ? text(' ') : inline));
  return { ...heading(TITLE_LEVEL, inlines, reason, TITLE_CONFIDENCE), provenance: { range } };
}
