/** What Markdown and JSON windows have in common. */
import type { Block } from '../../document/tree.js';
import { OutOfTime } from '../read-ahead.js';
import type { PieceOptions, Reading, RunReport } from '../reading.js';
import { compareAddresses, type Address } from '../run.js';
import type { Piece } from '../stitcher.js';
import { staleCursor, type Place } from './cursor.js';

export interface WindowRequest {
  maxChars: number;
  /** Where the previous window ended. */
  after?: Place;
  deadline?: number;
}

export interface Window {
  body: string;
  /** Those that it holds, whole or in part. */
  pieces: Piece[];
  /** Where it ended, if there is more. */
  next?: Place;
  /** It ended at the deadline, not because it was full. */
  outOfTime: boolean;
  /** Its text starts below the first line of a block, and so without a table's header. */
  startsInside?: boolean;
}

export type PieceSource = (options: PieceOptions) => AsyncIterable<Piece[]> | Iterable<Piece[]>;

/** Some units of a block. */
export interface Slice {
  piece: Piece;
  block: Block;
  from: number;
  to: number;
}

/**
 * Hands `take` each piece from where the previous window ended, with the offset to go on at, until it says that it
 * has enough.
 */
export async function feed(
  source: PieceSource,
  { after, deadline }: WindowRequest,
  options: PieceOptions,
  take: (piece: Piece, offset: number | undefined) => boolean,
): Promise<'full' | 'end' | 'time'> {
  let sought = after?.id;
  try {
    for await (const pieces of source({ ...options, deadline, from: after?.anchor })) {
      for (const piece of pieces) {
        if (sought && piece.id !== sought) continue;
        if (take(piece, sought ? after!.offset : undefined)) return 'full';
        sought = undefined;
      }
    }
  } catch (error) {
    if (error instanceof OutOfTime) return 'time';
    throw error;
  }
  if (sought) throw staleCursor();
  return 'end';
}

/** Where to go on when a window could not get any further than it started. */
export const standstill = ({ after }: WindowRequest): Place =>
  after ?? { anchor: { part: 0, run: 0 }, id: '', offset: 0, before: 0 };

/** What the runs that a window spans reported, including those among them that have no blocks. */
export function reportsFor({ reports }: Reading, { pieces, next }: Window): RunReport[] {
  if (!next) return reports;
  const last = pieces
    .flatMap(({ runs }) => runs)
    .reduce<Address | undefined>((a, b) => (a && compareAddresses(a, b) > 0 ? a : b), undefined);
  return reports.filter((report) => last && compareAddresses(report, last) <= 0);
}
