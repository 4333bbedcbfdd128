/** Block quotations: tagged as such, or set in from both margins under a paragraph of full width. */

import { enclosingTag } from './look.js';
import { isPassage, type Passage, type Piece } from './paragraphs.js';

/** Ems. */
const INSET = 1.4;
const LOPSIDED = 1.5;
const FEWEST_LINES = 3;

function isInset(passage: Passage, above: Passage): boolean {
  const { lines, breaks, column, marker } = passage;
  if (marker || breaks.size > 0 || lines.length < FEWEST_LINES || above.column !== column) return false;
  const em = lines[0].size;
  const [left, right] = [(passage.left - above.left) / em, (column.right - passage.right) / em];
  const isFlush = lines.slice(1).every((line) => line.left - passage.left < em / 4);
  const isUnderProse = !above.marker && above.left - column.left < em && column.right - above.right < INSET * em;
  return isFlush && isUnderProse && left > INSET && right > INSET && Math.abs(left - right) < LOPSIDED;
}

export function findQuotes(pieces: readonly Piece[]): Set<Piece> {
  return new Set(
    pieces.filter((piece, i) => {
      if (!isPassage(piece) || piece.kind !== 'text') return false;
      const above = pieces[i - 1];
      if (!piece.marker && enclosingTag(piece.lines[0].words[0], /^BlockQuote$/)) return true;
      return isPassage(above) && above.lines.length > 1 && isInset(piece, above);
    }),
  );
}
