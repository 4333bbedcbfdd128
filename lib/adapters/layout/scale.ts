/** One scale of heading levels for the whole document, from the headings of the sampled pages. */

import { commonest, runsOf } from './geometry.js';
import type { FoundHeading, HeadingStyle } from './headings.js';
import type { Body } from './look.js';
import { numberDepth, sectionNumber } from './patterns.js';

interface Tier {
  style: HeadingStyle;
  level: number;
}

export interface Scale {
  /** From the most prominent down. */
  tiers: Tier[];
  /** What to add to the depth of a section number, to get its level. */
  numberOffset: number;
  sizeNoise: number;
}

const DEEPEST = 6;

/** Positive if `a` is the more prominent, and 0 if the two are one style. */
function compare(a: HeadingStyle, b: HeadingStyle, sizeNoise: number): number {
  if (Math.abs(a.size - b.size) > (sizeNoise / 2) * Math.max(a.size, b.size)) return a.size - b.size;
  return Number(a.bold) - Number(b.bold);
}

const once = () => 1;

export function scaleOf(headings: readonly FoundHeading[], { sizeNoise }: Body): Scale {
  const sorted = headings.toSorted((a, b) => compare(b.style, a.style, sizeNoise));
  const groups = runsOf(sorted, (last, next, [first = last]) => compare(first.style, next.style, sizeNoise) === 0);
  const stated = groups.map((group) =>
    commonest(
      group.flatMap(({ level }) => level ?? []),
      (level) => level,
      once,
    ),
  );
  const tiers: Tier[] = [];
  const offsets = headings.flatMap(({ level, text }) =>
    level && sectionNumber(text)?.includes('.') ? [level - (numberDepth(text) ?? 0)] : [],
  );
  let numberOffset = commonest(offsets, (offset) => offset, once);
  groups.forEach((group, i) => {
    const depths = group.flatMap(({ text }) => numberDepth(text) ?? []);
    const depth = depths.length >= group.length / 2 ? Math.min(...new Set(depths)) : undefined;
    const next = (tiers.at(-1)?.level ?? 0) + 1;
    // The styles of a title page must not push the sections down.
    const ceiling = stated.slice(i + 1).find((level) => level !== undefined) ?? DEEPEST;
    const byNumber = depth && depth + (numberOffset ?? (next > depth ? 1 : 0));
    const level = stated[i] ?? Math.min(byNumber ?? next, ceiling);
    if (depth) numberOffset ??= level - depth;
    for (const tier of tiers) if (depth && !stated[tiers.indexOf(tier)]) tier.level = Math.min(tier.level, level);
    tiers.push({ style: group[0].style, level });
  });
  return { tiers, numberOffset: Math.max(numberOffset ?? 0, 0), sizeNoise };
}

/** A heading's level, and why. */
export function levelOf({ level, text, style }: FoundHeading, scale: Scale): { level: number; reason?: string } {
  if (level) return { level };
  const number = sectionNumber(text);
  if (number?.includes('.')) {
    const byNumber = number.split('.').length + scale.numberOffset;
    return { level: Math.min(byNumber, DEEPEST), reason: `level from its number ${number}` };
  }
  const above = scale.tiers.filter((tier) => compare(tier.style, style, scale.sizeNoise) > 0);
  const below = scale.tiers[above.length];
  const isSampled = below && compare(below.style, style, scale.sizeNoise) === 0;
  const between = Math.min(
    (above.at(-1)?.level ?? 0) + 1,
    below ? Math.max(below.level - 1, above.at(-1)?.level ?? 1) : DEEPEST,
  );
  return { level: isSampled ? below.level : between, reason: `heading style ${above.length + 1} by size and weight` };
}
