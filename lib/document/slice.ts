/**
 * Cuts a block into blocks that each stand alone. A block is a row of units: its table rows, list items, inner blocks
 * or characters. An inner piece is one unit, unless it is bulky; then its own units count.
 */
import { safeCut } from './excerpt.js';
import { formatRange, parseRange } from './range.js';
import type { Block, Cell, Inline, Provenance, Table } from './tree.js';
import { isRich } from './walk.js';

/** As JSON. Two such pieces and their envelope fit an ordinary window. */
const BULKY_CHARS = 8000;

interface Cutter<T> {
  count(item: T): number;
  cut(item: T, from: number, to: number): T;
}

const bulk = new WeakMap<object, boolean>();

function isBulky(item: object | string | null): boolean {
  if (typeof item === 'string' || !item) return (item?.length ?? 0) > BULKY_CHARS;
  if (!bulk.has(item)) bulk.set(item, JSON.stringify(item).length > BULKY_CHARS);
  return bulk.get(item)!;
}

/** Leaves an item whole unless `isOpen` says otherwise. */
const closed = <T>(cutter: Cutter<T>, isOpen: (item: T) => boolean): Cutter<T> => ({
  count: (item) => (isOpen(item) ? Math.max(1, cutter.count(item)) : 1),
  cut: (item, from, to) => (isOpen(item) ? cutter.cut(item, from, to) : item),
});

/** For each item, what of it lies between two units, if anything. */
function cutEach<T>(cutter: Cutter<T>, items: readonly T[], from: number, to: number): (T | undefined)[] {
  let end = 0;
  return items.map((item) => {
    const start = end;
    end += cutter.count(item);
    return end > from && start < to ? cutter.cut(item, Math.max(0, from - start), to - start) : undefined;
  });
}

const sequence = <T>(cutter: Cutter<T>): Cutter<T[]> => ({
  count: (items) => items.reduce((sum, item) => sum + cutter.count(item), 0),
  cut: (items, from, to) => cutEach(cutter, items, from, to).filter((item) => item !== undefined),
});

const cutText = (text: string, from: number, to: number) => text.slice(safeCut(text, from), safeCut(text, to));

const INLINES = sequence<Inline>({
  count: (inline) => (inline.type === 'text' ? inline.text.length : 1),
  cut: (inline, from, to) => (inline.type === 'text' ? { ...inline, text: cutText(inline.text, from, to) } : inline),
});
const BLOCKS = sequence(closed<Block>({ count: unitCount, cut: sliceBlock }, isBulky));

const holder = <T extends { blocks: Block[] }>(): Cutter<T> => ({
  count: ({ blocks }) => BLOCKS.count(blocks),
  cut: (item, from, to) => ({ ...item, blocks: BLOCKS.cut(item.blocks, from, to) }),
});
const ITEM = closed(holder(), isBulky);

const CELL = closed<Cell>(
  {
    count: (cell) => (isRich(cell) ? BLOCKS.count(cell.blocks) : cell!.length),
    cut: (cell, from, to) => (isRich(cell) ? holder().cut(cell, from, to) : cutText(cell!, from, to)),
  },
  isBulky,
);

/** The pieces of a row keep its width. */
const ROW = closed<Cell[]>(
  {
    count: (row) => sequence(CELL).count(row),
    cut: (row, from, to) => cutEach(CELL, row, from, to).map((cell) => (cell === undefined ? '' : cell)),
  },
  (row) => row.some(isBulky),
);

/** Header rows are repeated in each slice. Those that are too bulky for that are cut like the others. */
const repeatedRows = ({ rows, header_rows }: Table) =>
  rows.slice(0, header_rows).some((row) => row.some(isBulky)) ? 0 : header_rows;

export function unitCount(block: Block): number {
  switch (block.type) {
    case 'table':
      return Math.max(1, sequence(ROW).count(block.rows.slice(repeatedRows(block))));
    case 'list':
      return sequence(ITEM).count(block.items);
    case 'quote':
    case 'footnote':
      return Math.max(1, BLOCKS.count(block.blocks));
    case 'code_block':
      return Math.max(1, block.content.length);
    case 'paragraph':
      return INLINES.count(block.inlines);
    default:
      return 1;
  }
}

export function sliceBlock(block: Block, from: number, to: number): Block {
  if (from === 0 && to >= unitCount(block)) return block;
  switch (block.type) {
    case 'table':
      return sliceTable(block, from, to);
    case 'list': {
      const items = cutEach(ITEM, block.items, from, to);
      return {
        ...block,
        start: block.start + items.findIndex(Boolean),
        items: items.filter((item) => item !== undefined),
      };
    }
    case 'quote':
    case 'footnote':
      return { ...block, blocks: BLOCKS.cut(block.blocks, from, to) };
    case 'code_block':
      return { ...block, content: cutText(block.content, from, to) };
    case 'paragraph':
      return { ...block, page_breaks: undefined, inlines: INLINES.cut(block.inlines, from, to) };
    default:
      return block;
  }
}

function sliceTable(table: Table, from: number, to: number): Table {
  const header = repeatedRows(table);
  const body = cutEach(ROW, table.rows.slice(header), from, to);
  const [first, last] = [header + body.findIndex(Boolean), header + body.findLastIndex(Boolean)];
  const pick = <T>(rows: T[]) => [...rows.slice(0, header), ...rows.slice(first, last + 1)];
  return {
    ...table,
    provenance: provenanceOfRows(table, from === 0 && !table.continued ? 0 : first, last),
    header_rows: header,
    rows: [...table.rows.slice(0, header), ...body.filter((row) => row !== undefined)],
    values: table.values && pick(table.values),
    row_numbers: table.row_numbers && pick(table.row_numbers),
    continued: table.continued || from > 0 || undefined,
  };
}

/** Where some rows of a table are, both included. */
export function provenanceOfRows({ provenance, row_numbers }: Table, first: number, last: number): Provenance {
  const range = parseRange(provenance?.range ?? '');
  const [top, bottom] = [row_numbers?.[first], row_numbers?.[last]];
  return range && top && bottom
    ? {
        ...provenance,
        range: formatRange({ ...range, top: Math.min(bottom - 1, Math.max(range.top, top - 1)), bottom: bottom - 1 }),
      }
    : (provenance ?? {});
}
