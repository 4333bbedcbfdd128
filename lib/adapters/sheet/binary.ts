/** What Excel's two binary formats, XLS and XLSB, store alike. */
import { joinRuns, type CellText, type TextRun } from './cells.js';
import type { Font } from './model.js';

const TWIPS_PER_POINT = 20;
const BOLD_WEIGHT = 600;
const STRIKE_FLAG = 0x08;
const [SUPERSCRIPT, SUBSCRIPT] = [1, 2];
const [HUNDREDTHS_FLAG, INTEGER_FLAG] = [1, 2];

export interface BinaryFont extends Font {
  marks: TextRun['marks'];
}

/** A font record starts with its height and flags. `weightAt` is the place of its weight, which its script follows. */
export function fontOf(record: Buffer, weightAt: number): BinaryFont {
  const strike = (record.readUInt16LE(2) & STRIKE_FLAG) !== 0;
  const script = record.readUInt16LE(weightAt + 2);
  return {
    bold: record.readUInt16LE(weightAt) >= BOLD_WEIGHT,
    strike,
    size: record.readUInt16LE(0) / TWIPS_PER_POINT,
    marks: {
      ...(strike && { strike }),
      ...(script === SUPERSCRIPT && { sup: true }),
      ...(script === SUBSCRIPT && { sub: true }),
    },
  };
}

/** `changes` holds pairs of 16-bit numbers: a place in the text, and the font from there on. */
export function withFonts(text: string, changes: Buffer, fonts: readonly (BinaryFont | undefined)[]): CellText {
  const runs: TextRun[] = [];
  let from = 0;
  let marks: TextRun['marks'];
  for (let at = 0; at + 4 <= changes.length; at += 4) {
    const to = Math.max(from, changes.readUInt16LE(at));
    runs.push({ text: text.slice(from, to), marks });
    [from, marks] = [to, fonts[changes.readUInt16LE(at + 2)]?.marks];
  }
  runs.push({ text: text.slice(from), marks });
  return joinRuns(runs.filter((run) => run.text !== ''));
}

const double = new DataView(new ArrayBuffer(8));

/** A number packed into 32 bits: an integer or the upper half of a double, which may count hundredths. */
export function unpackNumber(packed: number): number {
  double.setInt32(0, packed & ~(HUNDREDTHS_FLAG | INTEGER_FLAG));
  const value = packed & INTEGER_FLAG ? packed >> 2 : double.getFloat64(0);
  return packed & HUNDREDTHS_FLAG ? value / 100 : value;
}
