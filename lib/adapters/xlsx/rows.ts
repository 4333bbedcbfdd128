/** The rows of a worksheet. */
import type { ReadContext } from '../adapter.js';
import { isOn } from '../ooxml/markup.js';
import { rowOf, type CellMaker } from '../sheet/cells.js';
import { addLink, type Row, type SheetCell } from '../sheet/model.js';
import { noteHiddenCells, warnUncalculated } from '../sheet/workbook.js';
import { idOf, Scanner } from './scanner.js';
import { readText, unescapeText, type SharedStrings } from './strings.js';

const [ROW, COLUMN, CELL] = [idOf('row'), idOf('col'), idOf('c')];
const [VALUE, FORMULA, INLINE] = [idOf('v'), idOf('f'), idOf('is')];
const [ADDRESS, STYLE, TYPE, HIDDEN] = [idOf('r'), idOf('s'), idOf('t'), idOf('hidden')];
const [NUMBER, SHARED, BOOLEAN, DATE, STRING] = [idOf('n'), idOf('s'), idOf('b'), idOf('d'), idOf('str')];

/** A HYPERLINK formula whose address is written out, and its label if that is too. */
const LINK_FORMULA = /^HYPERLINK\(\s*"([^"#][^"]*)"\s*(?:[,;]\s*(?:"([^"]*)"\s*\)$)?|\)$)/i;

export interface Book {
  cells: CellMaker;
  strings: SharedStrings;
  /** The file asks for every formula to be calculated when it is opened, as generated files do. */
  stale: boolean;
}

export class RowReader {
  readonly #book: Book;
  readonly #context: ReadContext;
  #row = -1;
  #column = -1;
  #hides = false;

  constructor(book: Book, context: ReadContext) {
    this.#book = book;
    this.#context = context;
  }

  *rows(piece: Buffer): Generator<Row> {
    const scanner = new Scanner(piece);
    while (scanner.next()) {
      if (scanner.closing) continue;
      if (scanner.tag === COLUMN && isOn(scanner.find(HIDDEN))) this.#noteHidden();
      const cells = scanner.tag === ROW ? this.#cells(scanner) : [];
      if (cells.length > 0) yield rowOf(this.#row, cells);
    }
  }

  #cells(scanner: Scanner): SheetCell[] {
    this.#row++;
    this.#column = -1;
    let hidden = false;
    for (let name; (name = scanner.attribute());) {
      if (name === ADDRESS) this.#row = scanner.number() >= 1 ? Math.floor(scanner.number()) - 1 : this.#row;
      else if (name === HIDDEN) hidden = isOn(scanner.string());
    }
    const cells: SheetCell[] = [];
    if (scanner.empty) return cells;
    while (scanner.within(ROW)) {
      const cell = scanner.tag === CELL ? this.#cell(scanner) : undefined;
      if (cell) cells.push(cell);
    }
    if (hidden && cells.length > 0) this.#noteHidden();
    return cells;
  }

  #cell(scanner: Scanner): SheetCell | undefined {
    let style = 0;
    let type = NUMBER;
    let column = -1;
    for (let name; (name = scanner.attribute());) {
      if (name === ADDRESS) column = scanner.column();
      else if (name === STYLE) style = scanner.number();
      else if (name === TYPE) type = scanner.id();
    }
    this.#column = column < 0 ? this.#column + 1 : column;
    if (scanner.empty) return undefined;
    let cell: SheetCell | undefined;
    let formula: string | undefined;
    let stored = false;
    while (scanner.within(CELL)) {
      if (scanner.tag === VALUE) {
        const filled = scanner.content();
        if (filled) cell = this.#value(scanner, type, style);
        stored = filled || type === STRING;
      } else if (scanner.tag === INLINE) {
        cell = this.#book.cells.text(this.#column, style, readText(scanner));
        stored = true;
      } else if (scanner.tag === FORMULA) formula = scanner.content() ? scanner.string() : '';
    }
    if (formula === undefined) return cell;
    return this.#result(formula, style, cell, stored && !(this.#book.stale && formula && cell?.value === 0));
  }

  #value(scanner: Scanner, type: number, style: number): SheetCell | undefined {
    const { cells, strings } = this.#book;
    const column = this.#column;
    if (type === SHARED) {
      const text = strings.get(scanner.number());
      if (text !== undefined) return cells.text(column, style, text);
      this.#context.warn(
        'missing_strings',
        "Some cells are empty because their text is not in the file's string table.",
      );
      return undefined;
    }
    if (type === BOOLEAN) return cells.boolean(column, style, isOn(scanner.string()));
    if (type === DATE) return cells.date(column, style, scanner.string());
    const value = type === NUMBER ? scanner.number() : NaN;
    return Number.isNaN(value)
      ? cells.text(column, style, unescapeText(scanner.string()))
      : cells.number(column, style, value);
  }

  /** A formula's cell shows its stored result, or else the formula. */
  #result(formula: string, style: number, result: SheetCell | undefined, calculated: boolean): SheetCell | undefined {
    const [, url, label] = LINK_FORMULA.exec(formula) ?? [];
    if (!calculated && !url) warnUncalculated(this.#context);
    const cell = calculated ? result : this.#book.cells.text(this.#column, style, label ?? url ?? `=${formula || '…'}`);
    if (cell && url) addLink(cell, url);
    return cell;
  }

  #noteHidden(): void {
    if (!this.#hides) noteHiddenCells(this.#context);
    this.#hides = true;
  }
}
