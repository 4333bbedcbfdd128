/** The streams of a Word binary file and the header that points into them, [MS-DOC] 2.5. */
import type { Compound } from '../shared/compound.js';
import { damagedFile, encrypted, oldVersion } from '../shared/errors.js';

const HEADER = { version: 2, flags: 0x0a, lengths: 0x4c, tables: 0x9a, size: 0x382 };
const FLAG = { encrypted: 0x100, secondTableStream: 0x200 };
const LAST_WORD_95_VERSION = 105;

/** The stories lie one after another in the text, in this order. */
const STORIES = ['body', 'footnotes', 'headers', 'macros', 'comments', 'endnotes', 'boxes', 'headerBoxes'] as const;

/** Each table's place among the header's pairs of offset and length. */
const TABLES = {
  styles: 1,
  footnoteMarks: 2,
  footnotes: 3,
  commentMarks: 4,
  comments: 5,
  headers: 11,
  characterPages: 12,
  paragraphPages: 13,
  fonts: 15,
  pieces: 33,
  commentAuthors: 36,
  bodyAnchors: 40,
  headerAnchors: 41,
  endnoteMarks: 46,
  endnotes: 47,
  drawings: 50,
  boxes: 56,
  headerBoxes: 58,
  lists: 73,
  listOverrides: 74,
};

export type StoryName = (typeof STORIES)[number];
export type TableName = keyof typeof TABLES;

/** Character positions, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export const damaged = (cause: string) => damagedFile('Word', cause);

export const tooOld = () => oldVersion('Word', 'Open it in Word or LibreOffice and save it as DOCX.');

export class WordFile {
  readonly main: Buffer;
  /** Pictures, form fields and long property lists. */
  readonly data: Buffer;
  readonly #tables: Buffer;

  constructor(readonly streams: Compound) {
    const main = streams.get('WordDocument');
    if (!main || main.length < HEADER.lengths) throw damaged('it has no header');
    if (main.readUInt16LE(HEADER.version) <= LAST_WORD_95_VERSION) throw tooOld();
    const flags = main.readUInt16LE(HEADER.flags);
    if (flags & FLAG.encrypted) throw encrypted('The Word file');
    const tables = streams.get(flags & FLAG.secondTableStream ? '1Table' : '0Table');
    if (!tables || main.length < HEADER.size) throw damaged('its table stream is missing');
    this.main = main;
    this.#tables = tables;
    this.data = streams.get('Data') ?? Buffer.alloc(0);
  }

  story(name: StoryName): Span {
    const length = (index: number) => this.main.readUInt32LE(HEADER.lengths + 4 * index);
    const index = STORIES.indexOf(name);
    const start = STORIES.slice(0, index).reduce((sum, _, earlier) => sum + length(earlier), 0);
    return { start, end: start + length(index) };
  }

  /** A table's bytes. `withRest` adds all that follows, for a table whose stated length leaves out its tail. */
  table(name: TableName, withRest = false): Buffer {
    const at = HEADER.tables + 8 * TABLES[name];
    const [start, length] = [this.main.readUInt32LE(at), this.main.readUInt32LE(at + 4)];
    return this.#tables.subarray(start, withRest && length > 0 ? undefined : start + length);
  }
}

/** The format's usual table: n + 1 ascending positions, then n records of one size. */
export function readPositions(table: Buffer, recordBytes = 0): (Span & { record: Buffer })[] {
  const count = Math.max(0, Math.floor((table.length - 4) / (4 + recordBytes)));
  const records = 4 * (count + 1);
  return Array.from({ length: count }, (_, i) => ({
    start: table.readUInt32LE(4 * i),
    end: table.readUInt32LE(4 * i + 4),
    record: table.subarray(records + i * recordBytes, records + (i + 1) * recordBytes),
  }));
}

/** A string after its 16-bit length, and the offset that follows it. */
export function readString(bytes: Buffer, at: number): [string, number] {
  const end = at + 2 + 2 * bytes.readUInt16LE(at);
  return [bytes.toString('utf16le', at + 2, end), end];
}
