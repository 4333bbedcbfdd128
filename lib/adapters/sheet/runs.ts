/** A sheet as runs of blocks. Memory follows the window of rows, not the sheet. */
import { inputError } from '../../document/diagnostics.js';
import { cellName, contains, formatRange, parseRange, type Range } from '../../document/range.js';
import type { Block } from '../../document/tree.js';
import { Composer, type Placed } from './composer.js';
import { reachOf, type Figure, type Row, type Sheet } from './model.js';
import { Overlay } from './overlay.js';
import { isLone } from './shape.js';

/** The size of a window: its characters, and a few more for each cell. Smaller sheets are laid out whole. */
const WINDOW_WEIGHT = 150_000;
const CELL_WEIGHT = 3;
const MIN_WINDOW_ROWS = 16;
/** How far a window may grow while it looks for a row at which it can end cleanly. */
const MAX_STRETCH = 2;

const WHOLE_SHEET: Range = { top: 0, left: 0, bottom: Infinity, right: Infinity };

export interface RunOptions {
  /** Names the sheet in messages. */
  subject: string;
  /** Starts the labels of its footnotes. */
  prefix: string;
  range?: string;
}

export async function* runsOf(sheet: Sheet, options: RunOptions): AsyncGenerator<Block[]> {
  const range = (options.range && parseRange(options.range)) || WHOLE_SHEET;
  const overlay = new Overlay(sheet, options.prefix);
  const composer = new Composer(sheet, range);
  const figures = new Figures(sheet.figures ?? [], range);
  const crop = new Crop(range);
  let window = new Window();
  reading: for await (const batch of sheet.batches) {
    for (const whole of batch) {
      if (whole.index > range.bottom && window.rows.length > 0) break reading;
      const row = crop.apply(whole);
      if (!row) continue;
      if (window.isFull) {
        yield figures.among(composer.compose(window.rows, true));
        window = new Window();
      }
      overlay.apply(row);
      window.add(row);
    }
  }
  const blocks = figures
    .among(composer.compose(window.rows, false))
    .concat(figures.above(Infinity), overlay.notes(range));
  if (blocks.length === 0 && options.range) throw emptyRange(options, crop.used);
  yield blocks;
}

const emptyRange = ({ subject, range }: RunOptions, used: Range | undefined) =>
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

/** Hands out each figure once, before the first block that starts below its row. */
class Figures {
  readonly #source: Figure[];
  readonly #range: Range;
  /** From the bottom up. */
  #waiting: Figure[] = [];

  constructor(source: Figure[], range: Range) {
    this.#source = source;
    this.#range = range;
  }

  among(placed: Placed[]): Block[] {
    const fresh = this.#source.splice(0).filter(({ row, column }) => contains(this.#range, row, column));
    this.#waiting = fresh
      .reverse()
      .concat(this.#waiting)
      .sort((a, b) => b.row - a.row || b.column - a.column);
    return placed.flatMap(({ row, block }, i) => {
      const followsTitle = block.type === 'table' && block.caption !== undefined && i > 0;
      return followsTitle ? [block] : [...this.above(row), block];
    });
  }

  above(row: number): Block[] {
    const due = this.#waiting.splice(this.#waiting.findLastIndex((figure) => figure.row >= row) + 1).reverse();
    return due.flatMap((figure) =>
      figure.blocks.map((block) => ({ ...block, provenance: { range: cellName(figure.row, figure.column) } })),
    );
  }
}
