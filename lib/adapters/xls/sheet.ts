/** One sheet's records: where its cells are, and its merges, links, notes and text boxes. */
import { formatRange, type Range } from '../../document/range.js';
import type { ReadContext } from '../adapter.js';
import { damaged } from '../shared/errors.js';
import { reportZeros } from '../shared/report.js';
import type { CellMaker } from '../sheet/cells.js';
import type { Hyperlink, Sheet } from '../sheet/model.js';
import { noteHiddenCells } from '../sheet/workbook.js';
import { CELL_TYPES, CellReader } from './cells.js';
import type { Globals } from './globals.js';
import { readLinkUrl } from './links.js';
import { Objects, warnOfChart } from './objects.js';
import { Records, TYPE, type Fields } from './records.js';

const CHART_SHEET = 0x20;
const HIDDEN = { rowAt: 12, rowFlag: 0x20, columnAt: 8, columnFlag: 0x01 };

function begin({ stream }: Globals, offset: number): Records {
  const records = new Records(stream, offset);
  if (records.next() !== TYPE.begin) throw damaged('The sheet does not start where the workbook says.');
  return records;
}

export function readDimensions(globals: Globals, offset: number): string | undefined {
  const records = begin(globals, offset);
  while (records.next() !== TYPE.dimensions) if (records.type === TYPE.end) return undefined;
  const fields = records.fields();
  const rowBytes = globals.unicode ? 4 : 2;
  const [top, bottom, left, right] = [
    fields.uint(rowBytes),
    fields.uint(rowBytes) - 1,
    fields.uint(2),
    fields.uint(2) - 1,
  ];
  return bottom < top || right < left ? undefined : formatRange({ top, left, bottom, right });
}

/** A chart is a stream of its own inside the sheet's, and has cell records for its data. */
function skipChart(records: Records): void {
  for (let depth = 1; depth > 0;) {
    const type = records.next();
    if (type === TYPE.begin) depth++;
    else if (type === TYPE.end) depth--;
  }
}

const rangeOf = (fields: Fields): Range => ({
  top: fields.uint(2),
  bottom: fields.uint(2),
  left: fields.uint(2),
  right: fields.uint(2),
});

export class SheetReader {
  readonly #merges: Range[] = [];
  readonly #links: Hyperlink[] = [];
  readonly #objects: Objects;
  /** The offsets of each row's cell records, which a file may store in any order. */
  readonly #offsets: (number[] | undefined)[] = [];

  constructor(
    private readonly name: string,
    private readonly globals: Globals,
    private readonly context: ReadContext,
  ) {
    this.#objects = new Objects(globals, context);
  }

  read(offset: number, maker: CellMaker): Sheet {
    const records = begin(this.globals, offset);
    if (records.data.readUInt16LE(2) === CHART_SHEET) {
      warnOfChart(this.context);
      return { batches: [] };
    }
    while (records.next() !== TYPE.end) {
      if (CELL_TYPES.has(records.type)) {
        (this.#offsets[records.bytes.readUInt16LE(records.start)] ??= []).push(records.offset);
      } else this.#other(records);
    }
    return {
      batches: [new CellReader(this.globals, maker).rows(this.#offsets)],
      merges: this.#merges,
      links: this.#links,
      comments: this.#objects.comments,
      figures: this.#objects.figures(),
    };
  }

  #other(records: Records): void {
    const { data } = records;
    switch (records.type) {
      case TYPE.none:
        return reportZeros(`Sheet ${JSON.stringify(this.name)}`, this.context);
      case TYPE.row:
        if (data[HIDDEN.rowAt]! & HIDDEN.rowFlag) noteHiddenCells(this.context);
        return;
      case TYPE.column:
        if (data[HIDDEN.columnAt]! & HIDDEN.columnFlag) noteHiddenCells(this.context);
        return;
      case TYPE.merges:
        return this.#addMerges(records.fields());
      case TYPE.link:
        return this.#addLink(records.fields());
      case TYPE.begin:
        skipChart(records);
        return this.#objects.read(records);
      case TYPE.drawing:
      case TYPE.object:
      case TYPE.objectText:
      case TYPE.note:
        return this.#objects.read(records);
    }
  }

  #addMerges(fields: Fields): void {
    for (let left = fields.uint(2); left > 0 && !fields.done; left--) this.#merges.push(rangeOf(fields));
  }

  #addLink(fields: Fields): void {
    const range = rangeOf(fields);
    const url = readLinkUrl(fields);
    if (url) this.#links.push({ range, url });
  }
}
