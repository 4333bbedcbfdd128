/** Page layout: from positioned words to blocks. Every stage is pure, and this module puts them in order. */

import type { Block } from '../../document/tree.js';
import { isRightToLeft } from './bidi.js';
import { bodyBlocks, noteBlocks, paragraphOf, roleOf, type Writing } from './blocks.js';
import { flagEdges, joinSplitParagraphs, type Part } from './flow.js';
import { findNotes, noteMark, raisedMarks } from './footnotes.js';
import { withFractionsJoined } from './fractions.js';
import { findFurniture } from './furniture.js';
import { holdsCentre, toBbox, union, width } from './geometry.js';
import { findHeadings } from './headings.js';
import { gatherLabels } from './labels.js';
import { fragmentsOf, type Line } from './lines.js';
import { findLists } from './lists.js';
import { type Body, bodyOf, isRecognized, PROSE_EMS } from './look.js';
import { withDrawnBullets } from './markers.js';
import { type Column, isLine, readingOrder, type Solid } from './order.js';
import { mainDirection, turnBox, turnPage } from './orientation.js';
import type { Box, PageContent, Word } from './page.js';
import { findPanels } from './panels.js';
import { isPassage, passagesOf, type Piece } from './paragraphs.js';
import { picturesOf } from './pictures.js';
import { bookmarksOn, compoundsIn, isLevel, type NumberedPage, type Profile } from './profile.js';
import { findQuotes } from './quotes.js';
import { scaleOf } from './scale.js';
import { findTables } from './tables/index.js';
import { wholeLines } from './tabs.js';
import { isStamp, stampReason, turnedSolid, turnedTexts } from './turned.js';

export { type NumberedPage, type Profile, profileDocument, samplePages } from './profile.js';

/** Text that was left out on purpose. */
export interface Dropped {
  text: string;
  reason: string;
  box: Box;
  words: Word[];
}

export interface PageLayout {
  blocks: Block[];
  dropped: Dropped[];
}

/** An upright page, sorted into what is read in order and what is not. */
interface Sorted {
  body: Body;
  lines: Line[];
  solids: Solid[];

  rejected: { box: Box; reason: string }[];
  headers: Line[];
  footers: Line[];
  stamps: Solid[];
  dropped: Dropped[];
}

/** With this many lines of running text in larger type than the document's, a page has a body of its own. */
const OWN_BODY_LINES = 5;

function bodyOn(lines: readonly Line[], profile: Profile): Body {
  const own = bodyOf(lines);
  if (profile.body.size === 0 || isRecognized(lines[0]?.words ?? [])) return own;
  const prose = lines.filter((line) => width(line) >= PROSE_EMS * line.size && Math.abs(line.size - own.size) < 0.1);
  return own.size > profile.body.size && !own.font.bold && !own.font.monospace && prose.length >= OWN_BODY_LINES
    ? own
    : profile.body;
}

function sortPage(page: PageContent, index: number, profile: Profile): Sorted {
  const { tables, rejected, figures } = findTables(page);
  const tabled = new Set(tables.flatMap((table) => table.words));
  const words = page.words.filter((word) => !tabled.has(word));
  const all = fragmentsOf(withFractionsJoined(words.filter(isLevel), page.rules));
  const body = bodyOn(all, profile);
  const solids: Solid[] = tables.map(({ box, block }) => ({ ...union([box]), block }));
  const { content, kept, removed } = findFurniture(all, solids, {
    index,
    height: page.height,
    body,
    sample: profile.edges,
  });
  const dropped = removed.map(({ line, reason }) => ({
    text: line.text,
    reason,
    box: union([line]),
    words: line.words,
  }));

  const textArea = union([...content, ...solids]);
  const stamps: Solid[] = [];
  for (const turned of turnedTexts(
    words.filter((word) => !isLevel(word)),
    body,
  )) {
    const isAside = isStamp(turned, textArea, page.width, body);
    const reason = isAside && stampReason(turned, index, profile.stamps);
    if (reason) dropped.push({ text: turned.text, reason, box: union([turned]), words: turned.words });
    else (isAside ? stamps : solids).push(turnedSolid(turned));
  }
  solids.push(...picturesOf(page, content, profile.logos));
  const labelled = gatherLabels(content, figures, body);
  solids.push(...labelled.solids);
  const lines = wholeLines(withDrawnBullets(labelled.rest, page));
  return { body, lines, solids, rejected, headers: kept.top, footers: kept.bottom, stamps, dropped };
}

/** Right-to-left pages are mirrored, so that every line starts on the left. */
function columnsOn({ lines, solids, body }: Sorted, page: PageContent): Column[] {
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

function noteRejectedTables(blocks: readonly Block[], rejected: Sorted['rejected']): void {
  for (const { box, reason } of rejected) {
    const first = blocks.find(({ evidence, provenance }) => {
      const [left = 0, top = 0, right = 0, bottom = 0] = provenance?.bbox ?? [];
      return !evidence && holdsCentre(box, { left, top, right, bottom });
    });
    if (first) first.evidence = { reason, rejected: 'table' };
  }
}

export function layoutPage({ index, content }: NumberedPage, profile: Profile): PageLayout {
  const direction = mainDirection(content.words);
  const page = turnPage(content, direction);
  const asShown = (box: Box) => turnBox(box, (360 - direction) % 360, page);
  const sorted = sortPage(page, index, profile);
  const { body } = sorted;

  const marks = raisedMarks(sorted.lines);
  const passages = passagesOf(columnsOn(sorted, page), { body, starts: (line) => !!noteMark(line, marks, body) });
  const { notes, references, rest } = findNotes(passages, marks, body, page, index);
  const { pieces, headings } = findHeadings(rest, {
    body,
    pageIndex: index,
    bookmarks: bookmarksOn(profile.bookmarks, index),
    isPlain: isRecognized(page.words) || profile.scale.tiers.length === 0,
  });
  const partOf = (piece: Piece): Part => {
    if (headings.has(piece)) return 'heading';
    return !isPassage(piece) || roleOf(piece) ? 'float' : 'text';
  };
  const joined = joinSplitParagraphs(pieces, partOf, body);
  const members = findLists(joined, (piece) => !headings.has(piece) && roleOf(piece) !== 'Caption');

  const compounds = new Set(compoundsIn(page.words));
  const writing: Writing = {
    scale: isRecognized(page.words) ? scaleOf([...headings.values()], body) : profile.scale,
    inline: {
      notes: references,
      without: { code: body.font.monospace, bold: body.font.bold },
      isCompound: (left, right) =>
        [compounds, profile.compounds].some((set) => set.has(`${left}-${right}`.toLowerCase())),
    },
    place: (block, box) => Object.assign(block, { provenance: { bbox: toBbox(asShown(box)) } }),
  };
  const blocks = bodyBlocks(joined, { headings, members, quotes: findQuotes(joined) }, writing);
  flagEdges(blocks, joined[0], joined.at(-1));
  noteRejectedTables(
    blocks,
    sorted.rejected.map(({ box, reason }) => ({ box: asShown(box), reason })),
  );
  const running = (line: Line) => paragraphOf([line], writing, 'FooterLike');
  return {
    blocks: [
      ...sorted.headers.map(running),
      ...blocks,
      ...notes.flatMap((note) => noteBlocks(note, writing)),
      ...sorted.footers.map(running),
      ...sorted.stamps.map((stamp): Block => writing.place({ ...stamp.block, role: 'FooterLike' }, stamp)),
    ],
    dropped: sorted.dropped.map((item) => ({ ...item, box: asShown(item.box) })),
  };
}
