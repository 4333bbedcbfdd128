/** The rows of one sheet. Repeats of empty rows and cells, which pad most sheets to their full size, cost nothing. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { drawnBlocks, isDrawing, readDrawing } from '../odf/drawings.js';
import { Flow, type FlowSource } from '../odf/flow.js';
import { count } from '../odf/runs.js';
import { lowerBound } from '../shared/sorted.js';
import { elements, type XmlElement } from '../shared/xml.js';
import {
  makeCell,
  type Comment,
  type Figure,
  type Font,
  type Row,
  type Sheet,
  type SheetCell,
} from '../sheet/model.js';
import { noteHiddenCells, warnUncalculated } from '../sheet/workbook.js';
import { fontOf, readCell, readRemark } from './cells.js';
import type { TableParts } from './content.js';

/** Each cell that is spelled out earns some repeats, since a large sheet has many short runs of equal values. */
const REPEATS_PER_CELL = 8;

/** A repeated text counts as one more cell for each stretch of this length. */
const CHARS_PER_CELL = 100;

const weightOf = ({ text }: SheetCell) => 1 + Math.floor(text.length / CHARS_PER_CELL);

const isHidden = ({ attributes }: XmlElement) => ['collapse', 'filter'].includes(attributes['table:visibility'] ?? '');

export class SheetReader {
  readonly #comments: Comment[] = [];
  readonly #figures: Figure[] = [];
  /** The style that cells have by default, for each group of columns, with the last column of the group. */
  readonly #columns: { last: number; style?: string }[] = [];
  readonly #fonts = new Map<string | undefined, Font>();
  #spare: number = LIMITS.impliedCells;

  constructor(private readonly source: FlowSource) {}

  read({ shapes, columns, rows }: TableParts): Sheet {
    for (const shape of elements(shapes)) this.#addFigure(shape, 0, 0);
    for (const column of columns) {
      const last = (this.#columns.at(-1)?.last ?? -1) + count(column, 'table:number-columns-repeated');
      this.#columns.push({ last, style: column.attributes['table:default-cell-style-name'] });
      if (isHidden(column)) noteHiddenCells(this.source.context);
    }
    return { batches: [this.#rows(rows)], comments: this.#comments, figures: this.#figures };
  }

  *#rows(rows: Iterable<XmlElement>): Generator<Row> {
    let index = 0;
    for (const row of rows) {
      const repeats = count(row, 'table:number-rows-repeated');
      const cells = this.#cells(row, index);
      if (cells.length > 0) {
        if (isHidden(row)) noteHiddenCells(this.source.context);
        this.#imply(cells.reduce((sum, cell) => sum + weightOf(cell), 0) * (repeats - 1));
        for (let i = 1; i < repeats; i++) yield { index: index + i - 1, cells: cells.map((cell) => ({ ...cell })) };
        yield { index: index + repeats - 1, cells };
      }
      index += repeats;
    }
  }

  #cells(row: XmlElement, index: number): SheetCell[] {
    const cells: SheetCell[] = [];
    let column = 0;
    for (const element of elements(row)) {
      if (!element.local.endsWith('table-cell')) continue;
      const repeats = count(element, 'table:number-columns-repeated');
      const cell = this.#cell(element, index, column);
      if (cell) {
        this.#imply(weightOf(cell) * (repeats - 1));
        cells.push(cell);
        for (let i = 1; i < repeats; i++) cells.push({ ...cell, column: column + i });
      }
      column += repeats;
    }
    return cells;
  }

  #cell(element: XmlElement, row: number, column: number): SheetCell | undefined {
    const { styles } = this.source;
    for (const inner of elements(element)) {
      if (inner.local === 'annotation') this.#comments.push({ row, column, ...readRemark(inner, styles) });
      else if (inner.local !== 'p') this.#addFigure(inner, row, column);
    }
    const font = this.#font(element.attributes['table:style-name'] ?? this.#defaultStyle(column));
    const cell = readCell(element, column, font, styles) ?? this.#uncalculated(element, column);
    if (!cell) return undefined;
    cell.across = count(element, 'table:number-columns-spanned');
    cell.down = count(element, 'table:number-rows-spanned');
    return cell;
  }

  #uncalculated({ attributes, children }: XmlElement, column: number): SheetCell | undefined {
    const formula = attributes['table:formula'];
    if (!formula || children.length > 0 || attributes['office:value-type']) return undefined;
    warnUncalculated(this.source.context);
    return makeCell(column, formula.replace(/^\w+:/, ''));
  }

  #defaultStyle(column: number): string | undefined {
    return this.#columns[lowerBound(this.#columns, column, ({ last }) => last)]?.style;
  }

  #font(name: string | undefined): Font {
    let font = this.#fonts.get(name);
    if (!font) this.#fonts.set(name, (font = fontOf(this.source.styles.get('table-cell', name))));
    return font;
  }

  #addFigure(element: XmlElement, row: number, column: number): void {
    const blocks = isDrawing(element) ? drawnBlocks(readDrawing(element, new Flow(this.source))) : [];
    if (blocks.length > 0) this.#figures.push({ row, column, blocks });
  }

  #imply(cells: number): void {
    this.#spare += REPEATS_PER_CELL - cells;
    if (this.#spare < 0) throw limitError('impliedCells', "The area of the sheet's repeated cells");
  }
}
