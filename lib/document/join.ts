/** How two lines of one paragraph meet. Page layout uses it within a page, and the stitcher across pages. */

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\u3000-\u303f\u30fc\uff00-\uffef]/u;

export interface Joint {
  /** Characters to drop from the end of the first line. */
  trim: number;
  glue: '' | ' ';
}

/** `isCompound` may say that the document elsewhere spells the two halves with a hyphen. */
export function lineJoint(before: string, after: string, isCompound?: (left: string, right: string) => boolean): Joint {
  const last = before.at(-1) ?? '';
  if (last === '\u00ad') return { trim: 1, glue: '' };
  if (last === '-' || last === '\u2010') {
    const left = /[\p{L}\p{N}-]+$/u.exec(before.slice(-64, -1))?.[0];
    const right = /^\p{Ll}[\p{L}-]*/u.exec(after)?.[0];
    if (!left) return { trim: 0, glue: ' ' };
    const broken = right && /^\p{L}+\p{Ll}$/u.test(left) && !right.includes('-') && !isCompound?.(left, right);
    return { trim: broken ? 1 : 0, glue: '' };
  }
  return { trim: 0, glue: UNSPACED.test(last) && UNSPACED.test(after[0] ?? '') ? '' : ' ' };
}
