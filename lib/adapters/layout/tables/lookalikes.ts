/** Objections that know a candidate for something else: a chart, a list, a listing, prose. */

import { percent } from '../geometry.js';
import { MATH_FONT } from '../inlines.js';
import { count, countTurns, flatMap, flatten, share } from '../tally.js';
import { isNumber, isParagraph, type Objection } from './facts.js';
import { figureShare } from './figures.js';
import { cellText } from './grid.js';
import { hasGap, phrasesOf, wordsOf, type TextLine } from './lines.js';
import { isProse, type Phrase } from './phrases.js';
import type { GridCell } from './spans.js';
import { isTaggedHeading, isTaggedOtherwise } from './tagged.js';
import { countWords, isFieldLabel, isListMarker, startsLower } from './text.js';

/** Shares of a candidate's lines, phrases or cells. */
const SOME = 0.3;
const MANY = 0.4;
const MOST = 0.6;
const NEARLY_ALL = 0.8;
/** The share of a candidate that a figure may cover. A full, ruled table may have drawings in its cells. */
const FIGURE_SHARE = { solid: 0.6, loose: 0.04 };
/** The share of its phrases in a fixed-width font that makes a listing. */
const FIXED_WIDTH = 0.7;
/** Written row by row, the pen changes column after at least this share of the cells. */
const ROW_WISE = 0.7;
/** A cell of more lines than this is a column of the page. */
const MAX_CELL_LINES = 30;

const MATH_SIGN = /[=≤≥≈≠∑∏∫√∂∈→⇒]/;
const COMMENT = /^(?:#+ |\/\/|\/\*)/;
const PAGE_NUMBERS = /^(?:\d{1,4}|[ivxl]{1,6})(?:, ?\d{1,4})*,?$/;

export const chart: Objection = ({ box, figures, grid, source, filled }) => {
  const part = figureShare(box, figures);
  const solid = source !== 'alignment' && filled > MOST && grid.ruledRows > 1;
  const allowed = solid ? FIGURE_SHARE.solid : FIGURE_SHARE.loose;
  return part > allowed && `bars or curves cover ${percent(part)} of it, as in a chart or diagram`;
};

/** Lines that start with a marker, at any depth, and go on with one phrase of text. */
export const list: Objection = ({ lines }) => {
  const rows = lines.filter(hasGap);
  const lead = rows[0]?.phrases[0]!.text;
  const isMarker = (text: string) =>
    isListMarker(text) || /^\d{1,3}$/.test(text) || (text.length === 1 && text === lead);
  const isItem = ({ phrases: [first, second, third] }: TextLine) => isMarker(first!.text) && !second!.value && !third;
  const items = count(rows, isItem);
  const isList = items > NEARLY_ALL * rows.length && isItem(rows[0]!);
  return isList && `${items} of its ${lines.length} lines start with a list marker`;
};

export const listsAbreast: Objection = ({ lines }) => {
  const isItem = ({ words, value }: Phrase) => !value && words.length > 1 && isListMarker(words[0]!.text);
  const marked = share(phrasesOf(lines), isItem);
  return marked > MOST && `${percent(marked)} of its phrases start with a list marker`;
};

/** Terms with their explanations, or lines that each end in the same tag. */
export const definitions: Objection = ({ columns: [, second = []], grid, headed }) => {
  if (grid.columns > 2 || headed) return false;
  if (new Set(second.map(cellText)).size === 1) return `all ${second.length} of its lines end in the same words`;
  const explains = (cell: GridCell) =>
    cell.entries.some(isProse) && (cell.entries.length > 1 || /[.。]$/.test(cellText(cell)));
  const explained = count(second, explains);
  return explained > MANY * second.length && `${explained} of its ${grid.rows} rows are a term and sentences about it`;
};

/** Titles that lead to rising page numbers, or by dots to any. */
export const contents: Objection = ({ lines }) => {
  const rows = lines.filter(hasGap);
  const isPage = (phrase: Phrase, i: number, all: Phrase[]) =>
    i > 0 && !all[i - 1]!.value && !all[i + 1]?.value && PAGE_NUMBERS.test(phrase.text);
  const entries = rows.filter(({ phrases }) => phrases.some(isPage));
  if (entries.length === 0 || entries.length < MOST * rows.length) return false;
  const pages = entries.map(({ phrases }) => Number.parseInt(phrases.at(-1)!.text) || 0);
  const rising = pages.at(-1)! > 0 && share(pages.slice(1), (page, i) => page >= pages[i]!) > NEARLY_ALL;
  const unheaded =
    entries[0] === rows[0] || (rows[0]!.phrases.length === 2 && /^p(?:age|\.)/i.test(rows[0]!.phrases[1]!.text));
  const isContents = (rising && unheaded) || share(rows, (line) => line.leaders.length > 0) > MANY;
  return isContents && `${entries.length} of its lines end in a page number, as in a table of contents or an index`;
};

/** Fixed-width text is a table only under heads in another font, or as numbers on a typewritten page. */
export const code: Objection = ({ lines, grid, sheet }) => {
  const isFixed = (phrase: Phrase) => phrase.words[0]!.font.monospace;
  const isHead = (phrase: Phrase) => !isFixed(phrase) && !/\d$/.test(phrase.text);
  const fixed = share(phrasesOf(lines), (phrase) => isFixed(phrase) || COMMENT.test(phrase.text));
  if (fixed < FIXED_WIDTH || (hasGap(lines[0]!) && lines[0]!.phrases.every(isHead))) return false;
  if (share(grid.cells, isNumber) > MOST && sheet.typewritten) return false;
  return `${percent(fixed)} of its phrases are in a fixed-width font, as in a listing`;
};

export const equations: Objection = ({ lines, grid, headed }) => {
  const isMath = (phrase: Phrase) =>
    MATH_SIGN.test(phrase.text) || phrase.words.some((word) => MATH_FONT.test(word.font.name));
  const math = share(phrasesOf(lines), isMath);
  if (headed || math <= SOME || share(grid.cells, (cell) => countWords(cellText(cell)) > 1) >= MANY) return false;
  return `${percent(math)} of its phrases hold mathematical signs`;
};

export const proseColumns: Objection = ({ columns, headed }) => {
  const isRunning = (cells: GridCell[]) =>
    share(
      flatMap(cells, (cell) => cell.entries),
      isProse,
    ) > 0.5;
  return !headed && columns.every(isRunning) && `all ${columns.length} of its columns are running text`;
};

export const proseAcross: Objection = ({ grid }) => {
  const across = count(grid.cells, (cell) => cell.last > cell.first && cell.entries.some(isProse));
  const mayBeTitle = across === 1 && grid.cuts.some((cut) => cut.walls.length > 0);
  return (
    across >= SOME * grid.rows && !mayBeTitle && `prose runs across the columns of ${across} of its ${grid.rows} rows`
  );
};

export const proseRunningOn: Objection = ({ fullRows, rowsRuled }) => {
  const runsOn = (before: GridCell, cell: GridCell) =>
    isParagraph(before) && isParagraph(cell) && /[\p{Ll},-]$/u.test(cellText(before)) && startsLower(cellText(cell));
  const broken = rowsRuled ? 0 : count(fullRows, (row) => row.slice(1).some((cell, i) => runsOn(row[i]!, cell)));
  return broken > 0 && `a sentence runs on from one column into the next in ${broken} of its rows`;
};

/** Blocks of text side by side, such as authors' addresses. A form's values are also drawn after all its labels. */
export const textBlocks: Objection = ({ grid, fullRows, numberColumns, rowsRuled, sheet }) => {
  if (numberColumns > 0 || rowsRuled || sheet.scanned) return false;
  if (fullRows.every(([label]) => isFieldLabel(cellText(label!)))) return false;
  const cells = flatten(fullRows);
  const turns = countTurns(cells.map((cell) => ({ order: cell.entries[0]!.order, column: cell.first })));
  return turns < ROW_WISE * (cells.length - 1) && `its ${grid.columns} columns of text are written one after the other`;
};

/** A tagged table may only arrange a page, as in a newsletter. */
export const pageLayout: Objection = ({ grid }) => {
  const isSection = ({ entries }: GridCell) =>
    entries.length > MAX_CELL_LINES || (entries.length > 3 && entries.some(({ words }) => isTaggedHeading(words[0]!)));
  const sections = count(grid.cells, isSection);
  return sections > 0 && grid.rows < 4 && `${sections} of its ${grid.cells.length} cells hold whole sections of text`;
};

export const otherwiseTagged: Objection = ({ lines }) => {
  const tagged = share(wordsOf(lines), isTaggedOtherwise);
  return tagged > NEARLY_ALL && `the file tags ${percent(tagged)} of its words as a list, contents, code or formula`;
};
