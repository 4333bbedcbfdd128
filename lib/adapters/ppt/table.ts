/** A PowerPoint table is a group of rectangles, and its grid is known only from their places. */
import { GridBuilder } from '../../document/grid.js';
import type { Block, Table } from '../../document/tree.js';
import { tracksOf } from '../shared/tracks.js';
import type { Frame } from '../shared/reading-order.js';

/** Sides that are closer than this, in 576ths of an inch, lie on one line. */
const SAME_LINE = 8;

/** `members` include the lines of the borders, which have no area. */
export function tableOf(members: { frame?: Frame; blocks: Block[] }[]): Table | undefined {
  const cells = members.flatMap(({ frame, blocks }) =>
    frame && (blocks.length > 0 || Math.min(frame.width, frame.height) > 0) ? { ...frame, blocks } : [],
  );
  if (cells.length === 0) return undefined;
  const columns = tracksOf(
    cells.map(({ left, width }) => [left, left + width]),
    SAME_LINE,
  );
  // LibreOffice gives rows that grow with their text next to no height.
  const lowest = cells.reduce((least, { height }) => Math.min(least, Math.max(1, height)), SAME_LINE);
  const rows = tracksOf(
    cells.map(({ top, height }) => [top, top + height]),
    lowest,
  );
  const placed = cells.map(({ left, top, width, height, blocks }) => {
    const [x, y] = [columns.get(left)!, rows.get(top)!];
    return { x, y, blocks, across: columns.get(left + width)! - x, down: rows.get(top + height)! - y };
  });
  const grid = new GridBuilder();
  placed
    .sort((a, b) => a.y - b.y || a.x - b.x)
    .forEach(({ y, blocks, across, down }, i) => {
      if (y !== placed[i - 1]?.y) grid.row();
      grid.cell(blocks, across, down);
    });
  const built = grid.build();
  const reason = `a group marked as a table, whose ${cells.length} cells form ${built.length} rows by ${built[0]!.length} columns`;
  return { type: 'table', rows: built, header_rows: 0, evidence: { reason } };
}
