/** What the text of a shape goes through in any presentation format. */
import { paragraph, text, type Block, type Inline } from '../../document/tree.js';
import { walkBlocks } from '../../document/walk.js';
import { joinLines } from './inlines.js';

/** The size of text for which neither a slide nor its master gives one. */
export const DEFAULT_POINTS = 18;

/** Slides nest by level alone, so any indent that grows with the level serves. */
const POINTS_PER_LEVEL = 36;

/** A paragraph with no bullet lines up with the text of the level above its own. */
export const slideIndent = (level: number, isItem: boolean) => (isItem ? level + 1 : level) * POINTS_PER_LEVEL;

/** The text of some blocks as one stretch, with a break between them. */
export function oneStretch(blocks: Block[]): Inline[] {
  const lines: Inline[][] = [];
  walkBlocks(blocks, (block) => {
    if ('inlines' in block) lines.push(block.inlines);
    else if (block.type === 'code_block') lines.push([text(block.content)]);
    else if (block.type === 'image' || block.type === 'math') lines.push([block]);
  });
  return joinLines(lines);
}

/** Makes the pictures and paragraphs of a shape lead where a click on the shape does. */
export function linkShape(blocks: Block[], url: string | undefined): Block[] {
  if (!url) return blocks;
  return blocks.map((block) => {
    const inlines = block.type === 'image' ? [block] : block.type === 'paragraph' ? block.inlines : undefined;
    return inlines?.every(({ type }) => type !== 'link') ? paragraph([{ type: 'link', url, inlines }]) : block;
  });
}

export function markSubtitle(blocks: Block[]): void {
  for (const block of blocks) if (block.type === 'paragraph') block.role = 'Subtitle';
}
