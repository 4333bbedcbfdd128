/** Objections to a candidate's shape: too small, too empty or too untidy to be a table. */

import { centreX, median, percent } from '../geometry.js';
import type { Box } from '../page.js';
import { count, share } from '../tally.js';
import { rangeOf } from './columns.js';
import { isParagraph, type Objection } from './facts.js';
import { cellText } from './grid.js';
import { hasGap, type TextLine } from './lines.js';
import type { Entry } from './placed.js';
import { countWords } from './text.js';

/** The least share of places, and of rows, that are filled. */
const MIN_FILLED = { ruled: 0.25, unruled: 0.4 };
/** Bare numbers are a table only with this many rows and this share of the places filled. */
const MATRIX = { rows: 4, filled: 0.85 };
/** The share of lines that may have a gap within a column. */
const MAX_CROWDED = 0.45;
/** The share of cells that may hold several numbers. */
const MAX_PILED = 0.15;
/** A column lines up if this share of its cells do, to within so many ems. Numbers may line up at their points. */
const LINED_UP = { share: 0.7, text: 0.3, numbers: 1 };
/** Up to this share of text among numbers is notes, which need not line up. */
const NOTES = 0.2;
const MIN_FRAMED_ROWS = 4;

export const undivided: Objection = ({ columns, grid }) =>
  columns.length < 2 && `its text runs across its ${grid.columns} columns`;

export const tiny: Objection = ({ grid: { cells }, headed, numberColumns }) =>
  cells.length <= 4 && !headed && numberColumns === 0 && `it has only ${cells.length} cells, and no heads or numbers`;

/** Two columns line up by chance more easily than three. Heads or numbers make up for one row. */
export const slight: Objection = ({ grid, fullRows, numberColumns, headed, filled }) => {
  const pairs = grid.columns === 2;
  const numbered = pairs ? numberColumns > 0 : numberColumns > 1 && filled === 1;
  const needed = (pairs ? 4 : 3) - (headed || numbered ? 1 : 0);
  return fullRows.length < needed && `only ${fullRows.length} rows line up in ${grid.columns} columns, with no rules`;
};

/** A ruled form that is still to be filled in has its heads, but for one over the labels. */
export const scattered: Objection = ({ grid, fullRows, filled, source, headed, rowsRuled }) => {
  const unheaded = grid.columns - count(grid.cells, (cell) => cell.firstRow === 0);
  if (source === 'grid' ? unheaded <= (rowsRuled ? 1 : 0) : source !== 'alignment' && headed && unheaded === 0) {
    return false;
  }
  const least = source === 'alignment' ? MIN_FILLED.unruled : MIN_FILLED.ruled;
  const sparse = filled < least || fullRows.length < Math.max(2, least * grid.rows);
  return (
    sparse &&
    `${percent(filled)} of its places hold text, and ${fullRows.length} of its ${grid.rows} rows more than a label`
  );
};

export const wordless: Objection = ({ grid: { cells, rows, columns } }) => {
  const isMatrix = rows >= MATRIX.rows && cells.length >= MATRIX.filled * rows * columns;
  if (isMatrix || cells.some((cell) => countWords(cellText(cell)) > 0)) return false;
  return `its ${rows} rows hold no word, as with the labels of a figure`;
};

export const crowded: Objection = ({ lines, grid }) => {
  const sharesColumn = ({ phrases }: TextLine) =>
    new Set(phrases.map((phrase) => rangeOf(grid.cuts, phrase).first)).size < phrases.length;
  const doubled = share(lines.filter(hasGap), sharesColumn);
  return doubled > MAX_CROWDED && `${percent(doubled)} of its lines have gaps that match no column`;
};

/** Numbers at all heights, as along the axis and over the bars of a chart. */
export const piled: Objection = ({ grid: { cells } }) => {
  const piles = count(cells, (cell) => count(cell.entries, (entry) => entry.value) > 1);
  return piles > MAX_PILED * cells.length && `${piles} of its ${cells.length} cells would hold several numbers`;
};

/** The numbers and the text of one column may each have an alignment of their own. */
export const ragged: Objection = ({ columns, grid }) => {
  const loose = count(columns.slice(1), (cells) => {
    const entries = cells.filter((cell) => cell.firstRow >= grid.headerRows).map((cell) => cell.entries[0]!);
    const [numbers, texts] = [entries.filter((entry) => entry.value), entries.filter((entry) => !entry.value)];
    return (
      !lineUp(numbers, LINED_UP.numbers) || (texts.length > NOTES * entries.length && !lineUp(texts, LINED_UP.text))
    );
  });
  return loose > (grid.columns - 1) / 3 && `${loose} of its ${grid.columns} columns do not line up`;
};

function lineUp(entries: Entry[], ems: number): boolean {
  const along = (edge: (box: Box) => number) => {
    const middle = median(entries.map(edge));
    return share(entries, (entry) => Math.abs(edge(entry) - middle) < ems * entry.size) >= LINED_UP.share;
  };
  return entries.length === 0 || along((box) => box.left) || along((box) => box.right) || along(centreX);
}

/** A single column is a table only as a head over short, ruled rows. */
export const framedText: Objection = ({ grid, headed }) => {
  const isColumn = grid.columns === 1 && headed && grid.rows >= MIN_FRAMED_ROWS && !grid.cells.some(isParagraph);
  return !isColumn && `its ${grid.rows} framed passages are not short rows under one head`;
};
