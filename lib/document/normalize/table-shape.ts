import { LIMITS } from '../../limits.js';
import { limitError } from '../diagnostics.js';
import { plural } from '../excerpt.js';
import { paragraph, type Block, type Cell, type Table, type Text } from '../tree.js';
import { isFilled, isRich, walkInlines } from '../walk.js';
import type { Pass, Trace } from './pass.js';

const blocksOf = (cell: Cell): Block[] => (isRich(cell) ? cell.blocks : cell ? [paragraph(cell)] : []);
const isStructure = ({ type }: Block) => type === 'heading' || type === 'table' || type === 'code_block';
const shapeOf = ({ rows }: Table) => `${plural(rows.length, 'row')} of ${plural(rows[0]?.length ?? 0, 'column')}`;

function padRows(table: Table, trace: Trace | undefined): void {
  let [widest, narrowest, cells] = [0, Infinity, 0];
  for (const { length } of table.rows) {
    widest = Math.max(widest, length);
    narrowest = Math.min(narrowest, length);
    cells += length;
  }
  if (narrowest >= widest) return;
  if (widest * table.rows.length - cells > LIMITS.impliedCells) throw limitError('impliedCells', "A table's padding");
  for (const row of table.rows) while (row.length < widest) row.push('');
  trace?.('short rows were padded with empty cells', `${narrowest} to ${widest} cells a row`, `${widest} cells a row`);
}

/** Why a table only arranges other content on the page, if it does. */
function layoutReason({ rows, row_numbers, continued, flow }: Table): string | undefined {
  if (row_numbers || continued || flow) return undefined;
  const width = rows[0]!.length;
  if (width > 1 && rows.length > 1) return undefined;
  if (width === 1 && rows.length === 1) return 'a single cell is a frame, not a table';
  const structure = rows.flat().flatMap(blocksOf).find(isStructure);
  return structure && `a single ${width === 1 ? 'column' : 'row'} that holds a ${structure.type} is page layout`;
}

function unwrap(table: Table, reason: string): Block[] {
  const blocks = table.rows.flat().flatMap(blocksOf);
  for (const block of blocks) block.provenance ??= table.provenance;
  const marked = blocks.find((block) => !block.evidence);
  if (marked) marked.evidence = { reason, rejected: 'table' };
  return blocks;
}

/** Markdown sets the first row in bold by itself. */
function plainHeader({ rows }: Table, trace: Trace | undefined): void {
  const [header = []] = rows;
  if (header.some((cell) => cell && !isRich(cell))) return;
  const runs: Text[] = [];
  walkInlines(header.flatMap(blocksOf), (inline) => {
    if (inline.type === 'text') runs.push(inline);
  });
  if (runs.length === 0 || !runs.every(({ bold, text }) => bold || !text.trim())) return;
  for (const run of runs) delete run.bold;
  trace?.('the whole header row is bold, which Markdown implies', 'bold', 'plain');
}

export const tableShape: Pass = {
  step: 'table_shape',
  description: 'Gives every row one width and the table a header row, and turns layout tables into paragraphs.',

  run(block, trace) {
    if (block.type !== 'table') return undefined;
    if (!block.rows.some((row) => row.some(isFilled))) {
      trace?.('every cell is empty', shapeOf(block));
      return [];
    }
    padRows(block, trace);
    const reason = layoutReason(block);
    if (reason) {
      const blocks = unwrap(block, reason);
      trace?.(reason, shapeOf(block), plural(blocks.length, 'block'));
      return blocks;
    }
    if (block.header_rows < 1 && !block.continued) {
      trace?.('the source marks no header row, so the first row is taken', '0 header rows', '1 header row');
      block.header_rows = 1;
    }
    if (block.header_rows > 0) plainHeader(block, trace);
    return undefined;
  },

  kept: (block) =>
    block.type === 'table' ? `${shapeOf(block)}, ${plural(block.header_rows, 'header row')}` : undefined,
};
