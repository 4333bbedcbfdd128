/** Which passages are headings: by their tags, by bookmarks, or by how they stand out from the body. */

import type { OutlineEntry } from '../adapter.js';
import { centreX, tenths, union } from './geometry.js';
import { MATH_FONT } from './inlines.js';
import { splitLine } from './lines.js';
import { type Body, enclosingTag, isOtherTypeface, isSmaller, sameSize } from './look.js';

import { isPassage, lastLine, type Passage, type Piece, plainText } from './paragraphs.js';
import {
  divisionLabel,
  endsSentence,
  gist,
  isCapitals,
  isCaption,
  isSourceNote,
  numberDepth,
  sectionNumber,
  startsLower,
} from './patterns.js';
import { hasUnspacedText } from './wrapping.js';

/** What tells headings of different levels apart. */
export interface HeadingStyle {
  size: number;
  bold: boolean;
  capitals: boolean;
}

export interface FoundHeading {
  text: string;
  style: HeadingStyle;
  /** The level that a tag or bookmark gives it. */
  level?: number;
  reason: string;
  confidence?: number;
}

export interface Surroundings {
  body: Body;
  pageIndex: number;
  /** The bookmarks that point at this page. */
  bookmarks: readonly OutlineEntry[];
  /** The document shows no heading in type of its own, as typescripts and scans do not. */
  isPlain: boolean;
}

/** Sizes against the body. */
const LARGE = 1.14;
const VERY_LARGE = 1.45;
const SMALLEST = 0.84;
/** Points. Where smaller type than this is commonest, it is notes and labels, and no measure for headings. */
const SMALL_PRINT = 7.5;
const MAX_CHARS = 200;
const MAX_PLAIN_CHARS = 120;
const MAX_PLAIN_WORDS = 7;
/** Ems of white space within a line, which make it a row of fields. */
const FIELD_GAP = 4;
/** What a label such as "Appendix A:" adds to a bookmark's title. */
const LABEL_CHARS = 20;
const MAX_LINES = 3;

const HEADING_ROLE = /^(?:H[1-6]?|Title)$/;
const FULL_STOP = /[^.][.。．,，;]["”’)]?$/;
const ADMONITION = /^(?:note|tip|hint|warning|caution|important|hinweis|achtung|注意|警告|提示|小心|重要)[:：]?$/i;
const NOT_A_TITLE = /[=@<\ufffd]|https?:|www\./;

function styleOf(passage: Passage): HeadingStyle {
  const { size, look } = lastLine(passage);
  return { size: tenths(size), bold: look.font.bold, capitals: isCapitals(plainText(passage)) };
}

const withoutNumber = (text: string) => text.slice((divisionLabel(text) ?? sectionNumber(text) ?? '').length);

/** Each bookmark names at most one passage: the most prominent one with its words. */
function bookmarked(passages: readonly Passage[], bookmarks: readonly OutlineEntry[]): Map<Passage, OutlineEntry> {
  const found = new Map<Passage, OutlineEntry>();
  const longest = bookmarks.reduce((most, { title }) => Math.max(most, title.length + LABEL_CHARS), 0);
  const short = passages.filter(
    (passage) => passage.lines.length <= MAX_LINES + 1 && plainText(passage).length <= longest,
  );
  const byGist = new Map<string, Passage[]>();
  const keysOf = (text: string) =>
    [...new Set([text, withoutNumber(text), text.replace(/^[A-Z]{1,4}\.? /, '')])].map(gist);
  for (const passage of short) {
    for (const key of keysOf(plainText(passage)))
      if (key && !byGist.get(key)?.push(passage)) byGist.set(key, [passage]);
  }
  const weight = ({ lines: [{ size, look }] }: Passage) => size + (look.font.bold ? 0.5 : 0);
  for (const bookmark of bookmarks) {
    const named = keysOf(bookmark.title)
      .flatMap((key) => byGist.get(key) ?? [])
      .filter((passage) => !found.has(passage));
    if (named.length > 0)
      found.set(
        named.reduce((a, b) => (weight(b) > weight(a) + 0.1 ? b : a)),
        bookmark,
      );
  }
  return found;
}

function hasTitleWording(passage: Passage, text: string): boolean {
  const letters = text.replace(/[^\p{L}]/gu, '').length;
  if (letters < 2 || letters < 0.4 * text.replace(/[\s.]/g, '').length || NOT_A_TITLE.test(text)) return false;
  if (startsLower(text) && FULL_STOP.test(text)) return false;
  const { marker, lines } = passage;
  if (splitLine(lines[0], FIELD_GAP).length > 1 && !sectionNumber(text)) return false;
  return (
    marker?.kind !== 'bullet' &&
    marker?.kind !== 'dash' &&
    !isSourceNote(text) &&
    !MATH_FONT.test(lines[0].look.font.name)
  );
}

/** How a passage of about the body's size differs from the body. */
function traitsOf(passage: Passage, text: string, body: Body): string[] {
  const all = (has: (look: Passage['lines'][0]['look']) => boolean) => passage.lines.every((line) => has(line.look));
  const { size } = lastLine(passage);
  const isLinked = passage.lines[0].words.some((word) => word.url);
  const traits = {
    bold: all((look) => look.bold) && !body.font.bold,
    capitals: isCapitals(text) && text.length > 5,
    coloured: all((look) => look.uniform && look.color !== body.color) && !isLinked,
    'another typeface': all((look) => isOtherTypeface(look, body)),
    italic: all((look) => look.italic) && !body.font.italic,
    numbered: (sectionNumber(text)?.includes('.') ?? false) || divisionLabel(text) !== undefined,
    larger:
      size > body.size &&
      !sameSize(size, body.size, body) &&
      (size > LARGE * body.size || !hasUnspacedText(text) || isOtherTypeface(lastLine(passage).look, body)),
  };
  return Object.entries(traits).flatMap(([name, holds]) => (holds ? [name] : []));
}

interface Neighbours {
  before?: Piece;
  after?: Piece;
}

const gapAbove = (passage: Passage, before?: Piece) =>
  before && before.top < passage.top ? (passage.top - before.bottom) / passage.lines[0].size : Infinity;

/** A heading in body-sized type stands apart, and heads something that does not look like itself. */
function headsText(passage: Passage, { before, after }: Neighbours, body: Body): boolean {
  if (!after) return false;
  if (gapAbove(passage, before) < 0.3 && isPassage(before) && !before.lines[0].look.bold) return false;
  if (!isPassage(after)) return true;
  const [line, next] = [lastLine(passage), after.lines[0]];
  if (sectionNumber(next.text) && sectionNumber(passage.lines[0].text) && !after.marker?.kind.startsWith('n'))
    return true;
  const looksSame = next.look.uniform && next.look.font === line.look.font && next.look.color === line.look.color;
  const isAlike = looksSame && sameSize(next.size, line.size, body) && isCapitals(next.text) === isCapitals(line.text);
  return !isAlike && gapAbove(after, passage) < 8;
}

function byTypography(passage: Passage, text: string, neighbours: Neighbours, body: Body) {
  const { size } = lastLine(passage);
  const scale = size / Math.max(body.size, SMALL_PRINT);
  if (passage.lines.length > MAX_LINES + (scale > VERY_LARGE ? 1 : 0)) return undefined;
  if (scale < LARGE && (text.length > MAX_PLAIN_CHARS || startsLower(text))) return undefined;
  const traits = traitsOf(passage, text, body);
  if (traits.length === 0 || !hasTitleWording(passage, text)) return undefined;
  const described = [`${tenths(size)} pt`, ...traits.filter((trait) => trait !== 'larger')].join(', ');
  const reason = `${described} against a ${tenths(body.size)} pt body`;
  const isSentence =
    (FULL_STOP.test(text) || text.endsWith(':')) && text.split(' ').length > (sectionNumber(text) ? 12 : 8);
  if (scale >= LARGE && traits.includes('larger')) {
    if (scale < VERY_LARGE && (isSentence || (startsLower(text) && !traits.includes('bold')))) return undefined;
    return { reason, confidence: scale >= VERY_LARGE || traits.length > 1 ? 90 : 75 };
  }
  const { after } = neighbours;
  const headed =
    isPassage(after) && (after.lines.length > 1 || after.kind === 'contents') ? after.lines[0].size : undefined;
  if (
    size < SMALLEST * Math.max(Math.min(body.size, headed ?? Infinity), SMALL_PRINT) ||
    text.length > MAX_PLAIN_CHARS ||
    passage.breaks.size > 1 ||
    startsLower(text)
  )
    return undefined;
  if (ADMONITION.test(text) || isSentence || (FULL_STOP.test(text) && !sectionNumber(text)) || /: .*\d$/.test(text))
    return undefined;
  const isEnough = (trait?: string) =>
    trait === 'bold' || trait === 'capitals' || (trait === 'coloured' && !!headed && passage.lines.length === 1);
  if (traits.length < 2 && (isSmaller(size, body) || !isEnough(traits[0]))) return undefined;
  if (!headsText(passage, neighbours, body)) return undefined;
  return { reason: `${reason}; short and set apart`, confidence: traits.length > 1 ? 75 : 60 };
}

/** In a plain document, a short line in title case or with a number, alone above a paragraph. */
function byPosition(passage: Passage, text: string, { before, after }: Neighbours, body: Body) {
  const words = text.split(' ');
  const isTitleCase =
    words.every((word) => word.length < 4 || /^\P{L}*\p{Lu}/u.test(word)) && /^\p{Lu}.*\p{L}$/u.test(text);
  const isShort =
    passage.lines.length === 1 && !passage.full && words.length <= MAX_PLAIN_WORDS && !FULL_STOP.test(text);
  if (!isShort || !(isTitleCase || sectionNumber(text)) || !hasTitleWording(passage, text)) return undefined;
  if (
    isSmaller(passage.lines[0].size, body) ||
    !isPassage(after) ||
    after.marker ||
    after.lines.length < after.breaks.size + 2
  )
    return undefined;
  const [above, below] = [gapAbove(passage, before), gapAbove(after, passage)];
  if (above < Math.max(below - 0.1, 0.8) || below > 2.5 || startsLower(after.lines[0].text)) return undefined;
  return {
    reason: `${words.length} words alone on a line above a paragraph, where no heading has type of its own`,
    confidence: 50,
  };
}

/** The authors and affiliations between a title and the heading of the first paragraph. */
function bylinesUnder(title: Passage, pieces: readonly Piece[]): Piece[] {
  const below = pieces.slice(pieces.indexOf(title) + 1).filter(isPassage);
  const proseAt = below.findIndex(
    (passage) => passage.lines.length - passage.breaks.size > 2 || endsSentence(lastLine(passage).text),
  );
  const isCentred = (box: Passage) =>
    Math.abs(centreX(box) - centreX(title)) < 2 && Math.abs(box.left - title.left) > 2;
  return below
    .slice(0, Math.max(proseAt - 1, 0))
    .filter(
      (passage) =>
        isCentred(passage) ||
        (!passage.lines[0].look.bold && (passage.column === title.column || passage.lines.length === 1)),
    );
}

/** Headings with nothing below them before one of their own rank, as on a cover. */
function emptyHeadings(pieces: readonly Piece[], headings: ReadonlyMap<Piece, FoundHeading>): Piece[] {
  const empty: Piece[] = [];
  let next: Piece | undefined;
  let following: FoundHeading | undefined;
  for (const piece of pieces.toReversed()) {
    const found = headings.get(piece);
    const isEmpty = found && (!next || (following && !isMoreProminent(found, following)));
    if (isEmpty) empty.push(piece);
    // What is taken back at the foot of a panel is that panel's text.
    if (!isEmpty || (next && next.top < piece.bottom)) [next, following] = [piece, isEmpty ? undefined : found];
  }
  return empty;
}

/** Takes back the guesses that their surroundings speak against. The page's largest heading stays. */
function withdrawDisplayText(
  pieces: readonly Piece[],
  headings: Map<Piece, FoundHeading>,
  { body, pageIndex }: Surroundings,
): void {
  const sizeOf = (piece: Piece) => headings.get(piece)?.style.size ?? 0;
  const title = pieces.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a), pieces[0] as Piece);
  const hasByline = pageIndex === 0 && isPassage(title) && sizeOf(title) > VERY_LARGE * body.size;
  for (const piece of [...(hasByline ? bylinesUnder(title, pieces) : []), ...emptyHeadings(pieces, headings)]) {
    const found = headings.get(piece);
    if (piece !== title && found?.confidence && !numberDepth(found.text)) headings.delete(piece);
  }
  // The titles of parts, in a table of contents, name headings and are none.
  const isEntry = (piece: Piece) => isPassage(piece) && piece.kind === 'contents';
  const entries = pieces.slice(pieces.findIndex(isEntry), pieces.findLastIndex(isEntry) + 1);
  if (entries.filter(isEntry).length <= entries.length / 2) return;
  for (const piece of entries)
    if (headings.get(piece)?.confidence && piece.top > (entries[0]?.top ?? 0)) headings.delete(piece);
}

/** Of two headings in one size, the first may differ from the second in any way, and so be above it. */
const isMoreProminent = ({ style, reason }: FoundHeading, next: FoundHeading) =>
  style.size > next.style.size || (style.size * LARGE > next.style.size && reason !== next.reason);

/** "Chapter 4" on a line of its own is the start of the title below it. */
function withLabelsJoined(pieces: readonly Piece[], body: Body): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const label = joined.at(-1);
    if (isPassage(label) && isPassage(piece) && label.lines.length === 1 && piece.lines.length <= MAX_LINES) {
      const { text, size } = label.lines[0];
      const isLabel =
        divisionLabel(text) === text || (/^(?:\d{1,2}|[IVX]+)\.?$/.test(text) && size > LARGE * body.size);
      if (
        isLabel &&
        piece.lines[0].size > LARGE * body.size &&
        gapAbove(piece, label) < 4 &&
        !sectionNumber(piece.lines[0].text)
      ) {
        joined[joined.length - 1] = { ...piece, ...union([label, piece]), lines: [label.lines[0], ...piece.lines] };
        continue;
      }
    }
    joined.push(piece);
  }
  return joined;
}

export function findHeadings(all: readonly Piece[], surroundings: Surroundings) {
  const { body, bookmarks, isPlain } = surroundings;
  const pieces = withLabelsJoined(all, body);
  const named = bookmarked(
    pieces.filter(isPassage).filter(({ kind }) => kind !== 'contents'),
    bookmarks,
  );
  const headings = new Map<Piece, FoundHeading>();
  pieces.forEach((piece, i) => {
    if (!isPassage(piece) || piece.kind === 'contents' || piece.lines.length > MAX_LINES + 2) return;
    const text = plainText(piece);
    if (text.length > MAX_CHARS || isCaption(text)) return;
    const role = enclosingTag(piece.lines[0].words.at(-1), HEADING_ROLE)?.role;
    const bookmark = named.get(piece);
    let verdict: Omit<FoundHeading, 'text' | 'style'> | undefined;
    if (role) verdict = { level: role === 'H' ? undefined : Number(role[1]) || 1, reason: `tagged ${role}` };
    else if (bookmark)
      verdict = { level: bookmark.level, reason: `named by the level ${bookmark.level} bookmark "${bookmark.title}"` };
    else if (piece.kind === 'text') {
      const neighbours = { before: pieces[i - 1], after: pieces[i + 1] };
      verdict =
        byTypography(piece, text, neighbours, body) ??
        (isPlain ? byPosition(piece, text, neighbours, body) : undefined);
    }
    if (verdict) headings.set(piece, { ...verdict, text, style: styleOf(piece) });
  });
  if (headings.size > 0) withdrawDisplayText(pieces, headings, surroundings);
  return { pieces, headings };
}
