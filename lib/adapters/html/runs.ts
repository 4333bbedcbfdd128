import type { Block, Paragraph, Table } from '../../document/tree.js';
import { linesOf, LIST_ITEMS, listingRuns, listPieces } from '../shared/listing.js';
import { inRuns } from '../shared/runs.js';

const RUN_ROWS = 1000;
const PARAGRAPH_INLINES = 1000;
const LONG_CODE_CHARS = 32_768;

/** A page's blocks in runs, with its long blocks cut into runs of their own. */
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
  if (block.type === 'paragraph' && block.inlines.length > PARAGRAPH_INLINES) return inRuns(paragraphPieces(block));
  if (block.type === 'list' && block.items.length > LIST_ITEMS) return listPieces(block).map((piece) => [piece]);
  if (block.type === 'table' && block.rows.length > RUN_ROWS) return tableRuns(block);
  if (block.type !== 'code_block' || block.content.length <= LONG_CODE_CHARS) return undefined;
  return listingRuns(linesOf(block.content), block.lang);
}

/** Cuts only at line breaks. */
function* paragraphPieces(paragraph: Paragraph): Generator<Block> {
  const { inlines } = paragraph;
  let from = 0;
  for (let at = PARAGRAPH_INLINES; at < inlines.length; at++) {
    if (inlines[at]!.type !== 'break' || at - from < PARAGRAPH_INLINES) continue;
    yield { ...paragraph, inlines: inlines.slice(from, at) };
    from = at + 1;
  }
  yield { ...paragraph, inlines: inlines.slice(from) };
}

/** Cuts only between rows that no span joins. */
function* tableRuns(table: Table): Generator<Block[]> {
  const headerRows = Math.max(1, table.header_rows);
  const header = structuredClone(table.rows.slice(0, headerRows));
  let from = 0;
  let spannedTo = 0;
  for (const [y, row] of table.rows.entries()) {
    for (const cell of row) {
      if (cell && typeof cell === 'object') spannedTo = Math.max(spannedTo, y + (cell.rowspan ?? 1));
    }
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
