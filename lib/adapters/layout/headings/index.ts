/** Which passages are headings: by their tags, by bookmarks, or by how they stand out from the body. */

import type { OutlineEntry } from '../../adapter.js';
import { tenths, union } from '../geometry.js';
import { type Body, enclosingTag } from '../look.js';
import { isPassage, lastLine, type Passage, type Piece, plainText } from '../paragraphs.js';
import { divisionLabel, isCapitals, isCaption, sectionNumber } from '../patterns.js';
import { flatMap } from '../tally.js';
import { bookmarked } from './bookmarks.js';
import { doubtfulHeadings } from './doubts.js';
import { byPosition, byTypography, type Candidate, LARGE, MAX_LINES, type Verdict } from './typography.js';

/** What tells headings of different levels apart. */
export interface HeadingStyle {
  size: number;
  bold: boolean;
  capitals: boolean;
}

export interface FoundHeading extends Verdict {
  text: string;
  style: HeadingStyle;
}

export interface Surroundings {
  body: Body;
  pageIndex: number;

  bookmarks: readonly OutlineEntry[];
  /** The document shows no heading in type of its own, as typescripts and scans do not. */
  isPlain: boolean;
}

const MAX_CHARS = 200;
/** Ems between "Chapter 4" and its title. */
const LABEL_GAP = 4;
const HEADING_ROLE = /^(?:H[1-6]?|Title)$/;
const BARE_NUMBER = /^(?:\d{1,2}|[IVX]+)\.?$/;

function isLabelOf(label: Passage, title: Passage, body: Body): boolean {
  const isLarge = ({ lines }: Passage) => lines[0].size > LARGE * body.size;
  if (!isLarge(title) || label.lines.length > 1 || title.lines.length > MAX_LINES) return false;
  const { text } = label.lines[0];
  const isLabel = divisionLabel(text) === text || (BARE_NUMBER.test(text) && isLarge(label));
  return (
    isLabel &&
    Math.abs(title.top - label.bottom) < LABEL_GAP * title.lines[0].size &&
    !sectionNumber(title.lines[0].text)
  );
}

/** "Chapter 4" on a line of its own is the start of the title below it. */
function withLabelsJoined(pieces: readonly Piece[], body: Body): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const label = joined.at(-1);
    if (isPassage(label) && isPassage(piece) && isLabelOf(label, piece, body)) {
      joined[joined.length - 1] = { ...piece, ...union([label, piece]), lines: [label.lines[0], ...piece.lines] };
    } else joined.push(piece);
  }
  return joined;
}

function verdictOn(
  candidate: Candidate,
  bookmark: OutlineEntry | undefined,
  { pageIndex, isPlain }: Surroundings,
): Verdict | undefined {
  const { passage } = candidate;
  const role = enclosingTag(lastLine(passage).words.at(-1), HEADING_ROLE)?.role;
  if (role) return { level: role === 'H' ? undefined : Number(role[1]) || 1, reason: `tagged ${role}` };
  // A bookmark of the page before has more likely found its heading there.
  if (bookmark && (bookmark.part === pageIndex || byTypography(candidate))) {
    return { level: bookmark.level, reason: `named by the level ${bookmark.level} bookmark "${bookmark.title}"` };
  }
  if (passage.kind !== 'text') return undefined;
  return byTypography(candidate) ?? (isPlain ? byPosition(candidate) : undefined);
}

function styleOf({ passage, text }: Candidate): HeadingStyle {
  const { size, look } = lastLine(passage);
  return { size: tenths(size), bold: look.font.bold, capitals: isCapitals(text) };
}

export function findHeadings(all: readonly Piece[], surroundings: Surroundings) {
  const { body, pageIndex, bookmarks } = surroundings;
  const pieces = withLabelsJoined(all, body);
  const candidates = flatMap(pieces, (passage, i): Candidate[] => {
    if (!isPassage(passage) || passage.kind === 'contents' || passage.lines.length > MAX_LINES + 2) return [];
    const text = plainText(passage);
    if (text.length > MAX_CHARS || isCaption(text)) return [];
    return [{ passage, text, before: pieces[i - 1], after: pieces[i + 1], body }];
  });
  const named = bookmarked(candidates, bookmarks);
  const headings = new Map<Piece, FoundHeading>();
  for (const candidate of candidates) {
    const verdict = verdictOn(candidate, named.get(candidate), surroundings);
    if (verdict) headings.set(candidate.passage, { text: candidate.text, style: styleOf(candidate), ...verdict });
  }
  for (const piece of doubtfulHeadings(pieces, headings, body, pageIndex)) headings.delete(piece);
  return { pieces, headings };
}
