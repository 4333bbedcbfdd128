/** The records that hold a sheet's cells. Each starts with a row, a column and a style. */
import { damaged } from '../shared/errors.js';
import { unpackNumber } from '../sheet/binary.js';
import { errorText, rowOf, type CellMaker } from '../sheet/cells.js';
import type { Row, SheetCell } from '../sheet/model.js';
import type { Globals } from './globals.js';
import { Records, TYPE } from './records.js';

export const CELL_TYPES = new Set<number>([
  TYPE.sharedLabel,
  TYPE.label,
  TYPE.richLabel,
  TYPE.number,
  TYPE.packedNumber,
  TYPE.packedNumbers,
  TYPE.booleanOrError,
  TYPE.formula,
]);

const [COLUMN_AT, STYLE_AT, VALUE_AT] = [2, 4, 6];
/** A style and a packed number. */
const PACKED_BYTES = 6;
/** The last two bytes of a formula's result when it is not a number. Its first byte then gives its kind. */
const NOT_A_NUMBER = 0xffff;
const RESULT = { text: 0, boolean: 1, error: 2 };
/** A shared, array or table formula may come between a formula and its text. */
const RECORDS_BEFORE_TEXT = 2;

export class CellReader {
  readonly #records: Records;

  constructor(
    private readonly globals: Globals,
    private readonly maker: CellMaker,
  ) {
    this.#records = new Records(globals.stream);
  }

  /** `offsets` has, for each row, those of its records. */
  *rows(offsets: (number[] | undefined)[]): Generator<Row> {
    for (const [index, own = []] of offsets.entries()) {
      const cells: SheetCell[] = [];
      for (const offset of own) this.#add(offset, cells);
      if (cells.length > 0) yield rowOf(index, cells);
    }
  }

  #add(offset: number, cells: SheetCell[]): void {
    const type = this.#records.next(offset);
    const { bytes, start, end } = this.#records;
    let column = bytes.readUInt16LE(start + COLUMN_AT);
    if (type !== TYPE.packedNumber && type !== TYPE.packedNumbers) {
      const cell = this.#cell(column, bytes.readUInt16LE(start + STYLE_AT), start + VALUE_AT);
      if (cell) cells.push(cell);
      return;
    }
    for (let at = start + STYLE_AT; at + PACKED_BYTES <= end; at += PACKED_BYTES) {
      const cell = this.maker.number(column++, bytes.readUInt16LE(at), unpackNumber(bytes.readInt32LE(at + 2)));
      if (cell) cells.push(cell);
    }
  }

  #cell(column: number, style: number, at: number): SheetCell | undefined {
    const { maker, globals } = this;
    const { bytes, type } = this.#records;
    if (type === TYPE.sharedLabel) {
      const text = globals.sharedString(bytes.readUInt32LE(at));
      if (text === undefined) throw damaged("A cell's text is not in the workbook's string table.");
      return maker.text(column, style, text);
    }
    if (type === TYPE.booleanOrError) return this.#flag(column, style, bytes[at]!, bytes[at + 1] !== 0);
    if (type === TYPE.label || type === TYPE.richLabel) {
      const fields = this.#records.fields();
      fields.take(VALUE_AT);
      return maker.text(column, style, globals.string(fields, 2));
    }
    if (type === TYPE.number || bytes.readUInt16LE(at + 6) !== NOT_A_NUMBER) {
      return maker.number(column, style, bytes.readDoubleLE(at));
    }
    const kind = bytes[at]!;
    if (kind === RESULT.text) return maker.text(column, style, this.#formulaText());
    return kind > RESULT.error ? undefined : this.#flag(column, style, bytes[at + 2]!, kind === RESULT.error);
  }

  #flag(column: number, style: number, value: number, isError: boolean): SheetCell | undefined {
    return isError ? this.maker.text(column, style, errorText(value)) : this.maker.boolean(column, style, value !== 0);
  }

  #formulaText(): string {
    for (let i = 0; i < RECORDS_BEFORE_TEXT; i++) {
      this.#records.fields();
      if (this.#records.next() === TYPE.formulaText) return this.globals.string(this.#records.fields(), 2);
    }
    return '';
  }
}
