/** Running headers, footers and page numbers. A line is removed only if other pages, or its own wording, show it to be one. */

import { byLeft, byTop, height, runsOf, tenths, union } from './geometry.js';
import { joinLines, type Line, onOneLine } from './lines.js';
import { type Body, isSmaller } from './look.js';
import type { Box } from './page.js';
import { endsSentence, isCaption, romanValue } from './patterns.js';

type Side = 'top' | 'bottom';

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
  content: Line[];
}

const MAX_ROWS = 4;
/** Shares of the page's height. */
const MARGIN = 0.2;
const NARROW_MARGIN = 0.11;
const OUTER_EDGE = 0.035;
/** Points by which a running line may move from page to page. */
const DRIFT = 2.5;
/** Ems. */
const CLEARANCE = 0.6;
const WIDE_CLEARANCE = 1.1;
/** Larger type, against the body, is a title even if it is repeated. */
const TITLE_SIZE = 1.25;

const NUMBER = /\d+|\b(?:[ivxl]+|[IVXL]+)\b/g;
const FOLIO =
  /^(?:(?:page|p\.|seite|página|pagina|стр\.|第) ?)?[-–—[(|]? ?(?:\d{1,3}|[ivx]{1,6}) ?[-–—\])|页]?(?: ?(?:\/|of|von|de|sur|из|[,，]? ?共) ?\d{1,4} ?页?)?$/i;
const FOLIO_BESIDE_BAR = /^\d{1,4} ?[|•·] |[|•·] ?\d{1,4}$|\bpage \d+ of \d+$/i;
const FIELD = /(?:\p{L}\.? ?[:：]|#) ?\S*\d/u;

export const wordingOf = (text: string) => text.replace(NUMBER, '').replace(/\s+/g, '');

const valueOf = (number: string) => romanValue(number) ?? Number(number);

function candidatesOn(side: Side, lines: readonly Line[], blocks: readonly Box[], page: number, pageHeight: number) {
  const outer = (box: Box) => (side === 'top' ? box.top : pageHeight - box.bottom);
  const sorted = lines.toSorted((a, b) => outer(a) - outer(b));
  const rows = runsOf(sorted, (last, next, [first = last]) => onOneLine(first, next));
  const limit = blocks.reduce((least, box) => Math.min(least, outer(box)), Infinity);
  const candidates: Candidate[] = [];
  for (const [i, pieces] of rows.slice(0, MAX_ROWS).entries()) {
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
  return (['top', 'bottom'] as const)
    .flatMap((side) => candidatesOn(side, lines, [], page, pageHeight))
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

const ends = ({ numbers }: EdgeRow) => [numbers[0], numbers.at(-1)];

const sharesCount = (a: EdgeRow, b: EdgeRow) => ends(a).some((x) => ends(b).some((y) => countsPages(a, b, x, y)));

const hasFolio = ({ pieces, line }: Candidate) =>
  FOLIO_BESIDE_BAR.test(line.text) ||
  (pieces.length <= 3 &&
    pieces.some((piece, i) => {
      const neighbour = pieces[i === 0 ? 1 : i - 1];
      const gap = neighbour ? Math.max(neighbour.left - piece.right, piece.left - neighbour.right) : 0;
      return gap > 3 * line.size && FOLIO.test(piece.text);
    }));

const pagesOf = (rows: readonly EdgeRow[]) => rows.map((row) => row.page + 1).join(', ');

/** What the sampled pages show about a row. */
function reasonFromSample(row: Candidate, sample: readonly EdgeRow[]): string | undefined {
  const peers = sample.filter((other) => inSamePlace(row, other));
  const copies = peers.filter((other) => repeats(row, other));
  const counted = peers.filter((other) => sharesCount(row, other));
  // A repeated field, such as an invoice's number, is read once.
  if (row.page === 0 && counted.length === 0 && FIELD.test(row.line.text)) return undefined;
  const isCommon = (rows: EdgeRow[]) => rows.length > 0 && rows.length >= peers.length / 3;
  if (isCommon(copies)) return `repeated in the same place on page ${pagesOf(copies)}`;
  if (isCommon(counted) && (counted.length > 1 || hasFolio(row))) {
    return `its number counts the pages, as on page ${pagesOf(counted)}`;
  }
  const running = peers.filter((a) => peers.some((b) => inSamePlace(a, b) && (repeats(a, b) || sharesCount(a, b))));
  const isBand = running.length >= 3 && running.length >= peers.length - 1 && row.clearance >= WIDE_CLEARANCE;
  return isBand && row.page > 0 ? `set where page ${pagesOf(running)} have their running lines` : undefined;
}

/** What a row shows by itself. */
function reasonFromPage(row: Candidate, { body, sample }: Setting): string | undefined {
  const apart = `${tenths(row.clearance * row.size)} pt clear of the text`;
  if (row.clearance === Infinity) return undefined;
  // Where other pages show how this one is numbered, another number is content.
  const numbered = sample.filter(
    (a) => a.numbers.length > 0 && sample.some((b) => inSamePlace(a, b) && sharesCount(a, b)),
  );
  const fitsCount =
    numbered.length === 0 || !/\d/.test(row.line.text) || numbered.some((other) => sharesCount(row, other));
  if (
    FOLIO.test(row.line.text) &&
    fitsCount &&
    row.size < 2 * body.size &&
    (row.depth < MARGIN || (row.side === 'bottom' && row.clearance > 2))
  ) {
    return `a page number, ${apart}`;
  }
  if (row.depth < OUTER_EDGE && row.size < 0.6 * body.size) return `a ${tenths(row.size)} pt stamp at the page's edge`;
  return undefined;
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

/** `blocks` are the page's tables: nothing further in than one of them is furniture. */
export function findFurniture(lines: readonly Line[], blocks: readonly Box[], setting: Setting): Furniture {
  const { index, body, sample } = setting;
  const furniture: Furniture = { removed: [], kept: { top: [], bottom: [] }, content: [...lines] };
  for (const side of ['top', 'bottom'] as const) {
    const taken = new Set<Line>();
    const rows = candidatesOn(side, furniture.content, blocks, index, setting.height);
    // Row after row that ends in a number is a table of contents.
    if (rows.length > 1 && rows.slice(0, 2).every((row) => row.pieces.length > 1 && hasFolio(row))) continue;
    // Rows that are set close together stand or fall together.
    for (const group of runsOf(rows, (last) => last.clearance < CLEARANCE)) {
      const clearance = group.at(-1)?.clearance ?? 0;
      if (clearance < CLEARANCE) break;
      const verdicts = group.map((row) => {
        const isTitle = row.size > TITLE_SIZE * body.size && row.wording !== '';
        const reason = isTitle || clearance === Infinity ? undefined : reasonFromSample(row, sample);
        return { row, reason: reason ?? (group.length === 1 ? reasonFromPage(row, setting) : undefined) };
      });
      // With the running lines known and gone, what lies further in is content.
      const mayGuess = taken.size === 0 || sample.every((row) => row.page === index);
      if (!verdicts.every(({ row, reason }) => reason ?? (mayGuess && looksRunning({ ...row, clearance }, body))))
        break;
      for (const { row, reason } of verdicts) {
        for (const piece of row.pieces) taken.add(piece);
        if (reason)
          furniture.removed.push({ line: row.line, reason: `${side === 'top' ? 'Header' : 'Footer'}: ${reason}` });
        else furniture.kept[side].push(row.line);
      }
    }
    furniture.kept[side].sort(byTop);
    furniture.content = furniture.content.filter((line) => !taken.has(line));
  }
  return furniture;
}
