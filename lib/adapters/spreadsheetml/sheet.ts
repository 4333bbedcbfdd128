import type { ReadContext } from '../adapter.js';
import { integer, isOn } from '../ooxml/markup.js';
import { lowerBound } from '../shared/sorted.js';
import { attribute, child, elements, textOf, type XmlElement } from '../shared/xml.js';
import { joinRuns, rowOf, type CellMaker, type TextRun } from '../sheet/cells.js';
import { addLink, type Comment, type Row, type Sheet, type SheetCell } from '../sheet/model.js';
import { noteHiddenCells, warnUncalculated } from '../sheet/workbook.js';
import { DEFAULT_STYLE } from './styles.js';

export interface Book {
  cells: CellMaker;
  /** The number of each style, by its id. */
  styles: Map<string | undefined, number>;
}

/** A row, column or cell with the first and last place that it takes. */
interface Placed {
  element: XmlElement;
  first: number;
  last: number;
}

const MARKS = new Map([
  ['Sup', { sup: true }],
  ['Sub', { sub: true }],
  ['S', { strike: true }],
]);

const extra = (element: XmlElement, name: string) => Math.max(0, integer(attribute(element, name)) ?? 0);
const styleOf = (element: XmlElement | undefined) => attribute(element, 'ss:StyleID');

/** Each element follows the one before it, unless it has an index. `span` counts the further places that it takes. */
function place(parent: XmlElement | undefined, local: string, span: string): Placed[] {
  let last = -1;
  return elements(parent, local).map((element) => {
    const first = Math.max(last + 1, extra(element, 'ss:Index') - 1);
    last = first + extra(element, span);
    return { element, first, last };
  });
}

export function readSheet(table: XmlElement | undefined, book: Book, context: ReadContext): Sheet {
  const [columns, rows] = [place(table, 'Column', 'ss:Span'), place(table, 'Row', 'ss:Span')];
  if (columns.concat(rows).some(({ element }) => isOn(attribute(element, 'ss:Hidden')))) noteHiddenCells(context);
  const comments: Comment[] = [];

  function columnStyle(column: number): string | undefined {
    const group = columns[lowerBound(columns, column, ({ last }) => last)];
    return group && group.first <= column ? styleOf(group.element) : undefined;
  }

  function* rowsOf(): Generator<Row> {
    for (const { element: row, first: index } of rows) {
      const cells: SheetCell[] = [];
      const rowStyle = styleOf(row);
      for (const placed of place(row, 'Cell', 'ss:MergeAcross')) {
        const { element, first: column } = placed;
        const comment = child(element, 'Comment');
        if (comment) {
          comments.push({ row: index, column, author: attribute(comment, 'ss:Author'), text: textOf(comment) });
        }
        const style = styleOf(element) ?? rowStyle ?? columnStyle(column) ?? DEFAULT_STYLE;
        const cell = readCell(placed, book.styles.get(style) ?? -1, book.cells, context);
        if (cell) cells.push(cell);
      }
      if (cells.length > 0) yield rowOf(index, cells);
    }
  }
  return { batches: [rowsOf()], comments };
}

function readCell({ element, first, last }: Placed, style: number, maker: CellMaker, context: ReadContext) {
  const data = child(element, 'Data');
  const formula = data ? undefined : attribute(element, 'ss:Formula');
  if (formula) warnUncalculated(context);
  const cell = data ? readData(data, first, style, maker) : maker.text(first, style, formula ?? '');
  if (!cell) return undefined;
  const url = attribute(element, 'ss:HRef');
  if (url && !url.startsWith('#')) addLink(cell, url);
  return Object.assign(cell, { across: last - first + 1, down: extra(element, 'ss:MergeDown') + 1 });
}

function readData(data: XmlElement, column: number, style: number, maker: CellMaker): SheetCell | undefined {
  const type = attribute(data, 'ss:Type');
  const text = textOf(data).trim();
  if (type === 'Number' && text && !Number.isNaN(Number(text))) return maker.number(column, style, Number(text));
  if (type === 'Boolean') return maker.boolean(column, style, isOn(text));
  if (type === 'DateTime') return maker.date(column, style, text);
  return maker.text(column, style, joinRuns(runsOf(data)));
}

function runsOf(element: XmlElement, outer?: TextRun['marks'], runs: TextRun[] = []): TextRun[] {
  const own = MARKS.get(element.local);
  const marks = own ? { ...outer, ...own } : outer;
  for (const node of element.children) {
    if (typeof node === 'string') runs.push({ text: node, marks });
    else runsOf(node, marks, runs);
  }
  return runs;
}
