/** The records of a BIFF stream, as [MS-XLS] describes them. */
import { damaged } from '../shared/errors.js';

// oxfmt-ignore
export const TYPE = {
  none: 0, formula: 0x06, end: 0x0a, note: 0x1c, dateMode: 0x22, password: 0x2f, font: 0x31, continue: 0x3c, codePage: 0x42,
  object: 0x5d, column: 0x7d, sheet: 0x85, packedNumbers: 0xbd, richLabel: 0xd6, style: 0xe0, merges: 0xe5,
  drawingGroup: 0xeb, drawing: 0xec, strings: 0xfc, sharedLabel: 0xfd, objectText: 0x1b6, link: 0x1b8, dimensions: 0x200, number: 0x203,
  label: 0x204, booleanOrError: 0x205, formulaText: 0x207, row: 0x208, packedNumber: 0x27e, format: 0x41e,
  begin: 0x809,
} as const;

const HEADER_BYTES = 4;
const WIDE_FLAG = 1;

const cutShort = () => damaged('The workbook is cut short.');

export class Records {
  type = 0;
  /** Where the current record's header and data start, and where its data ends. */
  offset = 0;
  start = 0;
  end: number;

  constructor(
    readonly bytes: Buffer,
    from = 0,
  ) {
    this.end = from;
  }

  get data(): Buffer {
    return this.bytes.subarray(this.start, this.end);
  }

  /** Moves to the next record, or to the one at `offset`, and gives its type. */
  next(offset = this.end): number {
    if (offset + HEADER_BYTES > this.bytes.length) throw cutShort();
    this.offset = offset;
    this.start = offset + HEADER_BYTES;
    this.end = this.start + this.bytes.readUInt16LE(offset + 2);
    if (this.end > this.bytes.length) throw cutShort();
    return (this.type = this.bytes.readUInt16LE(offset));
  }

  /** The current record with those that continue it, which it moves past. */
  fields(): Fields {
    const pieces = [this.data];
    while (this.end + HEADER_BYTES <= this.bytes.length && this.bytes.readUInt16LE(this.end) === TYPE.continue) {
      this.next();
      pieces.push(this.data);
    }
    return new Fields(pieces);
  }
}

/** Reads the fields of a record in order. */
export class Fields {
  readonly #pieces: Buffer[];
  #piece = 0;
  #at = 0;

  constructor(pieces: Buffer[]) {
    this.#pieces = pieces;
  }

  get done(): boolean {
    while (this.#piece < this.#pieces.length && this.#at >= this.#pieces[this.#piece]!.length) this.#advance();
    return this.#piece >= this.#pieces.length;
  }

  /** An unsigned number of `size` bytes. */
  uint(size: number): number {
    let value = 0;
    for (let i = 0; i < size; i++) value += this.#current()[this.#at++]! * 256 ** i;
    return value;
  }

  /** The next `size` bytes, or as many as there are. */
  take(size: number): Buffer {
    const parts: Buffer[] = [];
    for (let left = size; left > 0 && !this.done; left -= parts.at(-1)!.length) {
      parts.push(this.#current().subarray(this.#at, (this.#at += left)));
    }
    return Buffer.concat(parts);
  }

  /** Characters of one or two bytes each. Where they go on in another record, that starts with new flags. */
  characters(count: number, flags: number): string {
    let text = '';
    for (let width = flags & WIDE_FLAG ? 2 : 1; ; width = this.uint(1) & WIDE_FLAG ? 2 : 1) {
      const piece = this.#pieces[this.#piece]!;
      const end = Math.min(piece.length, this.#at + (count - text.length) * width);
      text += piece.toString(width === 2 ? 'utf16le' : 'latin1', this.#at, end);
      this.#at = end;
      if (text.length >= count || this.done) return text;
    }
  }

  #current(): Buffer {
    if (this.done) throw damaged('A record of the workbook is shorter than its fields.');
    return this.#pieces[this.#piece]!;
  }

  #advance(): void {
    this.#piece++;
    this.#at = 0;
  }
}
