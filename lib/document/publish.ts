/** The tree as schemas/document.json publishes it: every cell holds blocks, and the engine's own fields are gone. */
import { paragraph, type Block, type Cell, type ListItem, type RichCell } from './tree.js';

type Internal = 'evidence' | 'flow' | 'values' | 'row_numbers';

export type PublishedCell = (Omit<RichCell, 'blocks'> & { blocks: PublishedBlock[] }) | null;

type Published<B> = B extends Block
  ? {
      [Key in keyof B as Exclude<Key, Internal>]: Key extends 'rows'
        ? PublishedCell[][]
        : Key extends 'blocks'
          ? PublishedBlock[]
          : Key extends 'items'
            ? (Omit<ListItem, 'blocks'> & { blocks: PublishedBlock[] })[]
            : Key extends 'lang'
              ? string | null
              : B[Key];
    }
  : never;

export type PublishedBlock = Published<Block>;

export interface NormalizedDocument {
  title: string | null;
  metadata: Record<string, string>;
  blocks: PublishedBlock[];
}

function publishCell(cell: Cell): PublishedCell {
  if (typeof cell === 'string') return { blocks: cell ? [publishBlock(paragraph(cell))] : [] };
  return cell && { ...cell, blocks: cell.blocks.map(publishBlock) };
}

export function publishBlock({ evidence: _evidence, flow: _flow, ...block }: Block): PublishedBlock {
  switch (block.type) {
    case 'table': {
      const { values: _values, row_numbers: _numbers, ...table } = block;
      return { ...table, rows: table.rows.map((row) => row.map(publishCell)) };
    }
    case 'list':
      return { ...block, items: block.items.map((item) => ({ ...item, blocks: item.blocks.map(publishBlock) })) };
    case 'quote':
    case 'footnote':
      return { ...block, blocks: block.blocks.map(publishBlock) };
    case 'code_block':
      return { ...block, lang: block.lang ?? null };
    default:
      return block;
  }
}
