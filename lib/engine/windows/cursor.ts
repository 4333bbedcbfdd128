import { inputError } from '../../document/diagnostics.js';
import { VERSION } from '../../generated/version.js';
import type { Address } from '../run.js';
import { digest } from '../snapshot.js';

/** Where a window ended: in which piece, and how far into it. */
export interface Place {
  anchor: Address;
  /** Empty if no piece has been reached. */
  id: string;
  offset: number;
  /** Characters in all earlier windows. */
  before: number;
}

const CHECK_CHARS = 10;

export const staleCursor = () =>
  inputError(
    'stale_cursor',
    'cursor: it does not belong to this file, tool, selection and options, or the file has changed.',
    'Repeat the arguments of the call that gave it, or start again without a cursor.',
  );

/** `binding` is whatever must be the same when the cursor comes back. It cannot be read out of the cursor. */
const checkOf = (fields: string, binding: unknown) =>
  digest(JSON.stringify([VERSION, binding, fields])).slice(0, CHECK_CHARS);

export function encodeCursor({ anchor, id, offset, before }: Place, binding: unknown): string {
  const fields = [anchor.part, anchor.run, id, offset, before].join('~');
  return `${fields}~${checkOf(fields, binding)}`;
}

export function decodeCursor(cursor: string, binding: unknown): Place {
  const [, part, run, id = '', offset, before] = /^(\d+)~(\d+)~([\w.-]*)~(\d+)~(\d+)~/.exec(cursor) ?? [];
  const place = {
    anchor: { part: Number(part), run: Number(run) },
    id,
    offset: Number(offset),
    before: Number(before),
  };
  if (part === undefined || encodeCursor(place, binding) !== cursor) throw staleCursor();
  return place;
}
