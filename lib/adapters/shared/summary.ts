/** The document properties of a compound file, [MS-OLEPS]. */
import type { DocumentInfo } from '../adapter.js';
import { decodeCodePage, WESTERN } from './codepage.js';
import type { Compound } from './compound.js';
import { untilNul } from './unicode.js';

const SECTION_OFFSET_AT = 44;
const CODE_PAGE = 1;
const TITLE = 2;
const KEYS: Record<number, string> = {
  3: 'subject',
  4: 'author',
  5: 'keywords',
  6: 'description',
  8: 'last_modified_by',
  12: 'created',
  13: 'modified',
};
const TYPE = { bytes: 0x1e, wide: 0x1f, time: 0x40 };
/** A FILETIME counts tenths of a microsecond from 1601. */
const TICKS_PER_MS = 10_000n;
const FILETIME_EPOCH = Date.UTC(1601, 0);

/** Properties that are cut off are left out, since the document reads as well without them. */
export function readSummary(compound: Compound): Pick<DocumentInfo, 'title' | 'metadata'> {
  const properties = propertiesOf(compound.get('\x05SummaryInformation'));
  const codePage = properties.get(CODE_PAGE)?.readUInt16LE(4) ?? WESTERN;
  const metadata: Record<string, string> = {};
  for (const [id, key] of Object.entries(KEYS)) {
    const value = valueOf(properties.get(Number(id)), codePage);
    if (value) metadata[key] = value;
  }
  return { title: valueOf(properties.get(TITLE), codePage) || undefined, metadata };
}

/** The bytes from each property's start, at least its type and four more. */
function propertiesOf(stream: Buffer | undefined): Map<number, Buffer> {
  const properties = new Map<number, Buffer>();
  if (!stream || stream.length < SECTION_OFFSET_AT + 4) return properties;
  const section = stream.subarray(stream.readUInt32LE(SECTION_OFFSET_AT));
  for (let at = 8; at + 8 <= section.length && at / 8 <= section.readUInt32LE(4); at += 8) {
    const value = section.subarray(section.readUInt32LE(at + 4));
    if (value.length >= 8) properties.set(section.readUInt32LE(at), value);
  }
  return properties;
}

function valueOf(value: Buffer | undefined, codePage: number): string | undefined {
  const type = value?.readUInt16LE(0);
  if (!value) return undefined;
  if (type === TYPE.time && value.length >= 12) {
    const time = Number(value.readBigUInt64LE(4) / TICKS_PER_MS) + FILETIME_EPOCH;
    return time > 0 ? new Date(time).toISOString().replace(/\.\d+Z$/, 'Z') : undefined;
  }
  const length = value.readUInt32LE(4);
  if (type === TYPE.bytes) return untilNul(decodeCodePage(value.subarray(8, 8 + length), codePage)).trim();
  return type === TYPE.wide ? untilNul(value.toString('utf16le', 8, 8 + 2 * length)).trim() : undefined;
}
