/** The marks of a text as the bits of one number, which is quick to compare and to intersect. */
import type { Inline, Marks, Text } from './tree.js';

export const MARK_BITS = { bold: 1, italic: 2, strike: 4, code: 8, sup: 16, sub: 32 } as const;

const MARKS = Object.keys(MARK_BITS) as (keyof Marks)[];

export const markBits = ({ bold, italic, strike, code, sup, sub }: Marks): number =>
  (bold ? MARK_BITS.bold : 0) |
  (italic ? MARK_BITS.italic : 0) |
  (strike ? MARK_BITS.strike : 0) |
  (code ? MARK_BITS.code : 0) |
  (sup ? MARK_BITS.sup : 0) |
  (sub ? MARK_BITS.sub : 0);

export function markedText(text: string, bits: number): Text {
  const inline: Text = { type: 'text', text };
  if (bits) for (const mark of MARKS) if (bits & MARK_BITS[mark]) inline[mark] = true;
  return inline;
}

/** The text of some inlines, if they are one stretch with no marks. */
export function unmarkedText(inlines: readonly Inline[]): string | undefined {
  const only = inlines[0];
  return inlines.length === 1 && only?.type === 'text' && markBits(only) === 0 ? only.text : undefined;
}
