/** The characters of a Word binary file, and the property lists that apply to them, [MS-DOC] 2.4. */
import { decodeCodePage, WESTERN } from '../shared/codepage.js';
import { firstWhere } from '../shared/sorted.js';
import { damaged, readPositions, type Span, type WordFile } from './file.js';
import { CODE } from './properties.js';

const PIECE = { size: 8, offsetAt: 2, changeAt: 6, narrow: 0x40000000 };
const PROPERTY_LIST = 1;
const PAGE_BYTES = 512;
const POINTER_BYTES = { characterPages: 1, paragraphPages: 13 };
const PAGE_NUMBER = 0x3fffff;
const NONE: Buffer = Buffer.alloc(0);

/** The properties that a quick save can set on a piece with one byte, by their index. */
const SHORT_CHANGES: Record<number, number> = {
  0x0c: CODE.listLevel,
  0x18: CODE.inTable,
  0x19: CODE.rowEnd,
  0x41: CODE.deleted,
  0x55: CODE.bold,
  0x56: CODE.italic,
  0x57: CODE.strike,
  0x5c: CODE.hidden,
  0x68: CODE.position,
  0x78: CODE.outlineLevel,
};

interface Piece extends Span {
  offset: number;
  /** Bytes for each character. */
  width: number;
  /** Properties that a quick save put on the whole piece. */
  changes: Buffer;
}

/** A property list and the byte offsets to which it applies. */
interface Stretch extends Span {
  properties: Buffer;
}

export class WordText {
  /** All stories, with one UTF-16 unit for each character position. */
  readonly characters: string;
  readonly #pieces: Piece[];
  readonly #runs: Stretch[];
  readonly #paragraphs: Stretch[];

  constructor(file: WordFile) {
    this.#pieces = readPieces(file);
    this.characters = this.#pieces.map((piece) => decodePiece(file.main, piece)).join('');
    this.#runs = readPages(file, 'characterPages');
    this.#paragraphs = readPages(file, 'paragraphPages');
  }

  /** The character properties at a position, and the position at which they may next change. */
  runAt(position: number): { properties: Buffer; end: number } {
    return this.#lookUp(this.#runs, position);
  }

  /** The style index, in two bytes, and the properties of the paragraph whose mark is at a position. */
  paragraphAt(position: number): Buffer {
    return this.#lookUp(this.#paragraphs, position).properties;
  }

  #lookUp(stretches: Stretch[], position: number): { properties: Buffer; end: number } {
    const piece = firstEndingAfter(this.#pieces, position)!;
    const offset = piece.offset + (position - piece.start) * piece.width;
    const stretch = firstEndingAfter(stretches, offset);
    const isInside = stretch !== undefined && stretch.start <= offset;
    const properties = isInside ? stretch.properties : NONE;
    const bytesLeft = ((isInside ? stretch.end : stretch?.start) ?? Infinity) - offset;
    return {
      properties: piece.changes.length > 0 ? Buffer.concat([properties, piece.changes]) : properties,
      end: Math.min(piece.end, position + Math.max(1, Math.ceil(bytesLeft / piece.width))),
    };
  }
}

const firstEndingAfter = <T extends Span>(spans: T[], position: number): T | undefined =>
  spans[firstWhere(spans, ({ end }) => end > position)];

function readPieces(file: WordFile): Piece[] {
  const table = file.table('pieces');
  const lists: Buffer[] = [];
  let at = 0;
  while (table[at] === PROPERTY_LIST) lists.push(table.subarray(at + 3, (at += 3 + table.readUInt16LE(at + 1))));
  let expected = 0;
  const pieces = readPositions(table.subarray(at + 5), PIECE.size).map(({ start, end, record }) => {
    const stored = record.readUInt32LE(PIECE.offsetAt);
    const [offset, width] = stored & PIECE.narrow ? [(stored & ~PIECE.narrow) >>> 1, 1] : [stored, 2];
    const fits = end <= file.main.length && offset + (end - start) * width <= file.main.length;
    if (start !== expected || end < start || !fits) throw damaged('its text lies outside the file');
    expected = end;
    return { start, end, offset, width, changes: changesOf(record.readUInt16LE(PIECE.changeAt), lists) };
  });
  if (expected === 0 || expected < file.story('body').end) throw damaged('the table of its text is incomplete');
  return pieces;
}

function changesOf(change: number, lists: Buffer[]): Buffer {
  if (change & 1) return lists[change >> 1] ?? NONE;
  const code = SHORT_CHANGES[(change & 0xff) >> 1];
  return code ? Buffer.from([code & 0xff, code >> 8, change >> 8]) : NONE;
}

function decodePiece(main: Buffer, { start, end, offset, width }: Piece): string {
  const bytes = main.subarray(offset, offset + (end - start) * width);
  return width === 1 ? decodeCodePage(bytes, WESTERN) : bytes.toString('utf16le');
}

/** Each page ends in a count, and starts with that many offsets and one more, then a pointer for each stretch. */
function readPages(file: WordFile, table: keyof typeof POINTER_BYTES): Stretch[] {
  const pointerBytes = POINTER_BYTES[table];
  const listAt = table === 'characterPages' ? characterList : paragraphList;
  const numbers = readPositions(file.table(table), 4).map(({ record }) => record.readUInt32LE(0) & PAGE_NUMBER);
  const stretches: Stretch[] = [];
  for (const number of new Set(numbers)) {
    const page = file.main.subarray(number * PAGE_BYTES, (number + 1) * PAGE_BYTES);
    const count = page[PAGE_BYTES - 1] ?? Infinity;
    if (4 + count * (4 + pointerBytes) >= PAGE_BYTES) throw damaged('a page of its formatting is unreadable');
    for (let i = 0; i < count; i++) {
      const at = 2 * page[4 * (count + 1) + i * pointerBytes]!;
      const properties = at ? listAt(page, at) : NONE;
      stretches.push({ start: page.readUInt32LE(4 * i), end: page.readUInt32LE(4 * i + 4), properties });
    }
  }
  return stretches;
}

const characterList = (page: Buffer, at: number) => page.subarray(at + 1, at + 1 + page[at]!);

const paragraphList = (page: Buffer, at: number) =>
  page[at] ? page.subarray(at + 1, at + 2 * page[at]) : page.subarray(at + 2, at + 2 + 2 * page[at + 1]!);
