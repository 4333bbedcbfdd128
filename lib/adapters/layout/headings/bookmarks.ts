/** Finds on a page the headings that its bookmarks name. */

import type { OutlineEntry } from '../../adapter.js';
import { groupBy } from '../geometry.js';
import { splitLine } from '../lines.js';
import { divisionLabel, sectionNumber } from '../patterns.js';
import { flatMap } from '../tally.js';
import type { Candidate } from './typography.js';

/** What a heading may have beyond its bookmark's title. */
const EXTRA_CHARS = 70;
/** Ems. */
const TAB = 1.5;
const LETTER_LABEL = /^[A-Z]{1,4}\.? /;
/** Points of size that bold type is worth. */
const BOLD_WEIGHT = 0.5;

/** A text reduced to what two renderings of one title have in common. */
const gist = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** With and without its number, which only one of a heading and its bookmark may have. */
function keysOf(text: string): string[] {
  const label = divisionLabel(text) ?? sectionNumber(text) ?? LETTER_LABEL.exec(text)?.[0];
  return (label ? [text, text.slice(label.length)] : [text]).map(gist).filter(Boolean);
}

/** A reference manual's entry starts with the bookmarked name, and a title follows after a tab. */
function keywordOf({ passage }: Candidate): string[] {
  const [name, title] = splitLine(passage.lines[0], TAB);
  return name && title ? [gist(name.text)].filter(Boolean) : [];
}

function prominence({ passage }: Candidate): number {
  const { size, look } = passage.lines[0];
  return Math.round(2 * (size + (look.font.bold ? BOLD_WEIGHT : 0)));
}

/** Each bookmark names at most one candidate: the most prominent one with its words, and of equals the first. */
export function bookmarked(candidates: readonly Candidate[], bookmarks: readonly OutlineEntry[]) {
  const found = new Map<Candidate, OutlineEntry>();
  if (bookmarks.length === 0) return found;
  const longest = bookmarks.reduce((most, { title }) => Math.max(most, title.length + EXTRA_CHARS), 0);
  const keyed = flatMap(
    candidates.filter(({ text }) => text.length <= longest),
    (candidate) =>
      keysOf(candidate.text)
        .concat(keywordOf(candidate))
        .map((key) => ({ key, candidate })),
  );
  const byKey = groupBy(keyed, ({ key }) => key);
  for (const bookmark of bookmarks) {
    const [best] = flatMap(keysOf(bookmark.title), (key) => byKey.get(key) ?? [])
      .map(({ candidate }) => candidate)
      .filter((candidate) => !found.has(candidate))
      .sort((a, b) => prominence(b) - prominence(a));
    if (best) found.set(best, bookmark);
  }
  return found;
}
