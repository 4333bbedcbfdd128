/** Stacked fractions, rewritten on one line as "(a + b)/2", so that their halves are not read as lines of their own. */

import { between } from '../shared/sorted.js';
import { centreX, centreY, union, width } from './geometry.js';
import { isLowered, isRaised } from './inlines.js';
import { type Line, lineOf, onOneLine, rowsOf } from './lines.js';
import type { Rule, Word } from './page.js';

/** A page with more short rules than this is a drawing. */
const MAX_BARS = 200;
const MAX_WORDS = 200;
const LONGEST_BAR = 260;
/** Points around a bar in which its halves and their neighbours are looked for. */
const SEARCH = 24;
/** Ems. */
const HALF_REACH = 1.25;
const OVERHANG = 0.6;
const NEIGHBOUR_REACH = 1.2;
/** A bar lies this far above the baseline of its formula. */
const AXIS = 0.27;

function term(line: Line): string {
  const text = line.spans
    .map(({ text: part, word }) =>
      word && isRaised(word, line) ? `^${part}` : word && isLowered(word, line) ? `_${part}` : part,
    )
    .join('');
  return /^(?:[\p{N}.]+|∂?\p{L}+)(?:[_^]\w+)?!?$/u.test(text) ? text : `(${text})`;
}

function fractionAt(bar: Rule, near: readonly Word[]): { word: Word; parts: Word[] } | undefined {
  const y = centreY(bar);
  const isOnAxis = (word: Word) => Math.abs(centreY(word) - y) < 0.2 * word.size;
  const beside = near.find((word) => {
    const gap = Math.max(word.left - bar.right, bar.left - word.right);
    return isOnAxis(word) && gap > -1 && gap < NEIGHBOUR_REACH * word.size;
  });
  if (!beside) return undefined;
  const { size } = beside;
  const within = near.filter((word) => word.right > bar.left + 1 && word.left < bar.right - 1);
  const close = within.filter((word) => Math.abs(centreY(word) - y) < HALF_REACH * Math.min(size, word.size));
  const isScript = (word: Word) => close.some((base) => word.size < base.size && onOneLine(base, word));
  const parts = within.filter((word) => close.includes(word) || isScript(word));
  const halves = [parts.filter((word) => centreY(word) < y), parts.filter((word) => centreY(word) >= y)];
  const isCentred = (half: Word[]) => half.length > 0 && Math.abs(centreX(union(half)) - centreX(bar)) < 0.3 * size;
  if (!halves.every(isCentred) || Math.abs(width(union(parts)) - width(bar)) > OVERHANG * size) return undefined;
  if (halves.some((half) => rowsOf(half).length > 1)) return undefined;
  const text = halves.map((half) => term(lineOf(half))).join('/');
  const bottom = y + (AXIS + 0.2) * size;
  const font = { ...beside.font, italic: false };
  return {
    word: { ...beside, font, text, left: bar.left, right: bar.right, top: bottom - size, bottom, spaceBefore: true },
    parts,
  };
}

export function withFractionsJoined(words: Word[], rules: readonly Rule[]): Word[] {
  const bars = rules.filter((rule) => rule.horizontal && width(rule) < LONGEST_BAR);
  if (bars.length === 0 || bars.length > MAX_BARS) return words;
  const sorted = words.toSorted((a, b) => centreY(a) - centreY(b));
  const replaced = new Map<Word, Word[]>();
  for (const bar of bars) {
    const near = between(sorted, centreY, bar.top - SEARCH, bar.bottom + SEARCH).filter(
      (word) => word.right > bar.left - SEARCH && word.left < bar.right + SEARCH && !replaced.has(word),
    );
    const fraction = near.length < MAX_WORDS ? fractionAt(bar, near) : undefined;
    fraction?.parts.forEach((part, i) => replaced.set(part, i === 0 ? [fraction.word] : []));
  }
  return replaced.size === 0 ? words : words.flatMap((word) => replaced.get(word) ?? [word]);
}
