/** One scale of heading levels for the whole document, from the headings of the sampled pages. */

import { commonest, runsOf } from '../geometry.js';
import type { Body } from '../look.js';
import { divisionLabel, numberDepth, sectionNumber } from '../patterns.js';
import type { FoundHeading, HeadingStyle } from './index.js';
import { LARGE } from './typography.js';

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
const DEEPEST_GUESS = 4;

/** Positive if `a` is the more prominent, and 0 if the two are one style. */
function compare(a: HeadingStyle, b: HeadingStyle, sizeNoise: number): number {
  if (Math.abs(a.size - b.size) > (sizeNoise / 2) * Math.max(a.size, b.size)) return a.size - b.size;
  // Among bold headings, capitals are more often an abbreviation than a rank.
  return a.bold || b.bold ? Number(a.bold) - Number(b.bold) : Number(a.capitals) - Number(b.capitals);
}

const usual = (values: readonly number[]) => commonest(values, (value) => value);

/** The depth of "2.1" and deeper numbers. A lone "2" may count steps or examples at any level. */
const dottedDepth = (text: string) => (sectionNumber(text)?.includes('.') ? numberDepth(text) : undefined);

/** Tags and bookmarks may show what level numbered sections have. Otherwise they rank below a title, if there is one. */
function numberOffsetOf(groups: readonly FoundHeading[][]): number {
  const stated = groups.flat().flatMap(({ level, text }) => {
    const depth = dottedDepth(text);
    return level && depth ? [level - depth] : [];
  });
  if (stated.length > 0) return Math.max(usual(stated) ?? 0, 0);
  const at = groups.findIndex((group) => depthOf(group) !== undefined);
  const hasChapters = groups.flat().some(({ text }) => divisionLabel(text));
  return at > 0 && depthOf(groups[at] ?? []) === 1 && !hasChapters ? 1 : 0;
}

/** The depth of the numbers that most headings of one style have. */
function depthOf(group: readonly FoundHeading[]): number | undefined {
  const depths = group.flatMap(({ text }) => numberDepth(text) ?? []);
  return depths.length >= group.length / 2 ? Math.min(...new Set(depths)) : undefined;
}

/** The level of each style that tags, bookmarks or numbers give. */
function knownLevels(groups: readonly FoundHeading[][], numberOffset: number): (number | undefined)[] {
  const firstNumbered = groups.find((group) => depthOf(group) !== undefined);
  return groups.map((group) => {
    const depth = depthOf(group);
    const byNumber = depth && (depth > 1 || group === firstNumbered) ? depth + numberOffset : undefined;
    return usual(group.flatMap(({ level }) => level ?? [])) ?? byNumber;
  });
}

export function scaleOf(headings: readonly FoundHeading[], body: Body): Scale {
  const { sizeNoise } = body;
  const isModest = (style: HeadingStyle) => style.size < LARGE * body.size;
  // Bookmarked entries in the body's own type say nothing of styles, but that modest headings rank below them.
  const isEntry = ({ level, style }: FoundHeading) => level !== undefined && isModest(style) && !style.bold;
  const entryLevel = usual(headings.filter(isEntry).flatMap(({ level }) => level ?? [])) ?? 0;
  const sorted = headings.filter((found) => !isEntry(found)).sort((a, b) => compare(b.style, a.style, sizeNoise));
  const groups = runsOf(sorted, (_, next, run) => compare(run[0].style, next.style, sizeNoise) === 0);
  const numberOffset = numberOffsetOf(groups);
  const known = knownLevels(groups, numberOffset);
  let level = 0;
  const tiers = groups.map(([{ style }], i) => {
    // The many styles of a title page must not push the sections down.
    const below = known.slice(i + 1).find((other) => other !== undefined) ?? Infinity;
    const ceiling = known[i - 1] ? DEEPEST : Math.max(DEEPEST_GUESS, level);
    const guess = Math.min(level + 1, Math.max(below - 1, level, 1), ceiling);
    level = known[i] ?? (isModest(style) ? Math.max(guess, Math.min(entryLevel + 1, DEEPEST)) : guess);
    return { style, level };
  });
  return { tiers, numberOffset, sizeNoise };
}

/** A heading's level, and why, unless its tag or bookmark says so. */
export function levelOf({ level, text, style }: FoundHeading, scale: Scale): { level: number; reason?: string } {
  if (level) return { level };
  const depth = dottedDepth(text);
  if (depth) {
    return {
      level: Math.min(depth + scale.numberOffset, DEEPEST),
      reason: `level from its number ${sectionNumber(text)}`,
    };
  }
  const { tiers, sizeNoise } = scale;
  const rank = tiers.filter((tier) => compare(tier.style, style, sizeNoise) > 0).length;
  const [above, next] = [tiers[rank - 1]?.level ?? 0, tiers[rank]];
  const reason = `heading style ${rank + 1} by size and weight`;
  if (next && compare(next.style, style, sizeNoise) === 0) return { level: next.level, reason };
  // A style that the sample missed goes between its neighbours, or with the upper one if there is no room.
  return { level: Math.min(above + 1, Math.max((next?.level ?? Infinity) - 1, above, 1), DEEPEST), reason };
}
