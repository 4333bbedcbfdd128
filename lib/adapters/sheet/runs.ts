/** A sheet as runs of blocks. Memory follows the window of rows, not the sheet. */
import { inputError } from '../../document/diagnostics.js';
import { contains, formatRange, parseRange, type Range } from '../../document/range.js';
import type { Block } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import { Composer } from './composer.js';
import { Figures } from './figures.js';
import { LeadIn } from './lead-in.js';
import { reachOf, type Row, type Sheet } from './model.js';
import { Overlay } from './overlay.js';
import { isLone } from './shape.js';

/** The size of a window: its characters, and a few more for each cell. Smaller sheets are laid out whole. */
const WINDOW_WEIGHT = 150_000;
const CELL_WEIGHT = 3;
const MIN_WINDOW_ROWS = 16;
/** How far a window may grow while it looks for a row at which it can end cleanly. */
const MAX_STRETCH = 2;

const WHOLE_SHEET: Range = { top: 0, left: 0, bottom: Infinity, right: Infinity };

export interface Naming {
  /** Names the sheet in messages. */
  subject: string;
  /** Starts the labels of its footnotes. */
  prefix: string;
}

export async function* runsOf(
  sheet: Sheet,
  { subject, prefix }: Naming,
  context: ReadContext,
): AsyncGenerator<Block[]> {
  const { options } = context;
  const range = (options.range && parseRange(options.range)) || WHOLE_SHEET;
  const overlay = new Overlay(sheet, prefix);
  const leadIn = range.top > 0 ? new LeadIn(range, sheet.records !== undefined) : undefined;
  const composer = new Composer(sheet, range, leadIn);
  const figures = new Figures(sheet.figures ?? [], range, context);
  const crop = new Crop(range);
  let window = new Window();
  reading: for await (const batch of sheet.batches) {
    for (const whole of batch) {
      if (whole.index > range.bottom && window.rows.length > 0) break reading;
      overlay.merge(whole);
      leadIn?.add(whole);
      const row = crop.apply(whole);
      if (!row) continue;
      if (window.isFull) {
        yield figures.among(composer.compose(window.rows, true));
        window = new Window();
      }
      overlay.annotate(row);
      window.add(row);
    }
  }
  const blocks = figures
    .among(composer.compose(window.rows, false))
    .concat(figures.above(Infinity), overlay.notes(range));
  if (blocks.length === 0 && options.range) throw emptyRange(subject, options.range, crop.used);
  yield blocks;
}

const emptyRange = (subject: string, range: string, used: Range | undefined) =>
  inputError(
    'empty_range',
    `${subject} holds nothing in the range ${range}.`,
    used ? `Its used range is ${formatRange(used)}.` : 'It is empty.',
  );

class Window {
  readonly rows: Row[] = [];
  #weight = 0;
  #reach = -1;

  add(row: Row): void {
    this.rows.push(row);
    for (const { text } of row.cells) this.#weight += text.length + CELL_WEIGHT;
    this.#reach = Math.max(this.#reach, reachOf(row));
  }

  /** It would rather not end inside a merged cell, or at a label that belongs to the rows below. */
  get isFull(): boolean {
    if (this.#weight < WINDOW_WEIGHT || this.rows.length < MIN_WINDOW_ROWS) return false;
    const last = this.rows.at(-1)!;
    return (this.#reach === last.index && !isLone(last)) || this.#weight > WINDOW_WEIGHT * MAX_STRETCH;
  }
}

class Crop {
  /** The rectangle of all cells that it has seen. */
  used?: Range;

  constructor(readonly range: Range) {}

  apply(row: Row): Row | undefined {
    if (this.range === WHOLE_SHEET) return row;
    const { index, cells } = row;
    const used = (this.used ??= { top: index, left: Infinity, bottom: 0, right: 0 });
    used.bottom = index;
    used.left = Math.min(used.left, cells[0]!.column);
    used.right = Math.max(used.right, cells.at(-1)!.column);
    const inside = cells.filter(({ column }) => contains(this.range, index, column));
    return inside.length > 0 ? { index, cells: inside } : undefined;
  }
}
