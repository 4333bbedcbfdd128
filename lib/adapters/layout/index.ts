/** Page layout: from positioned words to blocks. Every stage is pure, and this module puts them in order. */

import type { Block } from '../../document/tree.js';
import { isRightToLeft } from './bidi.js';
import { bodyBlocks, noteBlocks, noteRejectedTable, paragraphOf, roleOf, type Writing } from './blocks.js';
import { flagEdges, joinSplitParagraphs, type Part } from './flow.js';
import { findNotes, noteMark, raisedMarks } from './footnotes.js';
import { toBbox } from './geometry.js';
import { findHeadings } from './headings/index.js';
import { scaleOf } from './headings/scale.js';
import type { Line } from './lines.js';
import { findLists } from './lists.js';
import { isRecognized } from './look.js';
import { type Column, isLine, readingOrder } from './order.js';
import { mainDirection, turnBox, turnPage } from './orientation.js';
import type { Box, PageContent } from './page.js';
import { findPanels } from './panels.js';
import { isPassage, passagesOf, type Piece } from './paragraphs.js';
import { type Dropped, type PageParts, partsOf } from './parts.js';
import { compoundsIn, type NumberedPage, type Profile } from './profile.js';
import { findQuotes } from './quotes.js';

export type { Dropped } from './parts.js';
export { type NumberedPage, type Profile, profileDocument, samplePages } from './profile.js';

export interface PageLayout {
  blocks: Block[];
  dropped: Dropped[];
}

/** Right-to-left pages are mirrored, so that every line starts on the left. */
function columnsOn(page: PageContent, { lines, solids, body }: PageParts): Column[] {
  const rightToLeft = isRightToLeft(lines.map((line) => line.text).join(''));
  const columns = readingOrder(lines, { em: body.size, solids, panels: findPanels(page, lines), rightToLeft });
  if (!rightToLeft) return columns;
  const mirrored = <T extends Column | Line>(box: T): T => ({
    ...box,
    left: page.width - box.right,
    right: page.width - box.left,
  });
  return columns.map((column) => ({
    ...mirrored(column),
    items: column.items.map((item) => (isLine(item) ? mirrored(item) : item)),
  }));
}

/** The page's pieces in reading order, what each is, and the notes that were lifted out of them. */
function readText({ index, content: page, bookmarks = [] }: NumberedPage, parts: PageParts, profile: Profile) {
  const { body } = parts;
  const marks = raisedMarks(parts.lines);
  const passages = passagesOf(columnsOn(page, parts), { body, starts: (line) => !!noteMark(line, marks, body) });
  const { notes, references, rest } = findNotes(passages, marks, body, page, index);
  const { pieces: halves, headings } = findHeadings(rest, {
    body,
    pageIndex: index,
    bookmarks,
    isPlain: isRecognized(page.words) || profile.scale.tiers.length === 0,
  });
  const partOf = (piece: Piece): Part => {
    if (headings.has(piece)) return 'heading';
    return !isPassage(piece) || roleOf(piece) ? 'float' : 'text';
  };
  const pieces = joinSplitParagraphs(halves, partOf, body);
  const members = findLists(pieces, (piece) => !headings.has(piece) && roleOf(piece) !== 'Caption');
  return { pieces, headings, members, quotes: findQuotes(pieces), notes, references };
}

export function layoutPage({ index, content, bookmarks }: NumberedPage, profile: Profile): PageLayout {
  const direction = mainDirection(content.words);
  const page = turnPage(content, direction);
  const asShown = (box: Box) => turnBox(box, (360 - direction) % 360, page);
  const parts = partsOf(page, index, profile);
  const text = readText({ index, content: page, bookmarks }, parts, profile);

  const { body } = parts;
  let compounds: Set<string> | undefined;
  const writing: Writing = {
    scale: isRecognized(page.words) ? scaleOf([...text.headings.values()], body) : profile.scale,
    inline: {
      notes: text.references,
      without: { code: body.font.monospace, bold: body.font.bold },
      isCompound: (left, right) =>
        [profile.compounds, (compounds ??= compoundsIn(parts.lines))].some((set) =>
          set.has(`${left}-${right}`.toLowerCase()),
        ),
    },
    place(block, box) {
      block.provenance = { bbox: toBbox(asShown(box)) };
      return block;
    },
  };
  const blocks = bodyBlocks(text.pieces, text, writing);
  flagEdges(blocks, text.pieces);
  for (const { box, reason } of parts.rejectedTables) noteRejectedTable(blocks, asShown(box), reason);
  const running = (line: Line) => paragraphOf([line], writing, 'FooterLike');
  return {
    blocks: [
      ...parts.headers.map(running),
      ...blocks,
      ...text.notes.flatMap((note) => noteBlocks(note, writing)),
      ...parts.footers.map(running),
      ...parts.stamps.map((stamp): Block => writing.place({ ...stamp.block, role: 'FooterLike' }, stamp)),
    ],
    dropped: parts.dropped,
  };
}
