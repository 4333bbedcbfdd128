/** The address in a hyperlink object, as [MS-OSHARED] describes it. */
import { untilNul } from '../shared/unicode.js';
import type { Fields } from './records.js';

const FLAG = { moniker: 0x01, location: 0x08, label: 0x10, frame: 0x80, monikerAsText: 0x100 };
const CLASS_ID_BYTES = 16;
/** The first four bytes of each kind's class id. */
const URL_MONIKER = 0x79eac9e0;
const FILE_MONIKER = 0x00000303;
/** Between a file's short path and the size of its long one. */
const FILE_FILLER_BYTES = 24;

const wide = (fields: Fields, bytes: number) => untilNul(fields.take(bytes).toString('utf16le'));
const counted = (fields: Fields) => wide(fields, fields.uint(4) * 2);

/** Undefined for a link to a place in the workbook. */
export function readLinkUrl(fields: Fields): string | undefined {
  fields.take(CLASS_ID_BYTES + 4);
  const flags = fields.uint(4);
  if (flags & FLAG.label) counted(fields);
  if (flags & FLAG.frame) counted(fields);
  if (!(flags & FLAG.moniker)) return undefined;
  const target = flags & FLAG.monikerAsText ? counted(fields) : readMoniker(fields);
  return target && flags & FLAG.location ? `${target}#${counted(fields)}` : target;
}

function readMoniker(fields: Fields): string | undefined {
  const kind = fields.uint(4);
  fields.take(CLASS_ID_BYTES - 4);
  if (kind === URL_MONIKER) return wide(fields, fields.uint(4));
  if (kind !== FILE_MONIKER) return undefined;
  const parents = '../'.repeat(fields.uint(2));
  let path = untilNul(fields.take(fields.uint(4)).toString('latin1'));
  fields.take(FILE_FILLER_BYTES);
  if (fields.uint(4) > 0) {
    const bytes = fields.uint(4);
    fields.take(2);
    path = wide(fields, bytes);
  }
  return parents + path.replaceAll('\\', '/');
}
