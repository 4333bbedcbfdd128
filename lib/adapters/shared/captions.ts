import type { Block } from '../../document/tree.js';
import { blockText } from '../../document/walk.js';

/**
 * Gives each table the text of the caption beside it. A caption belongs to the picture or table just before it,
 * unless that has one already, and otherwise to what follows.
 */
export function* withCaptions(blocks: Iterable<Block>): Generator<Block> {
  let held: Block | undefined;
  let unclaimed: string | undefined;
  let wantsCaption = false;
  for (const block of blocks) {
    const caption = block.role === 'Caption' ? blockText(block).trim() : undefined;
    if (caption && held?.type === 'table') held.caption ??= caption;
    if (unclaimed && block.type === 'table') block.caption ??= unclaimed;
    const isIllustration = block.type === 'table' || block.type === 'image';
    const isTaken: boolean = wantsCaption;
    wantsCaption = isIllustration && !unclaimed;
    unclaimed = isTaken ? undefined : caption;
    if (held) yield held;
    held = block;
  }
  if (held) yield held;
}
