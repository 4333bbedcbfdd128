/** Cuts a block between its rows, items or characters, into blocks that each stand alone. */
import { safeCut } from './excerpt.js';
import { formatRange, parseRange } from './range.js';
import type { Block, Inline, Provenance, Table } from './tree.js';

const lengthOf = (inline: Inline) => (inline.type === 'text' ? inline.text.length : 1);

/** How many places a block has that can be sliced apart. */
export function unitCount(block: Block): number {
  switch (block.type) {
    case 'table':
      return Math.max(1, block.rows.length - block.header_rows);
    case 'list':
      return block.items.length;
    case 'quote':
    case 'footnote':
      return Math.max(1, block.blocks.length);
    case 'code_block':
      return Math.max(1, block.content.length);
    case 'paragraph':
      return block.inlines.reduce((sum, inline) => sum + lengthOf(inline), 0);
    default:
      return 1;
  }
}

const sliceText = (text: string, from: number, to: number) =>
  text.slice(safeCut(text, Math.max(0, from)), safeCut(text, Math.max(0, to)));

export function sliceBlock(block: Block, from: number, to: number): Block {
  if (from === 0 && to >= unitCount(block)) return block;
  switch (block.type) {
    case 'table':
      return sliceTable(block, from, to);
    case 'list':
      return { ...block, start: block.start + from, items: block.items.slice(from, to) };
    case 'quote':
    case 'footnote':
      return { ...block, blocks: block.blocks.slice(from, to) };
    case 'code_block':
      return { ...block, content: sliceText(block.content, from, to) };
    case 'paragraph':
      return { ...block, page_breaks: undefined, inlines: sliceInlines(block.inlines, from, to) };
    default:
      return block;
  }
}

function sliceInlines(inlines: Inline[], from: number, to: number): Inline[] {
  let end = 0;
  return inlines.flatMap((inline): Inline[] => {
    const start = end;
    end += lengthOf(inline);
    if (end <= from || start >= to) return [];
    return [inline.type === 'text' ? { ...inline, text: sliceText(inline.text, from - start, to - start) } : inline];
  });
}

function sliceTable(table: Table, from: number, to: number): Table {
  const header = table.header_rows;
  const pick = <T>(rows: T[]) => [...rows.slice(0, header), ...rows.slice(header + from, header + to)];
  const first = from === 0 && !table.continued ? 0 : header + from;
  return {
    ...table,
    provenance: provenanceOfRows(table, first, Math.min(header + to, table.rows.length) - 1),
    rows: pick(table.rows),
    values: table.values && pick(table.values),
    row_numbers: table.row_numbers && pick(table.row_numbers),
    continued: table.continued || from > 0 || undefined,
  };
}

/** Where some rows of a table are, both included. */
export function provenanceOfRows(
  { provenance, row_numbers }: Pick<Table, 'provenance' | 'row_numbers'>,
  first: number,
  last: number,
): Provenance {
  const range = parseRange(provenance?.range ?? '');
  const [top, bottom] = [row_numbers?.[first], row_numbers?.[last]];
  return range && top && bottom
    ? { ...provenance, range: formatRange({ ...range, top: top - 1, bottom: bottom - 1 }) }
    : (provenance ?? {});
}
