/** The formatting of text in a PowerPoint binary file, [MS-PPT] 2.9. A mask says which fields a structure has. */
import type { BinaryRecord } from '../odraw/records.js';

export interface ParagraphFormat {
  bullet?: boolean;
}

export interface CharacterFormat {
  bold?: boolean;
  italic?: boolean;
  font?: number;
  symbolFont?: number;
  size?: number;
  /** Above the baseline, or below it if negative. */
  rise?: number;
  /** Picks the paragraph's entry in the text's numbering. */
  numberingIndex?: number;
}

export interface TextStyle {
  paragraphs: (ParagraphFormat & { length: number; level: number })[];
  runs: (CharacterFormat & { length: number })[];
}

export interface AutoNumber {
  scheme: number;
  start: number;
}

/** Each field's mask bits and size, in the order in which they are stored. A size of 0 is a list of 4-byte items. */
type Layout = Record<string, [mask: number, bytes: number]>;

const PARAGRAPH = {
  flags: [0xf, 2],
  bulletCharacter: [0x80, 2],
  bulletFont: [0x10, 2],
  bulletSize: [0x40, 2],
  bulletColour: [0x20, 4],
  alignment: [0x800, 2],
  lineSpacing: [0x1000, 2],
  spaceBefore: [0x2000, 2],
  spaceAfter: [0x4000, 2],
  margin: [0x100, 2],
  indent: [0x400, 2],
  tabSize: [0x8000, 2],
  tabs: [0x100000, 0],
  fontAlignment: [0x10000, 2],
  wrapping: [0xe0000, 2],
  direction: [0x200000, 2],
} satisfies Layout;

const CHARACTER = {
  flags: [0xffff, 2],
  font: [0x10000, 2],
  asianFont: [0x200000, 2],
  ansiFont: [0x400000, 2],
  symbolFont: [0x800000, 2],
  size: [0x20000, 2],
  colour: [0x40000, 4],
  rise: [0x80000, 2],
} satisfies Layout;

const NUMBERING = { picture: [0x800000, 2], isOn: [0x2000000, 2], scheme: [0x1000000, 4] } satisfies Layout;
const CHARACTER_EXTENSION = { runId: [0x100000, 4] } satisfies Layout;
const LANGUAGE = {
  spelling: [0x1, 2],
  language: [0x2, 2],
  otherLanguage: [0x4, 2],
  direction: [0x40, 2],
  runId: [0x20, 4],
} satisfies Layout;

const [BULLET, BOLD, ITALIC] = [0x1, 0x1, 0x2];
const NUMBERING_INDEX = { mask: 0x3c00, shift: 10 };
const ARABIC_WITH_PERIOD = 3;
/** Master styles from this kind of text on name the level of each entry. */
const FIRST_DERIVED_KIND = 5;
const LEVELS = 5;

/** Reads zeros past the end, since formatting that is cut short leaves the text whole. */
class Cursor {
  #at = 0;

  constructor(readonly bytes: Buffer) {}

  get done(): boolean {
    return this.#at >= this.bytes.length;
  }

  int(size: number): number {
    this.#at += size;
    return this.#at <= this.bytes.length ? this.bytes.readIntLE(this.#at - size, size) : 0;
  }

  fields<Name extends string>(
    layout: Record<Name, [number, number]>,
  ): Partial<Record<Name, number>> & { mask: number } {
    const mask = this.int(4);
    const values: Partial<Record<Name, number>> = {};
    for (const name in layout) {
      const [bits, size] = layout[name];
      if (!(mask & bits)) continue;
      values[name] = this.int(size || 2);
      if (size === 0) this.#at += 4 * Math.max(0, values[name]);
    }
    return Object.assign(values, { mask });
  }
}

const flag = ({ mask, flags = 0 }: { mask: number; flags?: number }, bit: number) =>
  mask & bit ? (flags & bit) !== 0 : undefined;

const readParagraph = (cursor: Cursor): ParagraphFormat => ({ bullet: flag(cursor.fields(PARAGRAPH), BULLET) });

function readCharacter(cursor: Cursor): CharacterFormat {
  const fields = cursor.fields(CHARACTER);
  const { font, symbolFont, size, rise, flags = 0 } = fields;
  const numberingIndex = (flags & NUMBERING_INDEX.mask) >> NUMBERING_INDEX.shift;
  return { bold: flag(fields, BOLD), italic: flag(fields, ITALIC), font, symbolFont, size, rise, numberingIndex };
}

/** The runs of a text of `length` characters. They also cover the paragraph mark that its end implies. */
export function readTextStyle(record: BinaryRecord | undefined, length: number): TextStyle {
  const style: TextStyle = { paragraphs: [], runs: [] };
  if (!record) return style;
  const cursor = new Cursor(record.body);
  for (let covered = 0; covered <= length && !cursor.done; covered += style.paragraphs.at(-1)!.length) {
    const [count, level] = [cursor.int(4) >>> 0, Math.max(0, cursor.int(2))];
    style.paragraphs.push({ length: count, level, ...readParagraph(cursor) });
  }
  for (let covered = 0; covered <= length && !cursor.done; covered += style.runs.at(-1)!.length) {
    style.runs.push({ length: cursor.int(4) >>> 0, ...readCharacter(cursor) });
  }
  return style;
}

/** What a master gives each level of one kind of text. */
export function readMasterStyle({ instance: kind, body }: BinaryRecord): (ParagraphFormat & CharacterFormat)[] {
  const cursor = new Cursor(body);
  return Array.from({ length: Math.min(cursor.int(2), LEVELS) }, () => {
    if (kind >= FIRST_DERIVED_KIND) cursor.int(2);
    return { ...readParagraph(cursor), ...readCharacter(cursor) };
  });
}

/** The automatic numbers that `numberingIndex` picks from. */
export function readNumbering(record: BinaryRecord | undefined): (AutoNumber | undefined)[] {
  const entries: (AutoNumber | undefined)[] = [];
  for (const cursor = new Cursor(record?.body ?? Buffer.alloc(0)); !cursor.done;) {
    const { isOn, scheme = (1 << 16) | ARABIC_WITH_PERIOD } = cursor.fields(NUMBERING);
    cursor.fields(CHARACTER_EXTENSION);
    cursor.fields(LANGUAGE);
    entries.push(isOn ? { scheme: scheme & 0xffff, start: scheme >>> 16 } : undefined);
  }
  return entries;
}
