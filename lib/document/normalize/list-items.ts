import { plural } from '../excerpt.js';
import type { List, ListItem } from '../tree.js';
import type { Pass } from './pass.js';

const isEmpty = (item: ListItem) => item.blocks.length === 0 && item.checked === undefined;

/** Markdown counts items, so an empty one that later numbers depend on has to stay. */
function keptItems({ ordered, items }: List): ListItem[] {
  const last = items.findLastIndex((item) => !isEmpty(item));
  return items.slice(0, last + 1).filter((item) => !isEmpty(item) || (ordered && !item.label));
}

export const listItems: Pass = {
  step: 'list_items',
  description: 'Drops empty items unless later numbers depend on them, and tidies the spacing of labels.',

  run(block, trace) {
    if (block.type !== 'list') return undefined;
    for (const item of block.items) {
      if (item.label !== undefined) item.label = item.label.replace(/\s+/g, ' ').trim() || undefined;
    }
    const items = keptItems(block);
    const dropped = block.items.length - items.length;
    if (dropped > 0) {
      trace?.(
        `dropped ${plural(dropped, 'empty item')}`,
        plural(block.items.length, 'item'),
        plural(items.length, 'item'),
      );
    }
    block.items = items;
    return items.length > 0 ? undefined : [];
  },

  kept: (block) => (block.type === 'list' ? `${plural(block.items.length, 'item')}, none to drop` : undefined),
};
