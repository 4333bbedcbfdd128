/** Prominent text that its surroundings show to be no heading. */

import { centreX } from '../geometry.js';
import type { Body } from '../look.js';
import { isPassage, lastLine, type Passage, type Piece } from '../paragraphs.js';
import { endsSentence, numberDepth } from '../patterns.js';
import type { FoundHeading } from './index.js';
import { LARGE, VERY_LARGE } from './typography.js';

type Headings = ReadonlyMap<Piece, FoundHeading>;

/** Points. */
const CENTRED = 2;

/** The authors and affiliations between a title and the heading of the first paragraph. */
function bylinesUnder(title: Passage, pieces: readonly Piece[]): Piece[] {
  const isProse = (passage: Passage) =>
    passage.lines.length - passage.breaks.size > 2 || endsSentence(lastLine(passage).text);
  const isCentred = (passage: Passage) =>
    Math.abs(centreX(passage) - centreX(title)) < CENTRED && Math.abs(passage.left - title.left) > CENTRED;
  const isPlainLine = ({ lines, column }: Passage) =>
    !lines[0].look.bold && (column === title.column || lines.length === 1);
  const below = pieces.slice(pieces.indexOf(title) + 1).filter(isPassage);
  const between = below.slice(0, Math.max(below.findIndex(isProse) - 1, 0));
  return between.filter((passage) => isCentred(passage) || isPlainLine(passage));
}

/** Of two headings in about one size, the first ranks higher if it differs from the second in any way. */
const outranks = ({ style, reason }: FoundHeading, next: FoundHeading) =>
  style.size > next.style.size || (style.size * LARGE > next.style.size && reason !== next.reason);

/** Headings with nothing below them before one of their own rank, as on a cover. */
function emptyHeadings(pieces: readonly Piece[], headings: Headings): Piece[] {
  const empty: Piece[] = [];
  let next: Piece | undefined;
  let following: FoundHeading | undefined;
  for (const piece of pieces.toReversed()) {
    const found = headings.get(piece);
    const isEmpty = found && (!next || (following && !outranks(found, following)));
    if (isEmpty) empty.push(piece);
    // What is taken back at the foot of a panel is that panel's text.
    if (!isEmpty || (next && next.top < piece.bottom)) [next, following] = [piece, isEmpty ? undefined : found];
  }
  return empty;
}

/** The titles of parts, in a table of contents, name headings and are none. */
function withinContents(pieces: readonly Piece[]): Piece[] {
  const isEntry = (piece: Piece) => isPassage(piece) && piece.kind === 'contents';
  const contents = pieces.slice(pieces.findIndex(isEntry), pieces.findLastIndex(isEntry) + 1);
  return contents.filter(isEntry).length > contents.length / 2 ? contents : [];
}

/** Only guesses are doubted. A number vouches for a heading, and so does being the largest on its page. */
export function doubtfulHeadings(pieces: readonly Piece[], headings: Headings, body: Body, pageIndex: number): Piece[] {
  const [largest] = [...headings].sort(([, a], [, b]) => b.style.size - a.style.size);
  if (!largest) return [];
  const [title, { style }] = largest;
  const hasByline = pageIndex === 0 && isPassage(title) && style.size > VERY_LARGE * body.size;
  const unvouched = [...(hasByline ? bylinesUnder(title, pieces) : []), ...emptyHeadings(pieces, headings)].filter(
    (piece) => piece !== title && !numberDepth(headings.get(piece)?.text ?? ''),
  );
  return [...unvouched, ...withinContents(pieces)].filter((piece) => headings.get(piece)?.confidence);
}
