/** The property lists of a Word binary file, [MS-DOC] 2.6. Each entry is a code that gives its size, then a value. */
import { TWIPS_PER_POINT, type RowFormat } from '../word/table.js';

export interface CharacterProperties {
  style?: number;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  hidden?: boolean;
  deleted?: boolean;
  /** 1 is raised and 2 lowered. */
  position?: number;
  font?: number;
  symbol?: { font: number; code: number };
  /** Where its picture or form field is in the data stream, or the number of its embedded object. */
  dataOffset?: number;
  isFormData?: boolean;
}

export interface ParagraphProperties {
  depth?: number;
  endsInnerCell?: boolean;
  endsRow?: boolean;
  outlineLevel?: number;
  list?: number;
  listLevel?: number;
  /** In points. */
  indent?: number;
  row?: RowFormat;
}

// oxfmt-ignore
export const CODE = {
  deleted: 0x0800, formData: 0x0806, bold: 0x0835, italic: 0x0836, strike: 0x0837, hidden: 0x083c, position: 0x2a48,
  doubleStrike: 0x2a53, characterStyle: 0x4a30, font: 0x4a4f, dataOffset: 0x6a03, symbol: 0x6a09, inTable: 0x2416,
  rowEnd: 0x2417, innerCellEnd: 0x244b, innerRowEnd: 0x244c, listLevel: 0x260a, outlineLevel: 0x2640, list: 0x460b,
  longList: 0x6646, depth: 0x6649, leftIndent: 0x840f, startIndent: 0x845e, tabChanges: 0xc615, headerRow: 0x3404,
  rowDefinition: 0xd608, verticalMerge: 0xd62b,
};

/** By a code's top three bits. 0 means that the value starts with its size. */
const VALUE_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
const CELL = { size: 20, mergeBits: 0x3, downShift: 5, joinsLeft: 2, joinsAbove: 1 };

function* entries(list: Buffer): Generator<[code: number, value: Buffer]> {
  for (let at = 0; at + 3 <= list.length;) {
    const code = list.readUInt16LE(at);
    const [start, size] = extent(list, code, at + 2);
    at = start + size;
    if (at <= list.length) yield [code, list.subarray(start, at)];
  }
}

function extent(list: Buffer, code: number, at: number): [start: number, size: number] {
  const fixed = VALUE_BYTES[code >> 13];
  if (fixed) return [at, fixed];
  const byte = (offset: number) => list[at + offset] ?? 0;
  if (code === CODE.rowDefinition) return [at + 2, Math.max(0, byte(0) + 256 * byte(1) - 1)];
  if (code !== CODE.tabChanges || byte(0) < 0xff) return [at + 1, byte(0)];
  const removed = 1 + 4 * byte(1);
  return [at + 1, removed + 1 + 3 * byte(1 + removed)];
}

const TOGGLES: Record<number, 'bold' | 'italic' | 'strike' | 'hidden' | 'deleted'> = {
  [CODE.deleted]: 'deleted',
  [CODE.bold]: 'bold',
  [CODE.italic]: 'italic',
  [CODE.strike]: 'strike',
  [CODE.hidden]: 'hidden',
  [CODE.doubleStrike]: 'strike',
};
/** A toggle with this bit keeps what the style says, or with its low bit reverses it. */
const RELATIVE = 0x80;

/** `base` with a list applied. `styled` gives what a character style makes of `base`. */
export function applyCharacter(
  base: CharacterProperties,
  list: Buffer,
  styled?: (style: number) => CharacterProperties,
): CharacterProperties {
  const out = { ...base };
  for (const [code, value] of entries(list)) {
    const first = value[0]!;
    const toggle = TOGGLES[code];
    if (toggle && (code !== CODE.doubleStrike || first)) {
      out[toggle] = !!(first & 1) !== !!(first & RELATIVE && base[toggle]);
    } else if (code === CODE.characterStyle && styled) Object.assign(out, (base = styled(value.readUInt16LE(0))));
    else if (code === CODE.position) out.position = first;
    else if (code === CODE.font) out.font = value.readUInt16LE(0);
    else if (code === CODE.symbol) out.symbol = { font: value.readUInt16LE(0), code: value.readUInt16LE(2) };
    else if (code === CODE.dataOffset) out.dataOffset = value.readUInt32LE(0);
    else if (code === CODE.formData) out.isFormData = first !== 0;
  }
  return out;
}

/** What a list sets. One that is too long for its page is in `data`. */
export function readParagraph(list: Buffer, data?: Buffer): ParagraphProperties {
  const out: ParagraphProperties = {};
  for (const [code, value] of entries(list)) {
    if (code === CODE.longList && data) {
      const at = value.readUInt32LE(0);
      Object.assign(out, readParagraph(data.subarray(at + 2, at + 2 + data.readUInt16LE(at))));
    } else PARAGRAPH_SETTERS[code]?.(out, value);
  }
  return out;
}

const setIndent = (out: ParagraphProperties, value: Buffer) => (out.indent = value.readInt16LE(0) / TWIPS_PER_POINT);
const setRowEnd = (out: ParagraphProperties, value: Buffer) => (out.endsRow ||= value[0] !== 0);
const rowOf = (out: ParagraphProperties) => (out.row ??= { left: 0, cells: [] });

const PARAGRAPH_SETTERS: Record<number, (out: ParagraphProperties, value: Buffer) => unknown> = {
  [CODE.inTable]: (out, value) => (out.depth ||= Number(value[0] !== 0)),
  [CODE.depth]: (out, value) => (out.depth = Math.max(0, value.readInt32LE(0))),
  [CODE.rowEnd]: setRowEnd,
  [CODE.innerRowEnd]: setRowEnd,
  [CODE.innerCellEnd]: (out, value) => (out.endsInnerCell = value[0] !== 0),
  [CODE.outlineLevel]: (out, value) => (out.outlineLevel = value[0]),
  [CODE.listLevel]: (out, value) => (out.listLevel = value[0]),
  [CODE.list]: (out, value) => (out.list = Math.abs(value.readInt16LE(0))),
  [CODE.leftIndent]: setIndent,
  [CODE.startIndent]: setIndent,
  [CODE.headerRow]: (out, value) => (rowOf(out).isHeader = value[0] !== 0),
  [CODE.rowDefinition]: (out, value) => Object.assign(rowOf(out), readCells(value)),
  [CODE.verticalMerge]: (out, [index = 0, merge]) =>
    Object.assign(rowOf(out).cells[index] ?? {}, { joinsAbove: merge === CELL.joinsAbove }),
};

/** A count, that many edges and one more, then the settings of as many cells as have any. */
function readCells(definition: Buffer): Pick<RowFormat, 'left' | 'cells'> {
  const count = definition[0] ?? 0;
  const word = (at: number) => (at + 2 <= definition.length ? definition.readInt16LE(at) : 0);
  const flagsOf = (i: number) => word(3 + 2 * count + CELL.size * i);
  const cells = Array.from({ length: count }, (_, i) => ({
    right: word(3 + 2 * i),
    joinsLeft: (flagsOf(i) & CELL.mergeBits) === CELL.joinsLeft,
    joinsAbove: ((flagsOf(i) >> CELL.downShift) & CELL.mergeBits) === CELL.joinsAbove,
  }));
  return { left: word(1), cells };
}
