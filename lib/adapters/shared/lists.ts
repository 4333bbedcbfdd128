/** Nested lists from the flat paragraphs of word processors and slides. */
import type { Block, List, ListItem } from '../../document/tree.js';

/** A paragraph that belongs to a list. */
export interface ListEntry {
  type: 'list_entry';
  /** Any measure of depth, such as a level or an indent. Only its order matters. */
  level: number;
  /** The displayed number, such as `3.` or `b)`. Left out for a bullet. */
  marker?: string;
  checked?: boolean;
  /** It has no marker of its own, and is more of the latest item at its level or above. */
  continues?: boolean;
  blocks: Block[];
}

interface OpenList {
  level: number;
  list: List;
}

/** Deeper items join the deepest list. Word and PowerPoint have nine levels, OpenDocument ten. */
export const MAX_LIST_DEPTH = 10;

/** Ends the open levels from a depth on. Setting an array's length would call into the engine's runtime. */
export function closeFrom(open: unknown[], depth: number): void {
  while (open.length > depth) open.pop();
}

/** The number of a marker that Markdown can show. */
function countOf(marker: string | undefined): number | undefined {
  const digits = marker && /^(0|[1-9]\d{0,8})[.)]?$/.exec(marker)?.[1];
  return digits ? Number(digits) : undefined;
}

const takes = (list: List, count: number | undefined) =>
  list.ordered ? count === list.start + list.items.length : count === undefined;

const lastItem = (open: OpenList | undefined) => open?.list.items.at(-1);

/** Gathers each stretch of entries into lists and passes other blocks through, reading no further than it must. */
export function* nestLists(sequence: Iterable<Block | ListEntry>): Generator<Block> {
  const open: OpenList[] = [];
  for (const next of sequence) {
    const outermost = open[0]?.list;
    let loose: Block[] = [];
    if (next.type !== 'list_entry') loose = [next];
    else if (!next.continues) addItem(open, next);
    else if (!continueItem(open, next)) loose = next.blocks;
    if (loose.length > 0) closeFrom(open, 0);
    if (outermost && outermost !== open[0]?.list) yield outermost;
    for (const block of loose) yield block;
  }
  if (open[0]) yield open[0].list;
}

function addItem(open: OpenList[], { level, marker, checked, blocks }: ListEntry): void {
  const depth = Math.min(open.findLastIndex((outer) => outer.level < level) + 1, MAX_LIST_DEPTH - 1);
  const count = countOf(marker);
  let list = open[depth]?.list;
  if (!list || !takes(list, count)) {
    list = { type: 'list', ordered: count !== undefined, start: count ?? 1, items: [] };
    lastItem(open[depth - 1])?.blocks.push(list);
  }
  closeFrom(open, depth);
  open.push({ level, list });

  const item: ListItem = { blocks };
  if (marker && count === undefined) item.label = marker;
  if (checked !== undefined) item.checked = checked;
  list.items.push(item);
}

function continueItem(open: OpenList[], { level, blocks }: ListEntry): boolean {
  const depth = open.findLastIndex((outer) => outer.level <= level);
  const item = lastItem(open[depth]);
  if (!item) return false;
  closeFrom(open, depth + 1);
  for (const block of blocks) item.blocks.push(block);
  return true;
}
