/** Joins the halves of a paragraph or table that a page break parted. */
import { lineJoint } from './join.js';
import { tidyInlines } from './normalize/inline-whitespace.js';
import { text, type Block, type Cell, type Inline, type Paragraph, type Table } from './tree.js';
import { cellText, inlineText } from './walk.js';

/** Share of a table's width by which the width of its continuation may differ. Facing pages shift it sideways. */
const WIDTH_TOLERANCE = 0.1;

/** The paragraph that a block ends in, which may lie deep in a list. */
export function lastParagraph(block: Block | undefined): Paragraph | undefined {
  if (block?.type === 'list') return lastParagraph(block.items.at(-1)?.blocks.at(-1));
  return block?.type === 'paragraph' ? block : undefined;
}

/** The joined block, or for a table its continuation; undefined if they are not halves of one. It may change `first`. */
export function joinBlocks(first: Block, second: Block): Block | undefined {
  if (first.type === 'table' && second.type === 'table') return continueTable(first, second);
  const last = lastParagraph(first);
  if (!last || second.type !== 'paragraph') return undefined;
  extend(last, second);
  return { ...first, flow: { open: second.flow?.open } };
}

function extend(first: Paragraph, second: Paragraph): void {
  const before = inlineText(first.inlines);
  const { trim, glue } = lineJoint(before, inlineText(second.inlines));
  const offset = before.length - trim + glue.length;
  first.inlines = tidyInlines([...dropEnd(first.inlines, trim), text(glue), ...second.inlines]);
  (first.page_breaks ??= []).push({ offset, provenance: second.provenance ?? {} });
}

function dropEnd(inlines: Inline[], count: number): Inline[] {
  const last = inlines.at(-1);
  if (count === 0 || !last) return inlines;
  if (last.type === 'link') return inlines.with(-1, { ...last, inlines: dropEnd(last.inlines, count) });
  return last.type === 'text' ? inlines.with(-1, { ...last, text: last.text.slice(0, -count) }) : inlines;
}

/** `second` as the continuation of `first`, under the header of `first`; undefined if their columns differ. */
function continueTable(first: Table, second: Table): Table | undefined {
  const [a, b] = [widthOf(first), widthOf(second)];
  if (first.rows[0]?.length !== second.rows[0]?.length || Math.abs(a - b) > WIDTH_TOLERANCE * Math.max(a, b)) {
    return undefined;
  }
  const header = first.rows.slice(0, first.header_rows);
  const repeats = header.every((row, y) => rowText(row) === rowText(second.rows[y] ?? []));
  // Layout gives a table with no header a blank one.
  const dropped = repeats ? header.length : rowText(second.rows[0]!).trim() ? 0 : 1;
  if (second.rows.length === dropped) return undefined;
  const joined = `continues the table of page ${first.provenance?.page_no}${repeats ? ', whose header it repeats' : ''}`;
  return {
    ...second,
    rows: [...header, ...second.rows.slice(dropped)],
    header_rows: header.length,
    caption: second.caption ?? first.caption,
    continued: true,
    evidence: { ...second.evidence, reason: `${second.evidence.reason}; ${joined}` },
  };
}

const widthOf = ({ provenance }: Table) => (provenance?.bbox ? provenance.bbox[2] - provenance.bbox[0] : 0);
const rowText = (row: Cell[]) => row.map((cell) => cellText(cell).replace(/\s/g, '')).join('\t');
