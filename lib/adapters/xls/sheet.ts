/** One sheet's records: where its cells are, and its merges, links, notes and text boxes. */
import { formatRange, type Range } from '../../document/range.js';
import { paragraph } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import type { CellMaker } from '../sheet/cells.js';
import { isBlank, type Sheet } from '../sheet/model.js';
import { damaged, noteHiddenCells } from '../sheet/workbook.js';
import { CELL_TYPES, CellReader } from './cells.js';
import type { Globals } from './globals.js';
import { readLinkUrl } from './links.js';
import { Records, TYPE, type Fields } from './records.js';

const CHART_SHEET = 0x20;
const OBJECT = { chart: 5, picture: 8, note: 25 };
const HIDDEN = { rowAt: 12, rowFlag: 0x20, columnAt: 8, columnFlag: 0x01 };
/** The header of the drawing record that ties a shape to its cells. Its flags, column and row follow. */
const ANCHOR = { header: Buffer.from([0x00, 0x00, 0x10, 0xf0, 0x12, 0, 0, 0]), columnAt: 10, rowAt: 14, size: 26 };
const TEXT_LENGTH_AT = 10;
/** The row of a record that holds more of the previous note's text. */
const NOTE_CONTINUES = 0xffff;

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

const rangeOf = (fields: Fields): Range => ({
  top: fields.uint(2),
  bottom: fields.uint(2),
  left: fields.uint(2),
  right: fields.uint(2),
});

export class SheetReader {
  readonly #found: Required<Omit<Sheet, 'batches' | 'records'>> = { merges: [], links: [], comments: [], figures: [] };
  /** The offsets of each row's cell records, which a file may store in any order. */
  readonly #offsets: (number[] | undefined)[] = [];
  readonly #noteTexts = new Map<number, string>();
  #object = { kind: 0, id: 0 };
  #anchor = { row: 0, column: 0 };

  constructor(
    private readonly globals: Globals,
    private readonly context: ReadContext,
  ) {}

  read(offset: number, maker: CellMaker): Sheet {
    const records = begin(this.globals, offset);
    if (records.data.readUInt16LE(2) === CHART_SHEET) {
      this.#warnOfGraphics();
      return { batches: [] };
    }
    // A chart is a stream of its own inside the sheet's, and has cell records for its data.
    for (let depth = 0; depth >= 0;) {
      const type = records.next();
      if (type === TYPE.begin) depth++;
      else if (type === TYPE.end) depth--;
      else if (depth > 0) continue;
      else if (CELL_TYPES.has(type))
        (this.#offsets[records.bytes.readUInt16LE(records.start)] ??= []).push(records.offset);
      else this.#other(records);
    }
    return { batches: [new CellReader(this.globals, maker).rows(this.#offsets)], ...this.#found };
  }

  #other(records: Records): void {
    const { data } = records;
    switch (records.type) {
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
      case TYPE.drawing:
      case TYPE.continue:
        return this.#findAnchor(data);
      case TYPE.object:
        this.#object = { kind: data.readUInt16LE(4), id: data.readUInt16LE(6) };
        if ([OBJECT.chart, OBJECT.picture].includes(this.#object.kind)) this.#warnOfGraphics();
        return;
      case TYPE.objectText:
        return this.#addText(records);
      case TYPE.note:
        return this.#addNote(records.fields());
    }
  }

  #addMerges(fields: Fields): void {
    for (let left = fields.uint(2); left > 0 && !fields.done; left--) this.#found.merges.push(rangeOf(fields));
  }

  #addLink(fields: Fields): void {
    const range = rangeOf(fields);
    const url = readLinkUrl(fields);
    if (url) this.#found.links.push({ range, url });
  }

  #findAnchor(data: Buffer): void {
    const at = data.lastIndexOf(ANCHOR.header);
    if (at < 0 || at + ANCHOR.size > data.length) return;
    this.#anchor = { row: data.readUInt16LE(at + ANCHOR.rowAt), column: data.readUInt16LE(at + ANCHOR.columnAt) };
  }

  /** The text of the object before it, which is a note or a shape. Its characters start in the next record. */
  #addText(records: Records): void {
    const length = records.data.readUInt16LE(TEXT_LENGTH_AT);
    if (length === 0) return;
    const header = records.data.length;
    const fields = records.fields();
    fields.take(header);
    const text = fields.characters(length, fields.uint(1));
    if (this.#object.kind === OBJECT.note) this.#noteTexts.set(this.#object.id, text);
    else if (!isBlank(text))
      this.#found.figures.push({ ...this.#anchor, blocks: text.split(/[\r\n]+/).map((line) => paragraph(line)) });
    this.#findAnchor(records.data);
  }

  #addNote(fields: Fields): void {
    const { comments } = this.#found;
    const [row, column] = [fields.uint(2), fields.uint(2)];
    if (this.globals.unicode) {
      fields.take(2);
      const text = this.#noteTexts.get(fields.uint(2)) ?? '';
      comments.push({ row, column, text, author: this.globals.string(fields, 2) });
    } else if (row === NOTE_CONTINUES && comments.length > 0) comments.at(-1)!.text += this.globals.string(fields, 2);
    else comments.push({ row, column, text: this.globals.string(fields, 2) });
  }

  #warnOfGraphics(): void {
    this.context.warn('graphics', 'Pictures and charts are left out of XLS workbooks.', {
      hint: 'Save the workbook as XLSX to keep them.',
    });
  }
}
