/** Writes a grid as a table of the document tree. */

import type { Cell, Evidence, RichCell, Table } from '../../../document/tree.js';
import { isRightToLeft } from '../bidi.js';
import { wordsToInlines } from '../inlines.js';
import { count, flatMap, times } from '../tally.js';
import type { Candidate } from './facts.js';
import { cellText, type Grid } from './grid.js';
import type { GridCell } from './spans.js';
import { countWords, isFieldLabel, isYear } from './text.js';

const CONFIDENCE = { tags: undefined, grid: 95, shading: 85, rules: 85, frame: 70, alignment: 65 };
/** What a table of nothing but numbers gains in confidence. */
const NUMBERS_BONUS = 20;

export function tableBlock(candidate: Candidate): Table {
  const { grid } = candidate;
  const mirrored = isRightToLeft(grid.cells.map(cellText).join(' '));
  const boldLabels = grid.cells.every((cell) => cell.first > 0 || cell.firstRow === 0 || cell.entries[0]!.bold);
  const blankRow = () => new Array<Cell>(grid.columns).fill('');
  const rows = times(grid.rows, blankRow);
  for (const cell of grid.cells) {
    const start = mirrored ? grid.columns - 1 - cell.last : cell.first;
    for (let y = cell.firstRow; y <= cell.lastRow; y++) rows[y]!.fill(null, start, start + cell.last - cell.first + 1);
    const isHead = cell.firstRow === 0 || (cell.first === 0 && boldLabels);
    rows[cell.firstRow]![start] = cellOf(cell, isHead);
  }
  // Markdown's tables need a header, and the first pair of a form must not pass for one.
  if (isFieldList(grid)) rows.unshift(blankRow());
  return { type: 'table', rows, header_rows: grid.headerRows, evidence: evidenceOf(candidate) };
}

/** Two columns whose first row is a label and its value like all the others. */
function isFieldList({ cells: [label, value, , nextValue], columns, headerRows }: Grid): boolean {
  if (columns !== 2 || headerRows > 1 || !label || !value || value.firstRow > 0) return false;
  if (value.entries[0]!.bold && !nextValue?.entries[0]!.bold) return false;
  const text = cellText(value);
  if (text.endsWith('.') && countWords(text, 3) === 3) return true;
  return (
    (isFieldLabel(cellText(label)) && !isFieldLabel(text)) ||
    (/\d{2}/.test(text) && !/\p{L}{4}/u.test(text) && !isYear(text))
  );
}

/** Bold type in a head only says that it is one. */
function cellOf({ entries, first, last, firstRow, lastRow }: GridCell, isHead: boolean): Cell {
  const inlines = wordsToInlines(
    flatMap(entries, (entry) => entry.words),
    { without: { bold: isHead } },
  );
  const cell: RichCell = { blocks: [{ type: 'paragraph', inlines }] };
  if (last > first) cell.colspan = last - first + 1;
  if (lastRow > firstRow) cell.rowspan = lastRow - firstRow + 1;
  return cell;
}

function evidenceOf({ source, grid, lines }: Candidate): Evidence {
  const walls = count(grid.cuts, (cut) => cut.walls.length > 0);
  const numbers = count(grid.cells, (cell) => cell.entries[0]!.value);
  const led = count(lines, (line) => line.leaders.length > 0);
  const reason = [
    `${grid.rows} rows by ${grid.columns} columns${source === 'tags' ? ', tagged as a table' : ''}`,
    `rules or shading mark ${grid.ruledRows} of ${grid.rows - 1} row and ${walls} of ${grid.cuts.length} column boundaries`,
    `${numbers} of ${grid.cells.length} filled cells are numbers`,
    ...(led > 0 ? [`leaders left out of ${led} lines`] : []),
  ].join('; ');
  const base = CONFIDENCE[source];
  return { reason, confidence: base && Math.min(99, base + Math.round((NUMBERS_BONUS * numbers) / grid.cells.length)) };
}
