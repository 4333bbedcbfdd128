/** Paragraphs that go on in the next column or on the next page. */

import type { Block } from '../../document/tree.js';
import { type Body, sameSize } from './look.js';
import { append, isPassage, lastLine, type Passage, type Piece } from './paragraphs.js';
import { endsSentence, startsLower } from './patterns.js';
import { runsOn } from './wrapping.js';

/** It stops in the middle of a sentence, at the margin. */
const isOpen = (passage: Passage) => passage.kind === 'text' && passage.full && !endsSentence(lastLine(passage).text);

/** Nothing shows it to start a paragraph. */
function mayResume({ kind, marker, lines: [first, second], column }: Passage): boolean {
  if (kind !== 'text' || marker) return false;
  return startsLower(first.text) || first.left - (second?.left ?? column.left) < 0.5 * first.size;
}

function resumes(open: Passage, next: Passage, isAdjacent: boolean, body: Body): boolean {
  const [end, start] = [lastLine(open), next.lines[0]];
  if (!mayResume(next) || !sameSize(end.size, start.size, body)) return false;
  const isNextColumn = open.column !== next.column && start.top < end.top;
  if (runsOn(end, start)) return !isAdjacent || open.column !== next.column;
  return (
    isNextColumn && isAdjacent && open.lines.length > 1 && next.lines.length > 1 && end.look.font === start.look.font
  );
}

export type Part = 'text' | 'float' | 'heading';

/** Joins the halves of paragraphs that a column's end, a table or a figure came between. */
export function joinSplitParagraphs(pieces: readonly Piece[], partOf: (piece: Piece) => Part, body: Body): Piece[] {
  const joined: Piece[] = [];
  let open: Passage | undefined;
  for (const piece of pieces) {
    const part = partOf(piece);
    if (part === 'text' && isPassage(piece)) {
      if (open && resumes(open, piece, joined.at(-1) === open, body)) {
        const { left } = open;
        for (const line of piece.lines) append(open, line);
        for (const line of piece.breaks) open.breaks.add(line);
        Object.assign(open, { left, full: piece.full });
        if (!isOpen(open)) open = undefined;
        continue;
      }
      open = isOpen(piece) ? piece : undefined;
    } else if (part === 'heading') open = undefined;
    joined.push(piece);
  }
  return joined;
}

/** Flags the page's first and last blocks for the stitcher. */
export function flagEdges(blocks: readonly Block[], pieces: readonly Piece[]): void {
  const [first, last] = [pieces[0], pieces.at(-1)];
  const [start, end] = [blocks[0], blocks.at(-1)];
  const isDivisible = ({ type }: Block) => type === 'table' || type === 'code_block';
  if (
    start &&
    (isDivisible(start) || (isPassage(first) && start.type === 'paragraph' && !start.role && mayResume(first)))
  ) {
    start.flow = { ...start.flow, resumes: true };
  }
  if (end && (isDivisible(end) || (isPassage(last) && end.type !== 'heading' && !end.role && isOpen(last)))) {
    end.flow = { ...end.flow, open: true };
  }
}
