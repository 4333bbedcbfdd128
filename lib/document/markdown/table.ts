import type { Block, Cell, List, Table } from '../tree.js';
import { flatRows } from '../flat.js';
import { itemMarks } from '../walk.js';
import { escapeText, safeTex } from './escape.js';
import { codeSpan, footnoteMark, renderImage, renderInlines } from './inline.js';

const NEEDS_CARE = /[\\*_~`[\]<&$|\n]/;

/** A compact pipe table. A continued one has only its new rows. */
export function renderTable(table: Table): string {
  const rows = flatRows(table);
  if (table.continued) return renderRows(rows.slice(table.header_rows));
  const rule = (rows[0] ?? []).map(() => '---');
  return renderRows(rows.toSpliced(1, 0, rule));
}

/** Appending each piece to the one long string copies it once. Joining short pieces first takes three times as long. */
function renderRows(rows: readonly Cell[][]): string {
  let markdown = '';
  for (const row of rows) {
    markdown += markdown ? '\n| ' : '| ';
    for (let x = 0; x < row.length; x++) {
      const content = renderCell(row[x]!);
      if (x < row.length - 1) markdown = content ? markdown + content + ' | ' : markdown + '| ';
      else markdown = content ? markdown + content + ' |' : markdown + '|';
    }
  }
  return markdown;
}

function renderCell(cell: Cell): string {
  if (cell === null || (typeof cell === 'string' && !NEEDS_CARE.test(cell))) return cell ?? '';
  return flatCell(cell, true).replace(/[|\n]/g, (found) => (found === '|' ? '\\|' : '<br>'));
}

function flatCell(cell: Cell, alone = false): string {
  if (typeof cell === 'string') return escapeText(cell, { alone });
  return cell ? flatBlocks(cell.blocks, alone && cell.blocks.length === 1) : '';
}

/** A cell holds only inlines, so its blocks become lines. Lines share one scope of delimiters. */
function flatBlocks(blocks: readonly Block[], alone = false): string {
  return blocks
    .map((block) => flatBlock(block, alone))
    .filter(Boolean)
    .join('\n');
}

function flatBlock(block: Block, alone: boolean): string {
  switch (block.type) {
    case 'heading':
    case 'paragraph':
      return renderInlines(block.inlines, alone);
    case 'list':
      return flatList(block);
    case 'quote':
      return flatBlocks(block.blocks);
    case 'footnote':
      return `${footnoteMark(block.label)} ${flatBlocks(block.blocks)}`;
    case 'code_block':
      return block.content.split('\n').map(codeSpan).join('\n');
    case 'table':
      return block.rows.map((row) => row.map((cell) => flatCell(cell).replaceAll('\n', ' ')).join(' | ')).join('\n');
    case 'image':
      return renderImage(block);
    case 'math':
      return `$${safeTex(block.tex)}$`;
    case 'horizontal_rule':
      return '';
  }
}

const flatList = (list: List): string =>
  list.items
    .map(({ blocks }, i) => `${escapeText(itemMarks(list, i).join(' ')) || '•'} ${flatBlocks(blocks)}`)
    .join('\n');
