/** Running headers, footers and page numbers. A line goes only if other pages, or its own wording, show it is one. */

import { byLeft, byTop, height, runsOf, tenths, union } from './geometry.js';
import { joinLines, type Line, onOneLine } from './lines.js';
import { type Body, isSmaller } from './look.js';
import type { Box } from './page.js';
import { endsSentence, isCaption, romanValue } from './patterns.js';
import { flatMap } from './tally.js';

const SIDES = ['top', 'bottom'] as const;
const NAMES = { top: 'Header', bottom: 'Footer' };

type Side = (typeof SIDES)[number];

/** What one page has in one of its outermost rows. */
export interface EdgeRow {
  page: number;
  side: Side;
  /** From the page's edge to the baseline. */
  inset: number;
  size: number;
  /** Its text without numbers. */
  wording: string;
  numbers: number[];
}

interface Candidate extends EdgeRow {
  pieces: Line[];
  line: Line;
  /** Ems of white space between it and the next row inwards. */
  clearance: number;
  /** `inset` as a share of the page's height. */
  depth: number;
}

export interface Furniture {
  removed: { line: Line; reason: string }[];
  /** Rows that look like a header or footer, without the evidence to remove them. */
  kept: Record<Side, Line[]>;
  /** The other lines. */
  content: readonly Line[];
}

const MAX_ROWS = 4;
/** A running line has a left, a middle and a right piece at most. */
const MAX_PIECES = 3;
const FEWEST_IN_BAND = 3;
/** Shares of the page's height. */
const MARGIN = 0.2;
const NARROW_MARGIN = 0.11;
const OUTSIDE_TEXT = 0.085;
const OUTER_EDGE = 0.035;
/** Points by which a running line may move from page to page. */
const DRIFT = 2.5;
/** Ems. */
const CLEARANCE = 0.6;
const WIDE_CLEARANCE = 1.1;
const FOLIO_GAP = 3;
/** Sizes against the body. A title is content even if it is repeated. */
const TITLE_SIZE = 1.25;
const CHAPTER_NUMBER_SIZE = 2;
const STAMP_SIZE = 0.6;

const NUMBER = /\d+|\b(?:[ivxl]+|[IVXL]+)\b/g;
const FOLIO =
  /^(?:(?:page|p\.|seite|página|pagina|стр\.|第) ?)?[-–—[(|]? ?(?:\d{1,3}|[ivx]{1,6}) ?[-–—\])|页]?(?: ?(?:\/|of|von|de|sur|из|[,，]? ?共) ?\d{1,4} ?页?)?$/i;
const FOLIO_BESIDE_BAR = /^\d{1,4} ?[|•·] |[|•·] ?\d{1,4}$|\bpage \d+ of \d+$/i;
const PAGE_WORD = /\b(?:page|seite|página|pagina) \d|\d ?\/ ?\d+$|页/i;
const FIELD = /(?:\p{L}\.? ?[:：]|#) ?\S*\d/u;

export const wordingOf = (text: string) => text.replace(NUMBER, '').replace(/\s+/g, '');

const valueOf = (number: string) => romanValue(number) ?? Number(number);

function candidatesOn(side: Side, lines: readonly Line[], blocks: readonly Box[], page: number, pageHeight: number) {
  const outer = (box: Box) => (side === 'top' ? box.top : pageHeight - box.bottom);
  const sorted = lines.toSorted((a, b) => outer(a) - outer(b));
  const rows = runsOf(sorted, (_, next, run) => onOneLine(run[0], next));
  const limit = blocks.reduce((least, box) => Math.min(least, outer(box)), Infinity);
  const candidates: Candidate[] = [];
  for (let i = 0; i < Math.min(rows.length, MAX_ROWS); i++) {
    const pieces = rows[i]!;
    const box = union(pieces);
    if (outer(box) > limit || (i > 0 && outer(box) > MARGIN * pageHeight)) break;
    const line = joinLines(pieces.sort(byLeft));
    const next = rows[i + 1];
    const inner = Math.min(limit, next ? outer(union(next)) : Infinity);
    const inset = side === 'top' ? line.baseline : pageHeight - line.baseline;
    candidates.push({
      page,
      side,
      inset,
      size: line.size,
      wording: wordingOf(line.text),
      numbers: (line.text.match(NUMBER) ?? []).map(valueOf),
      pieces,
      line,
      clearance: (inner - outer(box) - height(box)) / line.size,
      depth: inset / pageHeight,
    });
  }
  return candidates;
}

/** The outermost rows of a sampled page, for other pages to compare theirs with. */
export function edgeRows(lines: readonly Line[], page: number, pageHeight: number): EdgeRow[] {
  return SIDES.flatMap((side) => candidatesOn(side, lines, [], page, pageHeight))
    .filter((row) => row.depth < MARGIN)
    .map(({ side, inset, size, wording, numbers }) => ({ page, side, inset, size, wording, numbers }));
}

const inSamePlace = (a: EdgeRow, b: EdgeRow) =>
  a.page !== b.page && a.side === b.side && Math.abs(a.inset - b.inset) < DRIFT && Math.abs(a.size - b.size) < 1;

const countsPages = (a: EdgeRow, b: EdgeRow, x?: number, y?: number) =>
  x !== undefined && y !== undefined && x - y === a.page - b.page;

/** The same words, with the same numbers but for one that counts pages. */
const repeats = (a: EdgeRow, b: EdgeRow) =>
  a.wording === b.wording &&
  a.numbers.length === b.numbers.length &&
  a.numbers.every((number, i) => number === b.numbers[i] || countsPages(a, b, number, b.numbers[i]));

const countsLike = (a: EdgeRow, b: EdgeRow, x?: number) =>
  countsPages(a, b, x, b.numbers[0]) || countsPages(a, b, x, b.numbers.at(-1));

/** A number at one end of each counts the pages. */
const sharesCount = (a: EdgeRow, b: EdgeRow) => countsLike(a, b, a.numbers[0]) || countsLike(a, b, a.numbers.at(-1));

const hasFolio = ({ pieces, line }: Candidate) =>
  FOLIO_BESIDE_BAR.test(line.text) ||
  (pieces.length <= MAX_PIECES &&
    pieces.some((piece, i) => {
      const neighbour = pieces[i === 0 ? 1 : i - 1];
      const gap = neighbour ? Math.max(neighbour.left - piece.right, piece.left - neighbour.right) : 0;
      return gap > FOLIO_GAP * line.size && FOLIO.test(piece.text);
    }));

const pagesOf = (rows: readonly EdgeRow[]) => rows.map((row) => row.page + 1).join(', ');

const runTogether = (a: EdgeRow, b: EdgeRow) => repeats(a, b) || sharesCount(a, b);

/** Exercises, days or notes that come one to a page count as pages do. */
const mayCountSections = ({ side, line }: Candidate, body: Body) =>
  endsSentence(line.text) ||
  (side === 'top' && !isSmaller(line.size, body) && (line.look.bold || line.size > body.size));

/** A field such as an invoice's number, or the heads of columns, is read once however often it comes. */
const isFirstOfData = ({ line, pieces, page }: Candidate, copies: readonly EdgeRow[]) =>
  (FIELD.test(line.text) || pieces.length > MAX_PIECES) &&
  copies.length > 0 &&
  copies.every((copy) => copy.page > page);

/** What the sampled pages show about a row. */
function reasonFromSample(row: Candidate, { sample, body }: Setting): string | undefined {
  const peers = sample.filter((other) => inSamePlace(row, other));
  if (peers.length === 0) return undefined;
  const copies = peers.filter((other) => repeats(row, other));
  const counted = peers.filter((other) => sharesCount(row, other));
  const isPaged =
    hasFolio(row) ||
    row.pieces.some((piece) => FOLIO.test(piece.text)) ||
    PAGE_WORD.test(row.line.text) ||
    row.wording === '';
  if (
    counted.length > 0
      ? mayCountSections(row, body) && (!isPaged || endsSentence(row.line.text))
      : isFirstOfData(row, copies)
  ) {
    return undefined;
  }

  const rows = [row, ...peers];
  const running = peers.filter((a) => rows.some((b) => inSamePlace(a, b) && runTogether(a, b)));
  // Where most pages have their own text in this place, two that agree do so by chance.
  const isBodyType = !isPaged && !isSmaller(row.size, body) && row.depth > OUTSIDE_TEXT;
  if (running.length <= peers.length / (isBodyType ? 2 : 4)) return undefined;
  if (copies.length > 0) return `repeated in the same place on page ${pagesOf(copies)}`;
  if (counted.length > 0 && isPaged) return `its number counts the pages, as on page ${pagesOf(counted)}`;
  const isBand = running.length >= FEWEST_IN_BAND && running.length >= peers.length - 1 && row.page > 0;
  return isBand && row.clearance >= WIDE_CLEARANCE
    ? `set where page ${pagesOf(running)} have their running lines`
    : undefined;
}

/** What a row shows by itself. */
function reasonFromPage(row: Candidate, { body, sample }: Setting): string | undefined {
  const { line, size, depth, clearance } = row;
  if (depth < OUTER_EDGE && size < STAMP_SIZE * body.size) return `a ${tenths(size)} pt stamp at the page's edge`;
  const isOutside = depth < MARGIN || (row.side === 'bottom' && clearance > 2 * WIDE_CLEARANCE);
  if (!isOutside || size > CHAPTER_NUMBER_SIZE * body.size || !FOLIO.test(line.text)) return undefined;
  // Where other pages show how this one is numbered, another number is content.
  const numbered = sample.filter((a) => sample.some((b) => inSamePlace(a, b) && sharesCount(a, b)));
  const fitsCount = numbered.length === 0 || !/\d/.test(line.text) || numbered.some((other) => sharesCount(row, other));
  return fitsCount ? `a page number, ${tenths(clearance * size)} pt clear of the text` : undefined;
}

function reasonToRemove(row: Candidate, group: readonly Candidate[], setting: Setting): string | undefined {
  if (row.size > TITLE_SIZE * setting.body.size && row.wording !== '') return undefined;
  const isAllThereIs = group.at(-1)?.clearance === Infinity;
  if (isAllThereIs) return FOLIO.test(row.line.text) ? reasonFromSample(row, setting) : undefined;
  return reasonFromSample(row, setting) ?? (group.length === 1 ? reasonFromPage(row, setting) : undefined);
}

function looksRunning(row: Candidate, body: Body): boolean {
  if (row.depth > MARGIN || isCaption(row.line.text) || row.clearance === Infinity) return false;
  if (hasFolio(row) || row.line.words.every((word) => word.artifact)) return row.size <= TITLE_SIZE * body.size;
  const isApart = row.depth < NARROW_MARGIN && row.clearance >= WIDE_CLEARANCE;
  return (
    isApart &&
    !row.line.look.monospace &&
    isSmaller(row.size, body) &&
    !endsSentence(row.line.text) &&
    !/^[\d*†]/.test(row.line.text)
  );
}

export interface Setting {
  index: number;
  height: number;
  body: Body;
  sample: readonly EdgeRow[];
}

/** The rows of one edge that are furniture, from the outside in. Those without a reason are to be kept. */
function judgeEdge(rows: readonly Candidate[], setting: Setting): { row: Candidate; reason?: string }[] {
  const isContents = rows.length > 1 && rows.slice(0, 2).every((row) => row.pieces.length > 1 && hasFolio(row));

  const isLonePage = setting.sample.every((row) => row.page === setting.index);
  const found: ReturnType<typeof judgeEdge> = [];
  // Rows that are set close together stand or fall together.
  for (const group of runsOf(rows, (last) => last.clearance < CLEARANCE)) {
    const clearance = group.at(-1)?.clearance ?? 0;
    // A browser prints its running lines at the paper's edge, however close the content comes.
    if (clearance < CLEARANCE && group.some((row) => row.depth > OUTER_EDGE)) break;
    const verdicts = group.map((row) => ({ row, reason: reasonToRemove(row, group, setting) }));
    // With the running lines known and gone, what lies further in is content.
    const mayGuess = !isContents && (found.length === 0 || isLonePage);
    if (
      verdicts.some(({ row, reason }) => !reason && !(mayGuess && looksRunning({ ...row, clearance }, setting.body)))
    ) {
      break;
    }
    found.push(...verdicts);
  }
  return found;
}

/** `blocks` are the page's tables: nothing further in than one of them is furniture. */
export function findFurniture(lines: readonly Line[], blocks: readonly Box[], setting: Setting): Furniture {
  const furniture: Furniture = { removed: [], kept: { top: [], bottom: [] }, content: lines };
  for (const side of SIDES) {
    const found = judgeEdge(candidatesOn(side, furniture.content, blocks, setting.index, setting.height), setting);
    for (const { row, reason } of found) {
      if (reason) furniture.removed.push({ line: row.line, reason: `${NAMES[side]}: ${reason}` });
      else furniture.kept[side].push(row.line);
    }
    furniture.kept[side].sort(byTop);
    if (found.length === 0) continue;
    const taken = new Set(flatMap(found, ({ row }) => row.pieces));
    furniture.content = furniture.content.filter((line) => !taken.has(line));
  }
  return furniture;
}
