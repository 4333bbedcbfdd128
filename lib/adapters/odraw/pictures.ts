/** The pictures of an Office drawing, [MS-ODRAW] 2.2.23. */
import { inflateSync } from 'node:zlib';
import { LIMITS } from '../../limits.js';
import type { StoredPicture } from '../shared/gallery.js';
import { children, descend, recordAt, type BinaryRecord } from './records.js';

const STORE = 0xf001;
const ENTRY = { type: 0xf007, offsetAt: 28, nameLengthAt: 33, size: 36 };
const DIGEST_BYTES = 16;
const METAFILE_HEADER = { size: 34, compressionAt: 32, deflated: 0 };
const METAFILES = new Set(['emf', 'wmf', 'pict']);
const EXTENSIONS: Record<number, string> = {
  0xf01a: 'emf',
  0xf01b: 'wmf',
  0xf01c: 'pict',
  0xf01d: 'jpg',
  0xf01e: 'png',
  0xf01f: 'bmp',
  0xf029: 'tiff',
  0xf02a: 'jpg',
};

/** A drawing group's pictures, which shapes number from 1. Those that it does not hold itself are in `overflow`. */
export const readPictureStore = (group: BinaryRecord | undefined, overflow: Buffer | undefined) =>
  children(descend(group, STORE)).map((record) => readPicture(record, overflow));

export function readPicture(record: BinaryRecord, overflow?: Buffer): StoredPicture | undefined {
  const picture = record.type === ENTRY.type ? pictureOfEntry(record.body, overflow) : record;
  const extension = picture && EXTENSIONS[picture.type];
  if (!extension) return undefined;
  const content = picture.body.subarray(DIGEST_BYTES * (1 + (picture.instance & 1)));
  return { extension, bytes: () => unpack(content, extension) };
}

function pictureOfEntry(entry: Buffer, overflow: Buffer | undefined): BinaryRecord | undefined {
  if (entry.length < ENTRY.size) return undefined;
  const own = recordAt(entry, ENTRY.size + entry[ENTRY.nameLengthAt]!);
  return own ?? (overflow && recordAt(overflow, entry.readUInt32LE(ENTRY.offsetAt)));
}

function unpack(content: Buffer, extension: string): Buffer {
  if (!METAFILES.has(extension)) return extension === 'bmp' ? bitmapFile(content.subarray(1)) : content.subarray(1);
  const packed = content.subarray(METAFILE_HEADER.size);
  const isDeflated = content[METAFILE_HEADER.compressionAt] === METAFILE_HEADER.deflated;
  return isDeflated ? inflateSync(packed, { maxOutputLength: LIMITS.memberBytes }) : packed;
}

/** A device-independent bitmap with the header that makes it a BMP file. */
export function bitmapFile(bitmap: Buffer): Buffer {
  const [infoBytes, bits, compression] = [bitmap.readUInt32LE(0), bitmap.readUInt16LE(14), bitmap.readUInt32LE(16)];
  const colours = bitmap.readUInt32LE(32) || (bits <= 8 ? 1 << bits : 0);
  const hasMasks = compression === 3 && infoBytes === 40;
  const header = Buffer.alloc(14);
  header.write('BM');
  header.writeUInt32LE(header.length + bitmap.length, 2);
  header.writeUInt32LE((header.length + infoBytes + 4 * (hasMasks ? 3 : colours)) >>> 0, 10);
  return Buffer.concat([header, bitmap]);
}
