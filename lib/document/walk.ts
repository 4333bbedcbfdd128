import type { Block, Cell, Inline, InlineImage, List, RichCell } from './tree.js';

export const isRich = (cell: Cell | undefined): cell is RichCell => typeof cell === 'object' && cell !== null;

export const isFilled = (cell: Cell | undefined) => (isRich(cell) ? cell.blocks.length > 0 : Boolean(cell));

/** Whatever directly holds blocks inside `block`: its items, its cells or itself. */
export function containers(block: Block): { blocks: Block[] }[] {
  switch (block.type) {
    case 'list':
      return block.items;
    case 'quote':
    case 'footnote':
      return [block];
    case 'table': {
      const cells: RichCell[] = [];
      for (const row of block.rows) for (const cell of row) if (isRich(cell)) cells.push(cell);
      return cells;
    }
    default:
      return [];
  }
}

/** Calls `visit` on each block at any depth, parents first. */
export function walkBlocks(blocks: readonly Block[], visit: (block: Block) => void): void {
  for (const block of blocks) {
    visit(block);
    for (const container of containers(block)) walkBlocks(container.blocks, visit);
  }
}

/** Calls `visit` on each inline at any depth. An image block counts as one. */
export function walkInlines(blocks: readonly Block[], visit: (inline: Inline) => void): void {
  const each = (inline: Inline) => {
    visit(inline);
    if (inline.type === 'link') inline.inlines.forEach(each);
  };
  walkBlocks(blocks, (block) => {
    if (block.type === 'image') visit(block);
    else if ('inlines' in block) block.inlines.forEach(each);
  });
}

export function imagesIn(blocks: readonly Block[]): InlineImage[] {
  const images: InlineImage[] = [];
  walkInlines(blocks, (inline) => {
    if (inline.type === 'image') images.push(inline);
  });
  return images;
}

/** What a reader sees of some inlines, with a line feed for each break. */
export function inlineText(inlines: readonly Inline[]): string {
  let out = '';
  for (const inline of inlines) {
    if (inline.type === 'text') out += inline.text;
    else if (inline.type === 'link') out += inlineText(inline.inlines);
    else if (inline.type === 'image') out += inline.alt;
    else if (inline.type === 'math') out += inline.tex;
    else if (inline.type === 'break') out += '\n';
  }
  return out;
}

export const cellText = (cell: Cell | undefined): string => (isRich(cell) ? blocksText(cell.blocks) : (cell ?? ''));

export const blocksText = (blocks: readonly Block[]): string => blocks.map(blockText).join('\n');

/** An item's number and checkbox, as text. */
export function itemMarks({ ordered, start, items }: List, index: number): string[] {
  const { label = ordered ? `${start + index}.` : undefined, checked } = items[index]!;
  return [label, checked === undefined ? undefined : checked ? '☑' : '☐'].filter((mark) => mark !== undefined);
}

/** A block's words without markup: a line for each item or row, and a tab between cells. */
export function blockText(block: Block): string {
  switch (block.type) {
    case 'heading':
    case 'paragraph':
      return inlineText(block.inlines);
    case 'list':
      return block.items.map((item, i) => [...itemMarks(block, i), blocksText(item.blocks)].join(' ')).join('\n');
    case 'quote':
    case 'footnote':
      return blocksText(block.blocks);
    case 'code_block':
      return block.content;
    case 'table':
      return block.rows
        .slice(block.continued ? block.header_rows : 0)
        .map((row) => row.map((cell) => cellText(cell).replace(/[\n\t]/g, ' ')).join('\t'))
        .join('\n');
    case 'image':
      return block.alt;
    case 'math':
      return block.tex;
    case 'horizontal_rule':
      return '';
  }
}
