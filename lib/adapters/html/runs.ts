import type { Block, Table } from '../../document/tree.js';
import { linesOf, listingRuns } from '../shared/listing.js';
import { inRuns } from '../shared/runs.js';

const RUN_ROWS = 1000;
const LONG_CODE_CHARS = 32_768;

/** A page's blocks in runs, with its long tables and listings cut into runs of their own. */
export function* pageRuns(blocks: Block[]): Generator<Block[]> {
  let from = 0;
  for (const [at, block] of blocks.entries()) {
    const pieces = piecesOf(block);
    if (!pieces) continue;
    yield* inRuns(blocks.slice(from, at));
    yield* pieces;
    from = at + 1;
  }
  yield* inRuns(blocks.slice(from));
}

function piecesOf(block: Block): Iterable<Block[]> | undefined {
  if (block.type === 'table' && block.rows.length > RUN_ROWS) return tableRuns(block);
  if (block.type !== 'code_block' || block.content.length <= LONG_CODE_CHARS) return undefined;
  return listingRuns(linesOf(block.content), block.lang);
}

/** Cuts only between rows that no span joins. */
function* tableRuns(table: Table): Generator<Block[]> {
  const headerRows = Math.max(1, table.header_rows);
  const header = structuredClone(table.rows.slice(0, headerRows));
  let from = 0;
  let spannedTo = 0;
  for (const [y, row] of table.rows.entries()) {
    for (const cell of row)
      if (cell && typeof cell === 'object') spannedTo = Math.max(spannedTo, y + (cell.rowspan ?? 1));
    const end = y + 1;
    if (end < table.rows.length && (end - from < RUN_ROWS + headerRows || spannedTo > end)) continue;
    const rows = table.rows.slice(from, end);
    yield [
      from === 0
        ? { ...table, rows }
        : { ...table, rows: [...structuredClone(header), ...rows], header_rows: headerRows, continued: true },
    ];
    from = end;
  }
}
