/** A passage is what a hit stands for: a block, a list item or a table row. */
import { fold } from '../../document/fold.js';
import type { Block } from '../../document/tree.js';
import { blocksText, blockText, cellText } from '../../document/walk.js';
import { blockOf, type Entry } from '../run.js';

export interface PassageIndex {
  /** The folded passages, parted by NUL. Scanning it beats building an inverted index at every size that we take. */
  text: string;
  starts: number[];
}

/** Held as long as the cache holds the entry. */
const indexes = new WeakMap<Entry, PassageIndex>();

export function passagesOf(block: Block): string[] {
  if (block.type === 'list') return block.items.map(({ blocks, label }) => `${label ?? ''} ${blocksText(blocks)}`);
  if (block.type !== 'table') return [blockText(block)];
  return block.rows.map((row, y) => (block.continued && y < block.header_rows ? '' : row.map(cellText).join('\t')));
}

export function indexOf(entry: Entry): PassageIndex {
  let index = indexes.get(entry);
  if (!index) {
    const text = fold(passagesOf(blockOf(entry)).join('\0'));
    const starts = [0];
    for (let at = -1; (at = text.indexOf('\0', at + 1)) >= 0;) starts.push(at + 1);
    indexes.set(entry, (index = { text, starts }));
  }
  return index;
}

export const passageText = ({ text, starts }: PassageIndex, passage: number) =>
  text.slice(starts[passage], (starts[passage + 1] ?? text.length + 1) - 1);
