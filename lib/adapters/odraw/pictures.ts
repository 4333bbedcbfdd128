/** The pictures of an Office drawing, [MS-ODRAW] 2.2.23. */
import { inflateSync } from 'node:zlib';
import { LIMITS } from '../../limits.js';
import type { Gallery, StoredPicture } from '../shared/gallery.js';
import { children, descend, recordAt, type BinaryRecord } from './records.js';

const STORE = 0xf001;
const ENTRY = { type: 0xf007, offsetAt: 28, nameLengthAt: 33, size: 36 };
const DIGEST_BYTES = 16;
const METAFILE_HEADER = { size: 34, compressionAt: 32, deflated: 0 };
const BITMAP = { bitsAt: 14, compressionAt: 16, coloursAt: 32, plainInfoBytes: 40, paletteBits: 8, masked: 3 };
const BMP_HEADER = { size: 14, lengthAt: 2, pixelsAt: 10 };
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

/** Adds a drawing group's pictures to `gallery`, and gives their URLs in the same order. */
export const storedPictureUrls = (gallery: Gallery, group: BinaryRecord | undefined, overflow?: Buffer) =>
  readPictureStore(group, overflow).map((picture, i) => picture && gallery.add(i + 1, picture));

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
  const [infoBytes, bits] = [bitmap.readUInt32LE(0), bitmap.readUInt16LE(BITMAP.bitsAt)];
  const colours = bitmap.readUInt32LE(BITMAP.coloursAt) || (bits <= BITMAP.paletteBits ? 1 << bits : 0);
  const hasMasks = bitmap.readUInt32LE(BITMAP.compressionAt) === BITMAP.masked && infoBytes === BITMAP.plainInfoBytes;
  const header = Buffer.alloc(BMP_HEADER.size);
  header.write('BM');
  header.writeUInt32LE(header.length + bitmap.length, BMP_HEADER.lengthAt);
  header.writeUInt32LE((header.length + infoBytes + 4 * (hasMasks ? 3 : colours)) >>> 0, BMP_HEADER.pixelsAt);
  return Buffer.concat([header, bitmap]);
}
