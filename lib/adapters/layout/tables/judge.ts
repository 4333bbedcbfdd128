/** Tells tables from the other things that line up. A false table destroys more than a missed one. */

import { centreX, groupBy, median } from '../geometry.js';
import { MATH_FONT } from '../inlines.js';
import type { Box } from '../page.js';
import { countTurns } from './drawing.js';
import { figureShare } from './figures.js';
import { cellText, type Grid } from './grid.js';
import { rangeOf } from './columns.js';
import { hasGap, phrasesOf, wordsOf, type TextLine } from './lines.js';
import { isProse, type Phrase } from './phrases.js';
import type { Entry } from './placed.js';
import type { Region, Sheet } from './sheet.js';
import type { GridCell } from './spans.js';
import { isTaggedOtherwise } from './tagged.js';
import { count, share } from './tally.js';
import { countWords, isListMarker, startsLower } from './text.js';

export interface Candidate extends Region {
  grid: Grid;
}

interface Facts extends Candidate {
  /** The cells that span no columns, by column. */
  columns: GridCell[][];
  /** The rows with text in two cells or more. */
  fullRows: GridCell[][];
  /** How many columns after the first hold mostly numbers. */
  numberColumns: number;
  /** The first row has a bold cell in every column, and the table is not bold throughout. */
  headed: boolean;
  sheet: Sheet;
  figures: Box[];
}

/** Gives the reason why the candidate is no table, if it sees one. */
type Objection = (facts: Facts) => string | false;

const MATH_SIGN = /[=≤≥≈≠∑∏∫√∂∈→⇒]/;
const COMMENT = /^(?:#+ |\/\/|\/\*)/;
const PAGE_NUMBERS = /^(?:\d{1,4}|[ivxl]{1,6})(?:, ?\d{1,4})*,?$/;

const percent = (part: number) => `${Math.round(100 * part)}%`;
const isNumber = (cell: GridCell) => cell.entries[0]!.value;
const isBold = (cell: GridCell) => cell.entries[0]!.bold;
const isParagraph = (cell: GridCell) => cell.entries.length > 1 && count(cell.entries, isProse) > 1;

function filledShare({ cells, rows, columns }: Grid): number {
  const places = (cell: GridCell) => (cell.last - cell.first + 1) * (cell.lastRow - cell.firstRow + 1);
  return cells.reduce((sum, cell) => sum + places(cell), 0) / (rows * columns);
}

const chart: Objection = ({ box, figures, grid, source }) => {
  const part = figureShare(box, figures);
  const solid = source !== 'alignment' && filledShare(grid) > 0.6 && grid.ruledRows > 1;
  return (
    part > (solid ? 0.6 : 0.04) && `bars, curves or pictures cover ${percent(part)} of it, as in a chart or diagram`
  );
};

const scattered: Objection = ({ grid, fullRows, source, headed }) => {
  const filled = filledShare(grid);
  const ruled = source !== 'alignment';
  const isBlankForm =
    ruled &&
    count(grid.cells, (cell) => cell.firstRow === 0) >=
      grid.columns - (source === 'grid' && grid.ruledRows > 2 ? 1 : 0) &&
    (headed || source === 'grid');
  const sparse = filled < (ruled ? 0.25 : 0.4) || fullRows.length < Math.max(2, (ruled ? 0.25 : 0.4) * grid.rows);
  return (
    sparse &&
    !isBlankForm &&
    `only ${percent(filled)} of its places and ${fullRows.length} of its ${grid.rows} rows are filled`
  );
};

const wordless: Objection = ({ grid }) =>
  (grid.rows < 4 || grid.cells.length < 0.85 * grid.rows * grid.columns) &&
  !grid.cells.some((cell) => countWords(cellText(cell)) > 0) &&
  `its ${grid.rows} rows hold no word, as with the labels of a figure`;

const crowded: Objection = ({ lines, grid }) => {
  const doubled = share(
    lines.filter(hasGap),
    (line) => new Set(line.phrases.map((phrase) => rangeOf(grid.cuts, phrase).first)).size < line.phrases.length,
  );
  return doubled > 0.45 && `${percent(doubled)} of its lines have gaps that match no column`;
};

/** Lines that start with a marker, at any depth, and go on with one phrase of text. */
const list: Objection = ({ lines }) => {
  const rows = lines.filter(hasGap);
  const lead = rows[0]?.phrases[0]!.text;
  const isMarker = (text: string) =>
    isListMarker(text) || /^\d{1,3}$/.test(text) || (text.length === 1 && text === lead);
  const isItem = ({ phrases: [first, second, third] }: TextLine) => isMarker(first!.text) && !second!.value && !third;
  const marked = share(
    phrasesOf(lines),
    ({ words, value }) => !value && words.length > 1 && isListMarker(words[0]!.text),
  );
  if (marked > 0.5) return `${percent(marked)} of its phrases start with a list marker`;
  const items = count(rows, isItem);
  return (
    items > 0.8 * rows.length && isItem(rows[0]!) && `${items} of its ${lines.length} lines start with a list marker`
  );
};

/** Terms with their explanations, or lines that each end in the same tag. */
const definitions: Objection = ({ columns: [, second = []], grid, headed }) => {
  if (grid.columns > 2 || headed) return false;
  if (new Set(second.map(cellText)).size === 1) return `all ${second.length} of its lines end in the same words`;
  const explained = count(
    second,
    (cell) => cell.entries.some(isProse) && (cell.entries.length > 1 || /[.。]$/.test(cellText(cell))),
  );
  return explained > 0.4 * second.length && `${explained} of its ${grid.rows} rows are a term and sentences about it`;
};

/** Titles that lead to rising page numbers, or by dots to any. */
const contents: Objection = ({ lines }) => {
  const rows = lines.filter(hasGap);
  const isEntry = (phrase: Phrase, before: Phrase | undefined) =>
    PAGE_NUMBERS.test(phrase.text) && before && !before.value;
  const entries = rows.filter(({ phrases }) =>
    phrases.some((phrase, i) => isEntry(phrase, phrases[i - 1]) && !phrases[i + 1]?.value),
  );
  if (entries.length < 0.6 * rows.length) return false;
  const pages = entries.map(({ phrases }) => Number.parseInt(phrases.at(-1)!.text) || 0);
  const rising = pages.at(-1)! > 0 && share(pages.slice(1), (page, i) => page >= pages[i]!) > 0.85;
  const unheaded = entries[0] === rows[0] || /^p(?:age|\.)/i.test(rows[0]!.phrases.at(-1)!.text);
  const led = share(rows, (line) => line.leaders.length > 0) > 0.4;
  return (
    (led || (rising && unheaded)) &&
    `${entries.length} of its lines end in a page number, as in a table of contents or an index`
  );
};

const code: Objection = ({ lines, grid, sheet }) => {
  const isFixed = (phrase: Phrase) => phrase.words[0]!.font.monospace;
  const fixed = share(phrasesOf(lines), (phrase) => isFixed(phrase) || COMMENT.test(phrase.text));
  const isHead = (phrase: Phrase) => !isFixed(phrase) && !/\d$/.test(phrase.text);
  if (fixed < 0.7 || (hasGap(lines[0]!) && lines[0]!.phrases.every(isHead))) return false;
  const typewritten = share(grid.cells, isNumber) > 0.6 && sheet.typewritten;
  return !typewritten && `${percent(fixed)} of its phrases are in a fixed-width font, as in a listing`;
};

const equations: Objection = ({ lines, grid, headed }) => {
  const isMath = (phrase: Phrase) =>
    MATH_SIGN.test(phrase.text) || phrase.words.some((word) => MATH_FONT.test(word.font.name));
  const math = share(phrasesOf(lines), isMath);
  const worded = share(grid.cells, (cell) => countWords(cellText(cell)) > 1);
  return !headed && math > 0.3 && worded < 0.4 && `${percent(math)} of its phrases hold mathematical signs`;
};

const prose: Objection = ({ columns, numberColumns, headed }) => {
  const running = columns.every(
    (cells) =>
      share(
        cells.flatMap((cell) => cell.entries),
        isProse,
      ) > 0.5,
  );
  return running && numberColumns === 0 && !headed && `all ${columns.length} of its columns are running text`;
};

/** Prose that runs across the columns, or on from one into the next. */
const interrupted: Objection = ({ grid, fullRows }) => {
  const across = count(grid.cells, (cell) => cell.last > cell.first && cell.entries.some(isProse));
  if (across >= 0.3 * grid.rows && (across > 1 || grid.cuts.every((cut) => cut.walls.length === 0)))
    return `prose runs across the columns of ${across} of its ${grid.rows} rows`;
  const runsOn = (cell: GridCell, before: GridCell | undefined) =>
    before &&
    isParagraph(before) &&
    isParagraph(cell) &&
    startsLower(cellText(cell)) &&
    /[\p{Ll},-]$/u.test(cellText(before));
  const broken = grid.ruledRows > 2 ? 0 : count(fullRows, (row) => row.some((cell, i) => runsOn(cell, row[i - 1])));
  return broken > 0 && `a sentence runs on from one column into the next in ${broken} of its rows`;
};

/** Whether most boxes share their left, right or middle, give or take some ems. */
function lineUp(entries: Entry[], ems: number): boolean {
  const along = (edge: (box: Box) => number) => {
    const middle = median(entries.map(edge));
    return share(entries, (entry) => Math.abs(edge(entry) - middle) < ems * entry.size) >= 0.7;
  };
  return entries.length === 0 || along((box) => box.left) || along((box) => box.right) || along(centreX);
}

/** Numbers and text may each have an alignment of their own, and numbers may line up at their points. */
const ragged: Objection = ({ columns, grid }) => {
  const loose = count(columns.slice(1), (cells) => {
    const entries = cells.filter((cell) => cell.firstRow >= grid.headerRows).map((cell) => cell.entries[0]!);
    const [numbers, texts] = [entries.filter((entry) => entry.value), entries.filter((entry) => !entry.value)];
    return !lineUp(numbers, 1) || (texts.length > 0.2 * entries.length && !lineUp(texts, 0.3));
  });
  const allowed = (grid.columns - 1) / 3;
  return loose > allowed && `${loose} of its ${grid.columns} columns do not line up`;
};

/** Numbers at all heights, as along the axis and over the bars of a chart. */
const piled: Objection = ({ grid }) => {
  const piles = count(grid.cells, (cell) => count(cell.entries, (entry) => entry.value) > 1);
  return piles > 0.15 * grid.cells.length && `${piles} of its ${grid.cells.length} cells would hold several numbers`;
};

const tiny: Objection = ({ grid, headed, numberColumns }) =>
  grid.cells.length <= 4 &&
  !headed &&
  numberColumns === 0 &&
  `it has only ${grid.cells.length} cells, and no heads or numbers`;

/** Heads or numbers each make up for one row. */
const slight: Objection = ({ grid, fullRows, numberColumns, headed }) => {
  const needed =
    grid.columns === 2
      ? headed || numberColumns > 0
        ? 3
        : 4
      : headed || (numberColumns > 1 && grid.cells.length >= 2 * grid.columns)
        ? 2
        : 3;
  return fullRows.length < needed && `only ${fullRows.length} rows line up in ${grid.columns} columns, with no rules`;
};

/** Blocks of text side by side, such as authors' addresses. A form's labels and values are not, and OCR gives no order to go by. */
const blocks: Objection = ({ grid, fullRows, numberColumns, sheet }) => {
  if (numberColumns > 0 || grid.ruledRows > 2 || sheet.scanned) return false;
  if (fullRows.every(([label]) => /[:：]$/.test(cellText(label!)))) return false;
  const cells = fullRows.flat();
  const turns = countTurns(cells.map((cell) => ({ order: cell.entries[0]!.order, column: cell.first })));
  return turns < 0.7 * (cells.length - 1) && `its ${grid.columns} columns of text are written one after the other`;
};

/** A single column is a table only as a head over short, ruled rows. */
const framedText: Objection = ({ grid, headed }) =>
  (grid.columns > 1 || !headed || grid.rows < 4 || grid.cells.some(isParagraph)) &&
  `its ${grid.rows} framed passages are not short rows under one head`;

const otherwiseTagged: Objection = ({ lines }) => {
  const tagged = share(wordsOf(lines), isTaggedOtherwise);
  return tagged > 0.8 && `the file tags ${percent(tagged)} of its words as a list, contents, code or formula`;
};

const PARTLY_RULED = [chart, tiny, scattered, wordless, contents, code, interrupted, prose, crowded, ragged, blocks];

const OBJECTIONS: Record<Region['source'], Objection[]> = {
  tags: [contents],
  grid: [chart, scattered, interrupted],
  shading: [chart, tiny, scattered, wordless, interrupted, prose, blocks],
  frame: [chart, framedText],
  rules: [list, ...PARTLY_RULED],
  alignment: [otherwiseTagged, list, slight, definitions, equations, piled, ...PARTLY_RULED],
};

/** Why a candidate is no table; undefined if it is one. */
export function objectionTo(candidate: Candidate, sheet: Sheet, figures: Box[]): string | undefined {
  const { cells } = candidate.grid;
  const narrow = cells.filter((cell) => cell.first === cell.last).sort((a, b) => a.first - b.first);
  const columns = [...groupBy(narrow, (cell) => cell.first).values()];
  if (columns.length < 2 && candidate.source !== 'frame')
    return `its text runs across its ${candidate.grid.columns} columns`;
  const facts: Facts = {
    ...candidate,
    columns,
    fullRows: [...groupBy(cells, (cell) => cell.firstRow).values()].filter(
      (row) => row.length > 1 || (row[0]!.first > 0 && candidate.grid.ruledRows > 2),
    ),
    numberColumns: count(columns.slice(1), (column) => column.length > 1 && share(column, isNumber) >= 0.5),
    headed: columns.every(([cell]) => isBold(cell!)) && !cells.every(isBold),
    sheet,
    figures,
  };
  for (const objection of OBJECTIONS[candidate.source]) {
    const reason = objection(facts);
    if (reason) return reason;
  }
  return undefined;
}
