/** Writes a grid as a table of the document tree. */

import type { Cell, Evidence, Table } from '../../../document/tree.js';
import { wordsToInlines } from '../inlines.js';

import type { Candidate } from './judge.js';
import type { GridCell } from './spans.js';
import { count } from './tally.js';

const CONFIDENCE = { tags: undefined, grid: 95, shading: 85, rules: 85, frame: 70, alignment: 65 };

export function tableBlock(candidate: Candidate): Table {
  const { grid } = candidate;
  const rows = Array.from({ length: grid.rows }, () => new Array<Cell>(grid.columns).fill(''));
  for (const cell of grid.cells) {
    for (let y = cell.firstRow; y <= cell.lastRow; y++) rows[y]!.fill(null, cell.first, cell.last + 1);
    rows[cell.firstRow]![cell.first] = cellOf(cell);
  }
  return { type: 'table', rows, header_rows: grid.headerRows, evidence: evidenceOf(candidate) };
}

function cellOf(cell: GridCell): Cell {
  const [colspan, rowspan] = [cell.last - cell.first + 1, cell.lastRow - cell.firstRow + 1];
  return {
    blocks: [{ type: 'paragraph', inlines: wordsToInlines(cell.entries.flatMap((entry) => entry.words)) }],
    ...(colspan > 1 && { colspan }),
    ...(rowspan > 1 && { rowspan }),
  };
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
  return { reason, confidence: base && Math.min(99, base + Math.round((20 * numbers) / grid.cells.length)) };
}
