import type { Block } from '../../document/tree.js';
import { walkBlocks, walkInlines } from '../../document/walk.js';

/** Where this share of the text has a fixed width, that is the body font and does not mark code. */
export const TYPEWRITTEN_SHARE = 0.9;

/** Whether nearly all of a document came out as code, so that it should be read with no regard to its fonts. */
export function isTypewritten(blocks: readonly Block[]): boolean {
  let [fixed, other] = [0, 0];
  walkBlocks(blocks, (block) => (fixed += block.type === 'code_block' ? block.content.length : 0));
  walkInlines(blocks, (inline) => {
    if (inline.type !== 'text') return;
    if (inline.code) fixed += inline.text.length;
    else other += inline.text.length;
  });
  return fixed > (fixed + other) * TYPEWRITTEN_SHARE;
}
