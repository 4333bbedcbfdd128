import { MARK_BITS, markBits, markedText, unmarkedText } from '../../document/marks.js';
import type { Block, Inline, Marks } from '../../document/tree.js';

export const isBlank = (inlines: readonly Inline[]): boolean =>
  inlines.every((inline) => {
    if (inline.type === 'link') return isBlank(inline.inlines);
    return inline.type === 'break' || (inline.type === 'text' && !inline.text.trim());
  });

const isBold = (inline: Inline): boolean =>
  inline.type === 'link'
    ? inline.inlines.every(isBold)
    : inline.type !== 'text' || !!inline.bold || !inline.text.trim();

/** A copy without one mark. */
export const withoutMarks = (inlines: readonly Inline[], mark: keyof Marks): Inline[] =>
  inlines.map((inline) => {
    if (inline.type === 'link') return { ...inline, inlines: withoutMarks(inline.inlines, mark) };
    return inline.type === 'text' ? markedText(inline.text, markBits(inline) & ~MARK_BITS[mark]) : inline;
  });

/** A copy for a heading. Bold that covers all of it is how headings look, and stresses nothing. */
export const headingInlines = (inlines: readonly Inline[]): Inline[] =>
  inlines.every(isBold) ? withoutMarks(inlines, 'bold') : [...inlines];

/** Lines as one stretch, with a break between them. */
export function joinLines(lines: readonly Inline[][]): Inline[] {
  const joined: Inline[] = [];
  lines.forEach((line, i) => {
    if (i > 0) joined.push({ type: 'break' });
    for (const inline of line) joined.push(inline);
  });
  return joined;
}

/** Appends linked content. Formats that store a link on each of its runs still get one link. */
export function appendLink(out: Inline[], url: string, inlines: Inline[]): void {
  const last = out.at(-1);
  if (last?.type !== 'link' || last.url !== url) out.push({ type: 'link', url, inlines });
  else for (const inline of inlines) last.inlines.push(inline);
}

/** A cell's content as a string if it is one stretch of unmarked text, which is far cheaper to keep and to send. */
export function plainCell(blocks: Block[]): string | Block[] {
  const [block] = blocks;
  if (!block) return '';
  const text = blocks.length === 1 && block.type === 'paragraph' ? unmarkedText(block.inlines) : undefined;
  return text?.replace(/[\r\n]/g, ' ') ?? blocks;
}
