/**
 * Pictures in and out of sharp. The canvas that pdf.js draws on also decodes pictures, but a damaged header makes it
 * crash the process.
 */
import sharp, { type Sharp } from 'sharp';
import { ConversionError, inputError, limitError, messageOf } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import type { Picture } from '../adapter.js';
import type { Pixels } from './pixels.js';

// Each process handles one picture at a time, and never the same one twice.
sharp.cache(false);

const SIGNATURES = {
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8\xff/,
  gif: /^GIF8/,
  bmp: /^BM/,
  webp: /^RIFF....WEBP/s,
  tiff: /^(?:II[*+]\0|MM\0[*+])/,
};

export type PictureFormat = keyof typeof SIGNATURES;

export const READABLE_FORMATS = 'PNG, JPEG, GIF, BMP, WebP and TIFF';

export function formatOf(bytes: Uint8Array): PictureFormat | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  return (Object.keys(SIGNATURES) as PictureFormat[]).find((format) => SIGNATURES[format].test(head));
}

export function checkPixels(width: number, height: number): void {
  if (width * height <= LIMITS.pixels) return;
  throw limitError('pixels', `A picture of ${width} by ${height} pixels`, 'Scale it down first.');
}

export const fromPixels = ({ width, height, data }: Pixels, channels: 1 | 4): Sharp =>
  sharp(data, { raw: { width, height, channels }, limitInputPixels: false });

export const pngOf = async (image: Sharp): Promise<Picture> => ({
  bytes: await image.png().toBuffer(),
  mimeType: 'image/png',
});

/** Gives a decoder's failure a cause and a way out. */
export function throwDamaged(error: unknown): never {
  if (error instanceof ConversionError) throw error;
  const cause = (error instanceof RangeError ? 'its data ends before its last pixel' : messageOf(error))
    .split('\n')[0]!
    .replace(/[.:\s]+$/, '');
  throw inputError('damaged', `The picture is damaged or cut short: ${cause}.`, 'Save or export it again.');
}

export interface Decoded {
  /** Upright, whatever its EXIF orientation. Decoding happens, and may fail, when it is written out. */
  image: Sharp;
  format: PictureFormat;
  width: number;
  height: number;
  /** A TIFF file's pages, or an animation's frames. */
  pages: number;
}

const BMP_WIDTH_OFFSET = 18;

async function fromBmp(file: Buffer): Promise<Sharp> {
  checkPixels(Math.abs(file.readInt32LE(BMP_WIDTH_OFFSET)), Math.abs(file.readInt32LE(BMP_WIDTH_OFFSET + 4)));
  const { decode } = await import('bmp-ts');
  const pixels = decode(file, { toRGBA: true, maxResolutionInMP: LIMITS.pixels / 1e6 });
  // Most bitmaps leave their fourth byte at zero without meaning to be transparent.
  if (!pixels.data.some((value, at) => at % 4 === 3 && value > 0)) {
    for (let at = 3; at < pixels.data.length; at += 4) pixels.data[at] = 255;
  }
  return fromPixels(pixels, 4);
}

async function decode(file: Buffer, format: PictureFormat, page: number): Promise<Decoded> {
  const options = { page, autoOrient: true, failOn: 'truncated', limitInputPixels: false } as const;
  const image = format === 'bmp' ? await fromBmp(file) : sharp(file, options);
  const { autoOrient: size, pages = 1 } = await image.metadata();
  checkPixels(size.width, size.height);
  return { image, format, ...size, pages };
}

/** Reads the header of one page of a picture file. */
export async function openPicture(bytes: Uint8Array, page = 0): Promise<Decoded> {
  const format = formatOf(bytes);
  if (!format) throw inputError('damaged', `The file is none of ${READABLE_FORMATS}.`, 'Save the picture as PNG.');
  return decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), format, page).catch(throwDamaged);
}

/** A PNG file larger than this is a photograph, which JPEG holds in a fraction of the bytes. */
const LARGE_PNG_BYTES = 750_000;
const JPEG_QUALITY = 85;

/** Writes a picture on white, which is how documents show it, with neither side longer than `maxSide`. */
export async function fitDecoded({ image, format }: Decoded, maxSide: number): Promise<Picture> {
  image.flatten({ background: 'white' }).resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true });
  const png = format === 'jpeg' ? undefined : await image.png().toBuffer().catch(throwDamaged);
  if (png && png.length <= LARGE_PNG_BYTES) return { bytes: png, mimeType: 'image/png' };
  return { bytes: await image.jpeg({ quality: JPEG_QUALITY }).toBuffer().catch(throwDamaged), mimeType: 'image/jpeg' };
}
