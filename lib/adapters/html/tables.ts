/** Tells tables of data from tables that only place things, and lays the former out on a grid. */
import { GridBuilder } from '../../document/grid.js';
import { paragraph, type Block, type Cell, type Table } from '../../document/tree.js';
import { blocksText, blockText, isFilled } from '../../document/walk.js';
import { withoutSpareColumns } from '../shared/columns.js';
import { plainCell } from '../shared/inlines.js';
import { elements, type XmlElement } from '../shared/xml.js';
import { LINE_NUMBERS } from './code.js';
import { hasClass } from './dom.js';

/** The most that HTML allows. */
const MAX_COLSPAN = 1000;
/** A cell with more characters than this, in several blocks, is a column of the page. */
const PAGE_CELL_CHARS = 1000;
/** A lone row is data only if it has this many cells. */
const LONE_ROW_CELLS = 3;
/** A table of no more rows than this, with words in one column only, is a box with an icon. */
const BOX_ROWS = 2;

interface SourceCell {
  blocks: Block[];
  header: boolean;
  colspan: number;
  rowspan: number;
}

interface SourceRow {
  cells: SourceCell[];
  inHead: boolean;
}

type Reader = (element: XmlElement) => Block[];

/** A table with its caption before it, or the content of a layout table in reading order. */
export function readTable(element: XmlElement, read: Reader): Block[] {
  const caption = elements(element, 'caption').flatMap(read);
  for (const block of caption) if (block.type === 'paragraph') block.role = 'Caption';
  const rows = rowsOf(element, read);
  const layout = whyLayout(element, rows);
  if (!layout) return [...caption, tableOf(rows, blocksText(caption).trim())];
  const blocks = rows.flatMap(({ cells }) => unwrap(cells));
  if (blocks[0]?.type === 'paragraph') blocks[0].evidence = { reason: layout, rejected: 'table' };
  return [...caption, ...blocks];
}

function rowsOf(table: XmlElement, read: Reader): SourceRow[] {
  const groups = [...elements(table, 'thead'), table, ...elements(table, 'tbody'), ...elements(table, 'tfoot')];
  return groups.flatMap((group) =>
    elements(group, 'tr').map((row, y, { length }) => ({
      inHead: group.local === 'thead',
      cells: elements(row)
        .filter((cell) => (cell.local === 'td' || cell.local === 'th') && !hasClass(cell, LINE_NUMBERS))
        .map((cell) => cellOf(cell, read, length - y)),
    })),
  );
}

function cellOf(cell: XmlElement, read: Reader, rowsLeft: number): SourceCell {
  const { colspan = '1', rowspan = '1' } = cell.attributes;
  const down = parseInt(rowspan, 10);
  return {
    blocks: read(cell),
    header: cell.local === 'th',
    colspan: Math.min(Math.max(parseInt(colspan, 10) || 1, 1), MAX_COLSPAN),
    rowspan: down === 0 ? rowsLeft : Math.min(Math.max(down || 1, 1), rowsLeft),
  };
}

const hasContent = ({ blocks }: SourceCell) => blocks.length > 0;
const hasWords = ({ blocks }: SourceCell) => blocks.some(({ type }) => type !== 'image');

/** Why a table only places its content, or undefined if it holds data. */
function whyLayout(table: XmlElement, all: SourceRow[]): string | undefined {
  const { role } = table.attributes;
  if (role === 'presentation' || role === 'none') return `a <table> with role="${role}"`;
  const rows = all.map(({ cells }) => cells.filter(hasContent)).filter((cells) => cells.length > 0);
  if (rows.length === 0) return 'a <table> with no content';
  if (all.some(({ inHead }) => inHead)) return undefined;
  const cells = rows.flat();
  const shape = `a <table> of ${rows.length} rows and ${cells.length} filled cells`;
  if (rows.length <= BOX_ROWS && rows.every((row) => row.filter(hasWords).length <= 1)) {
    const isColumn = rows.length > 1 && rows[0]![0]!.header && all.every((row) => row.cells.length === 1);
    if (!isColumn) return `${shape}, with words in one column only`;
  }
  if (cells.some(({ header }) => header)) return undefined;
  if (rows.every((row) => row.filter(hasWords).length <= 1)) return `${shape}, with no words beside others`;
  if (rows.length === 1 && cells.length < LONE_ROW_CELLS) return `${shape}, with no header`;
  const content = pageContent(cells, rows.filter((row) => row.length > 1).length);
  return content && `${shape} and no header, one of which holds ${content}`;
}

/** What some cell holds that belongs to a page rather than to a grid with `gridRows` rows of several cells. */
function pageContent(cells: SourceCell[], gridRows: number): string | undefined {
  const sizes = cells.map(({ blocks }) => blocksText(blocks).length);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  for (const [i, { blocks }] of cells.entries()) {
    if (gridRows > 1 && sizes[i]! * 2 < total) continue;
    const structure = blocks.find(({ type }) => type === 'table' || type === 'heading' || type === 'code_block');
    if (structure) return `a ${structure.type.replace('_', ' ')}`;
    if (blocks.length > 1 && sizes[i]! > PAGE_CELL_CHARS) return `${blocks.length} blocks of ${sizes[i]} characters`;
  }
  return undefined;
}

/** The blocks of a layout row. A bullet or number in a cell of its own stays on the line of its text. */
function unwrap(cells: SourceCell[]): Block[] {
  const filled = cells.filter(hasContent);
  const blocks = filled.flatMap((cell) => cell.blocks);
  const [marker, next] = blocks;
  if (filled[0]?.blocks.length !== 1 || marker?.type !== 'paragraph' || next?.type !== 'paragraph') return blocks;
  if (!/^\S{1,6}$/.test(blocksText([marker]).trim())) return blocks;
  return [paragraph([...marker.inlines, { type: 'text', text: ' ' }, ...next.inlines]), ...blocks.slice(2)];
}

const wordsIn = ({ blocks, rowspan }: SourceCell) =>
  rowspan === 1 && blocks.length === 1 ? blockText(blocks[0]!).trim() : '';

/** Financial statements set a currency sign, or a closing bracket, in a cell beside its number. */
function joinFigures(cells: SourceCell[]): SourceCell[] {
  const joined: SourceCell[] = [];
  for (const cell of cells) {
    const last = joined.at(-1);
    const left = last ? wordsIn(last) : '';
    const right = left && wordsIn(cell);
    const isSigned = /^[$€£¥]$/.test(left) && /^(?:\(?-?\d[\d,.]*\)?|[—–-])$/.test(right);
    const isClosed = /^(?:\)%?|%\)?)$/.test(right) && /^[$€£¥]?\(?-?\d[\d,.]*\)?$/.test(left);
    if (!last || !(isSigned || isClosed)) joined.push(cell);
    else Object.assign(last, { blocks: [paragraph(left + right)], colspan: last.colspan + cell.colspan });
  }
  return joined;
}

function contentOf({ blocks }: SourceCell): string | Block[] {
  const content = plainCell(blocks);
  return typeof content === 'string' ? content.replace(/[ \t]{2,}|\t/g, ' ').trim() : content;
}

function tableOf(all: SourceRow[], caption: string): Table {
  const hasHeaders = all.some(({ inHead, cells }) => inHead || cells.some(({ header }) => header));
  const sources = withoutSpacerRows(all);
  const grid = new GridBuilder();
  for (const { cells } of sources) {
    grid.row();
    for (const cell of hasHeaders ? cells : joinFigures(cells)) grid.cell(contentOf(cell), cell.colspan, cell.rowspan);
  }
  const rows = withoutSpacerColumns(grid.build());
  const headerRows = countHeaderRows(sources);
  const header = headerRows
    ? `${headerRows} marked as header by <${sources[0]!.inHead ? 'thead' : 'th'}>`
    : 'none marked as header';
  const reason = `a <table> of ${rows[0]?.length} columns and ${rows.length} rows, ${header}`;
  return { type: 'table', rows, header_rows: headerRows, ...(caption && { caption }), evidence: { reason } };
}

function countHeaderRows(rows: SourceRow[]): number {
  if (rows[0]!.inHead) return rows.filter(({ inHead }) => inHead).length;
  const firstBodyRow = rows.findIndex(({ cells }) => cells.some((cell) => !cell.header && hasContent(cell)));
  return firstBodyRow < 0 ? 1 : firstBodyRow;
}

/** An empty row stays only in the head, or where a span starts in it or crosses it. */
function withoutSpacerRows(rows: SourceRow[]): SourceRow[] {
  let spannedTo = 0;
  return rows.filter(({ cells, inHead }, y) => {
    for (const { rowspan } of cells) if (rowspan > 1) spannedTo = Math.max(spannedTo, y + rowspan);
    return inHead || y < spannedTo || cells.some(hasContent);
  });
}

/** A column in which no content starts is there for its width alone. */
function withoutSpacerColumns(rows: Cell[][]): Cell[][] {
  const widths = rows[0]!.map((_, x) => (rows.some((row) => isFilled(row[x])) ? Infinity : Number.MIN_VALUE));
  return widths.includes(Number.MIN_VALUE) ? withoutSpareColumns(rows, widths) : rows;
}
