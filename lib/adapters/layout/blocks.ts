/** Classified passages to the blocks of the document tree. */

import { type Block, type Heading, type Marks, paragraph, type Paragraph, type Role } from '../../document/tree.js';
import { walkBlocks } from '../../document/walk.js';
import { type ListEntry, nestLists } from '../shared/lists.js';
import { codeText } from './code.js';
import { withShortLeader } from './contents.js';
import type { Note } from './footnotes.js';
import { holdsCentre, overlapX, overlapY, toBbox, union } from './geometry.js';
import type { FoundHeading } from './headings/index.js';
import { levelOf, type Scale } from './headings/scale.js';
import { type InlineOptions, linesToInlines } from './inlines.js';
import { type Line, withoutStart } from './lines.js';
import type { Membership } from './lists.js';
import type { Box } from './page.js';
import { isPassage, type Passage, type Piece, plainText } from './paragraphs.js';
import { isCaption, isSourceNote, isTableCaption } from './patterns.js';
import { flatMap } from './tally.js';

export interface Writing {
  scale: Scale;
  inline: InlineOptions;
  /** Notes where on the page a block lies. */
  place<T extends Block>(block: T, box: Box): T;
}

/** Ems between a caption and its table. */
const CAPTION_GAP = 4;

/** By their words, since the lines of a right-to-left page are mirrored. */
const boxOfLines = (lines: readonly Line[]) => union(flatMap(lines, ({ words }) => [words[0]!, words.at(-1)!]));

export function roleOf({ lines, kind }: Passage): Role | undefined {
  const { text } = lines[0];
  if (kind !== 'text') return undefined;
  return isCaption(text) ? 'Caption' : isSourceNote(text) ? 'Note' : undefined;
}

/** What all of a caption or a running line is set in is its style, and no emphasis. */
const withoutStyle = (lines: readonly Line[], without: Marks = {}): Marks => ({
  code: without.code,
  bold: without.bold === true || lines.every((line) => line.look.bold),
  italic: lines.every((line) => line.look.italic),
});

export function paragraphOf(
  lines: readonly Line[],
  writing: Writing,
  role?: Role,
  breaks?: ReadonlySet<Line>,
): Paragraph {
  const { notes, isCompound } = writing.inline;
  const without = role ? withoutStyle(lines, writing.inline.without) : writing.inline.without;
  const block = paragraph(linesToInlines(lines, { notes, isCompound, without, breaks }));
  if (role) block.role = role;
  return writing.place(block, boxOfLines(lines));
}

function headingOf({ lines }: Passage, found: FoundHeading, writing: Writing): Heading {
  const { level, reason } = levelOf(found, writing.scale);
  const without = {
    code: writing.inline.without?.code,
    bold: true,
    italic: lines.every((line) => line.look.font.italic),
  };
  const evidence = { reason: reason ? `${found.reason}; ${reason}` : found.reason, confidence: found.confidence };
  const inlines = linesToInlines(lines, { ...writing.inline, without });
  return writing.place({ type: 'heading', level, inlines, evidence }, boxOfLines(lines));
}

function textBlockOf(passage: Passage, writing: Writing, isItem: boolean): Block {
  const { lines, kind, breaks, marker } = passage;
  if (kind === 'code') return writing.place({ type: 'code_block', content: codeText(lines) }, boxOfLines(lines));
  if (kind === 'contents') {
    return paragraphOf(lines.map(withShortLeader), {
      ...writing,
      inline: { ...writing.inline, without: { bold: true, italic: true } },
    });
  }
  const own = isItem && marker ? lines.with(0, withoutStart(lines[0], marker.length)) : lines;
  return paragraphOf(own, writing, roleOf(passage), breaks);
}

/** Gives each table the caption next to it; the one above wins, unless another table has taken it. */
function captionTables(pieces: readonly Piece[]): void {
  const taken = new Set<Piece>();
  pieces.forEach((piece, i) => {
    if (isPassage(piece) || piece.block.type !== 'table') return;
    const caption = [pieces[i - 1], pieces[i + 1]]
      .filter(isPassage)
      .find(
        (near) =>
          !taken.has(near) &&
          isTableCaption(near.lines[0].text) &&
          overlapX(near, piece) > 0 &&
          -overlapY(near, piece) < CAPTION_GAP * near.lines[0].size,
      );
    if (!caption) return;
    taken.add(caption);
    piece.block.caption = plainText(caption);
  });
}

function placeOf({ provenance }: Block): Box[] {
  if (!provenance?.bbox) return [];
  const [left, top, right, bottom] = provenance.bbox;
  return [{ left, top, right, bottom }];
}

/** Tells on the first block within `box` why it was not taken for a table. */
export function noteRejectedTable(blocks: readonly Block[], box: Box, reason: string): void {
  const first = blocks.find((block) => !block.evidence && placeOf(block).some((place) => holdsCentre(box, place)));
  if (first) first.evidence = { reason, rejected: 'table' };
}

/** A list lies where its items do. */
function placeList(list: Block): void {
  const boxes: Box[] = [];
  walkBlocks([list], (block) => boxes.push(...placeOf(block)));
  list.provenance = { bbox: toBbox(union(boxes)) };
}

/** What the pieces of a page were found to be, if not plain paragraphs. */
export interface Findings {
  headings: ReadonlyMap<Piece, FoundHeading>;
  members: ReadonlyMap<Piece, Membership>;
  quotes: ReadonlySet<Piece>;
}

export function bodyBlocks(
  pieces: readonly Piece[],
  { headings, members, quotes }: Findings,
  writing: Writing,
): Block[] {
  captionTables(pieces);
  const sequence = pieces.map((piece): Block | ListEntry => {
    if (!isPassage(piece)) return writing.place(piece.block, piece);
    const heading = headings.get(piece);
    const member = members.get(piece);
    if (heading) return headingOf(piece, heading, writing);
    const block = textBlockOf(piece, writing, member !== undefined && !member.continues);
    if (quotes.has(piece)) return { type: 'quote', blocks: [block], provenance: block.provenance };
    return member ? { blocks: [block], ...member } : block;
  });
  const blocks = [...nestLists(sequence)];
  for (const block of blocks) if (block.type === 'list') placeList(block);
  return blocks;
}

export function noteBlocks({ label, passages }: Note, writing: Writing): Block[] {
  if (!label) return passages.map(({ lines }) => paragraphOf(lines, writing, 'Note'));
  const blocks = passages.map(({ lines }) => paragraphOf(lines, writing));
  return [writing.place({ type: 'footnote', label, blocks }, boxOfLines(passages.flatMap(({ lines }) => lines)))];
}
