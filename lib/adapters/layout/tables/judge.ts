/** Tells tables from the other things that line up. A false table destroys more than a missed one. */

import { centreX, median } from '../geometry.js';
import { MATH_FONT } from '../inlines.js';
import type { Box } from '../page.js';
import { figureShare } from './figures.js';
import { cellText, type Grid, type GridCell } from './grid.js';
import { isProse, phrasesOf, wordsOf } from './phrases.js';
import type { Region, Sheet } from './sheet.js';
import { isTaggedOtherwise } from './tagged.js';
import { count, groupBy, share } from './tally.js';
import { countWords, isListMarker } from './text.js';

export interface Candidate extends Region {
  grid: Grid;
}

interface Facts extends Candidate {
  /** The cells that span no columns, by column. */
  columns: GridCell[][];
  /** Rows with text in two cells or more. */
  fullRows: number;
  /** Columns after the first that hold mostly numbers. */
  numberColumns: number;
  sheet: Sheet;
  figures: Box[];
}

/** Gives the reason why the candidate is no table, if it has one. */
type Objection = (facts: Facts) => string | false;

const MATH_SIGN = /[=≤≥≈≠∑∏∫√∂∈→⇒]/;

const percent = (part: number) => `${Math.round(100 * part)}%`;
const isNumber = (cell: GridCell) => cell.entries[0]!.value;

const chart: Objection = ({ box, figures, grid, source }) => {
  const part = figureShare(box, figures);
  const filled = grid.cells.length / (grid.rows * grid.columns);
  const limit = source !== 'alignment' && filled > 0.8 && grid.ruledRows > 1 ? 0.6 : 0.12;
  return part > limit && `bars or curves cover ${percent(part)} of it, as in a chart or diagram`;
};

const scattered: Objection = ({ grid, fullRows, source }) => {
  const covered = grid.cells.reduce(
    (sum, cell) => sum + (cell.last - cell.first + 1) * (cell.lastRow - cell.firstRow + 1),
    0,
  );
  const filled = covered / (grid.rows * grid.columns);
  const headed = count(grid.cells, (cell) => cell.firstRow === 0) === grid.columns;
  if (source !== 'alignment' && headed) return false;
  return (
    (filled < (source === 'alignment' ? 0.4 : 0.25) || fullRows < Math.max(2, 0.4 * grid.rows)) &&
    `only ${percent(filled)} of its places and ${fullRows} of its ${grid.rows} rows are filled`
  );
};

const list: Objection = ({ columns, grid }) => {
  const markers = share(columns[0]!, (cell) => isListMarker(cellText(cell)) || /^\d{1,3}$/.test(cellText(cell)));
  const numbers = share(columns[1]!, isNumber);
  return (
    grid.columns === 2 &&
    markers > 0.8 &&
    numbers < 0.5 &&
    !isListHead(columns) &&
    `its first column holds ${columns[0]!.length} list markers`
  );
};

const isListHead = (columns: GridCell[][]) =>
  countWords(cellText(columns[0]![0]!)) > 0 && !isListMarker(cellText(columns[0]![0]!));

const contents: Objection = ({ columns, grid, lines }) => {
  const pages = columns
    .at(-1)!
    .map(cellText)
    .filter((text) => /^(?:\d{1,4}|[ivxl]{1,6})$/.test(text));
  const rising = share(pages.slice(1), (page, i) => !(Number(page) < Number(pages[i])));
  const led = share(lines, (line) => line.leaders.length > 0) > 0.4;
  const titled = share(columns.at(-2)!, isNumber) < 0.3;
  const unheaded = pages.length === columns.at(-1)!.length || /^p/i.test(cellText(columns.at(-1)![0]!));
  return (
    titled &&
    pages.length >= 0.7 * columns.at(-1)!.length &&
    (led || grid.columns <= 3) &&
    (rising > 0.85 ? unheaded : led && grid.columns > 2) &&
    `its last column holds ${pages.length} page numbers, as in a table of contents`
  );
};

const code: Objection = ({ lines, grid, sheet }) => {
  const fixed = share(wordsOf(lines), (word) => word.font.monospace);
  if (fixed < 0.85) return false;
  const typed = share(sheet.freeWords(), (word) => word.font.monospace) > 0.9 && share(grid.cells, isNumber) > 0.6;
  return !typed && `${percent(fixed)} of its words are in a fixed-width font, as in a listing`;
};

const equations: Objection = ({ lines, grid }) => {
  const math = share(
    phrasesOf(lines),
    (phrase) => MATH_SIGN.test(phrase.text) || phrase.words.some((word) => MATH_FONT.test(word.font.name)),
  );
  const worded = share(grid.cells, (cell) => countWords(cellText(cell)) > 1);
  return math > 0.3 && worded < 0.4 && `${percent(math)} of its phrases hold mathematical signs`;
};

const prose: Objection = ({ columns, numberColumns }) => {
  const running = count(
    columns,
    (cells) =>
      share(
        cells.flatMap((cell) => cell.entries),
        isProse,
      ) > 0.5,
  );
  return numberColumns === 0 && running === columns.length && `all ${running} of its columns are running text`;
};

const ragged: Objection = ({ columns, grid }) => {
  const lined = columns.map((cells) => {
    const entries = cells
      .filter((cell) => cell.firstRow >= grid.headerRows || grid.rows < 4)
      .map((cell) => cell.entries[0]!);
    const along = (edge: (box: Box) => number) => {
      const middle = median(entries.map(edge));
      return share(entries, (entry) => Math.abs(edge(entry) - middle) < 0.3 * entry.size);
    };
    return (
      share(entries, (entry) => entry.value) > 0.8 ||
      Math.max(
        along((box) => box.left),
        along((box) => box.right),
        along(centreX),
      ) >= 0.7
    );
  });
  const loose = count(lined, (ok, i) => i > 0 && !ok);
  return loose > (grid.columns - 1) / 3 && `${loose} of its ${grid.columns} columns do not line up`;
};

const slight: Objection = ({ grid, fullRows, numberColumns, columns }) => {
  const headed = columns.every(([cell]) => cell?.entries[0]!.bold) && !grid.cells.at(-1)!.entries[0]!.bold;
  const needed =
    (grid.columns === 2 ? 4 : 3) -
    (headed || numberColumns > 1 ? 1 : 0) -
    (grid.columns === 2 && numberColumns > 0 && !headed ? 1 : 0);
  return fullRows < needed && `only ${fullRows} rows line up in ${grid.columns} columns, with no rules`;
};

/** Blocks of text side by side, such as authors' addresses, are written one after the other. */
const blocks: Objection = ({ grid, sheet, numberColumns }) => {
  if (numberColumns > 0) return false;
  const drawn = grid.cells.toSorted(
    (a, b) => sheet.order(a.entries[0]!.words[0]!) - sheet.order(b.entries[0]!.words[0]!),
  );
  const down = share(drawn.slice(1), (cell, i) => cell.first === drawn[i]!.first);
  const scanned = drawn[0]!.entries[0]!.words[0]!.confidence !== undefined;
  return !scanned && down > 0.55 && `its ${grid.columns} columns of text are written one after the other`;
};

const otherwiseTagged: Objection = ({ lines }) =>
  share(wordsOf(lines), isTaggedOtherwise) > 0.8 && 'the file tags it as a list, contents, code or formula';

const OBJECTIONS: Record<Region['source'], Objection[]> = {
  tags: [contents],
  grid: [chart, scattered],
  rules: [chart, scattered, list, contents, code, prose, ragged, blocks],
  alignment: [otherwiseTagged, list, slight, chart, scattered, contents, code, equations, prose, ragged, blocks],
};

/** Why a candidate with two rows and columns or more is no table; undefined if it is one. */
export function objectionTo(candidate: Candidate, sheet: Sheet, figures: Box[]): string | undefined {
  const { cells } = candidate.grid;
  const byColumn = groupBy(
    cells.filter((cell) => cell.first === cell.last),
    (cell) => cell.first,
  );
  const columns = [...byColumn].sort(([a], [b]) => a - b).map(([, column]) => column);
  if (columns.length < 2) return 'its text runs across its columns';
  const fullRows = count(
    [...groupBy(cells, (cell) => cell.firstRow).values()],
    (row) => row.length > 1 || (row[0]!.first > 0 && candidate.source !== 'alignment'),
  );
  const numberColumns = count(columns.slice(1), (column) => column.length > 1 && share(column, isNumber) >= 0.5);
  const facts = { ...candidate, columns, fullRows, numberColumns, sheet, figures };
  for (const objection of OBJECTIONS[candidate.source]) {
    const reason = objection(facts);
    if (reason) return reason;
  }
  return undefined;
}
