/** Joins the fragments that a tab or a stretched space parted, before reading order can take them for columns. */

import { isPageNumber } from './contents.js';
import { byLeft, commonest, runsOf } from './geometry.js';
import { joinLines, type Line, onOneLine } from './lines.js';
import { marks } from './markers.js';
import { count, flatMap } from './tally.js';

interface Drawn {
  line: Line;
  order: number;
}

const FEWEST_ENTRIES = 4;
/** Ems. */
const WIDEST_SPACE = 4;
/** A row of more fragments than this is no line of text. */
const MAX_FRAGMENTS = 12;

/** The numbers, flush right and rising, that end the rows of a table of contents. */
function pageNumbersIn(rows: readonly Drawn[][]): Set<Line> {
  const ends = flatMap(rows, (row) => {
    const title = row.at(-2);
    const page = row.at(-1);
    return title && page && isPageNumber(page.line.text) && /\p{L}/u.test(title.line.text) ? [page.line] : [];
  });
  const edge = commonest(ends, (line) => Math.round(line.right)) ?? 0;
  const flush = ends.filter((line) => Math.abs(line.right - edge) < 2);
  const falls = count(flush, (line, i) => Number(line.text) < Number(flush[i - 1]?.text));
  return new Set(flush.length >= FEWEST_ENTRIES && falls <= flush.length / 10 ? flush : []);
}

function withTabsJoined(lines: readonly Line[]): readonly Line[] {
  const sorted = lines.map((line, order) => ({ line, order })).sort((a, b) => a.line.baseline - b.line.baseline);
  const rows = runsOf(sorted, (_, next, run) => onOneLine(run[0].line, next.line));
  if (rows.length === lines.length) return lines;
  for (const row of rows) if (row.length > 1) row.sort((a, b) => byLeft(a.line, b.line));
  const pageNumbers = pageNumbersIn(rows);
  // A bare number may as well be a chart's label, unless its text was drawn right after it.
  const isMarker = (last: Drawn, next: Drawn) =>
    marks(last.line, next.line) && (next.order === last.order + 1 || !/\d$/.test(last.line.text));
  const belongs = (last: Drawn, next: Drawn, run: Drawn[]) =>
    onOneLine(last.line, next.line) && (pageNumbers.has(next.line) || (run.length === 1 && isMarker(last, next)));
  return flatMap(rows, (row) => runsOf(row, belongs))
    .map((run) => ({
      line: joinLines(run.map(({ line }) => line)),
      order: run.reduce((a, b) => (b.line.text.length > a.line.text.length ? b : a)).order,
    }))
    .sort((a, b) => a.order - b.order)
    .map(({ line }) => line);
}

const isAlignedCode = (last: Line, next: Line) => last.look.monospace && next.words[0]?.font.monospace === true;

/** Justified text in a narrow column has spaces as wide as a gutter, but the line above or below bridges them. */
function withLooseLinesJoined(lines: readonly Line[]): Line[] {
  const rows = runsOf(lines, (last, next) => onOneLine(last, next) && next.left > last.left);
  return flatMap(rows, (row, i) => {
    if (row.length === 1) return row;
    const neighbours = [rows[i - 1], rows[i + 1]].flatMap((other) =>
      other && other.length < MAX_FRAGMENTS ? other : [],
    );
    const isBridged = (last: Line, next: Line) =>
      next.left - last.right < WIDEST_SPACE * next.size &&
      neighbours.some(
        (line) => line.left < last.right && line.right > next.left && Math.abs(line.top - last.top) < 2 * last.size,
      );
    return runsOf(row, (last, next) => isAlignedCode(last, next) || isBridged(last, next)).map(joinLines);
  });
}

/** Takes and gives lines in drawing order. */
export const wholeLines = (fragments: readonly Line[]) => withLooseLinesJoined(withTabsJoined(fragments));
