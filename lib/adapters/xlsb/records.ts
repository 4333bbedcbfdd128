/** The records of a binary part, as [MS-XLSB] describes them. */
import type { Range } from '../../document/range.js';
import type { Part } from '../ooxml/package.js';
import { damaged } from '../shared/errors.js';
import { withFonts, type BinaryFont } from '../sheet/binary.js';
import type { CellText } from '../sheet/cells.js';

// oxfmt-ignore
export const TYPE = {
  row: 0, blank: 1, packedNumber: 2, error: 3, boolean: 4, number: 5, text: 6, sharedText: 7, formulaText: 8,
  formulaNumber: 9, formulaBoolean: 10, formulaError: 11, firstShort: 12, lastShort: 18, string: 19, font: 43,
  format: 44, style: 47, column: 60, richText: 62, endSheet: 130, beginData: 145, dimension: 148, bookProperties: 153, sheet: 156,
  merge: 176, link: 494, beginCellStyles: 617, endCellStyles: 618, author: 632, comment: 635, commentText: 637,
} as const;

const [MORE_FLAG, RICH_FLAG] = [0x80, 0x01];
const NO_STRING = 0xffffffff;
const LONGEST_VARYING = 4;

export const recordsOf = (part: Part | undefined) => new Records(part?.owner.zip.read(part.name) ?? Buffer.alloc(0));

export class Records {
  type = 0;
  /** The place of the next field, and the end of the current record. */
  #at = 0;
  #end = 0;

  constructor(readonly bytes: Buffer) {}

  next(): boolean {
    if (this.#end >= this.bytes.length) return false;
    this.#at = this.#end;
    this.type = this.#varying();
    const size = this.#varying();
    this.#end = this.#at + size;
    if (this.#end > this.bytes.length) throw damaged('A part of the workbook is cut short.');
    if (this.type === TYPE.row && size === 0) throw damaged('A part of the workbook is overwritten with zeros.');
    return true;
  }

  /** What is left of the current record. */
  get rest(): Buffer {
    return this.bytes.subarray(this.#at, this.#end);
  }

  /** Moves past `size` bytes and gives their place. */
  skip(size: number): number {
    if (this.#at + size > this.#end) throw damaged('A record of the workbook is shorter than its fields.');
    return (this.#at += size) - size;
  }

  uint(size: number): number {
    return this.bytes.readUIntLE(this.skip(size), size);
  }

  double(): number {
    return this.bytes.readDoubleLE(this.skip(8));
  }

  string(): string {
    const length = this.uint(4);
    return length === NO_STRING ? '' : this.bytes.toString('utf16le', this.skip(length * 2), this.#at);
  }

  richString(fonts: BinaryFont[]): CellText {
    const flags = this.uint(1);
    const text = this.string();
    return flags & RICH_FLAG
      ? withFonts(text, this.bytes.subarray(this.skip(this.uint(4) * 4), this.#at), fonts)
      : text;
  }

  range(): Range {
    return { top: this.uint(4), bottom: this.uint(4), left: this.uint(4), right: this.uint(4) };
  }

  /** A number with seven bits in each byte. */
  #varying(): number {
    let value = 0;
    for (let i = 0; i < LONGEST_VARYING; i++) {
      const byte = this.bytes[this.#at++] ?? 0;
      value |= (byte & ~MORE_FLAG) << (7 * i);
      if (!(byte & MORE_FLAG)) break;
    }
    return value;
  }
}
