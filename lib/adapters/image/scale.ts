import { ConversionError } from '../../document/diagnostics.js';
import type { Picture } from '../adapter.js';
import { damaged, type Decoded, formatOf, openPicture, READABLE_FORMATS } from './decode.js';

/** A PNG file larger than this is a photograph, which JPEG holds in a fraction of the bytes. */
const LARGE_PNG_BYTES = 750_000;
const JPEG_QUALITY = 85;

/** Writes a picture on white, which is how documents show it, with neither side longer than `maxSide`. */
export async function fitDecoded({ image, format }: Decoded, maxSide: number): Promise<Picture> {
  image.flatten({ background: 'white' }).resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true });
  const png = format === 'jpeg' ? undefined : await image.png().toBuffer().catch(damaged);
  if (png && png.length <= LARGE_PNG_BYTES) return { bytes: png, mimeType: 'image/png' };
  return { bytes: await image.jpeg({ quality: JPEG_QUALITY }).toBuffer().catch(damaged), mimeType: 'image/jpeg' };
}

/** Any picture as an upright PNG or JPEG one whose longer side has at most `maxSide` pixels. */
export async function fitPicture({ bytes, mimeType }: Picture, maxSide: number): Promise<Picture> {
  if (formatOf(bytes)) return fitDecoded(await openPicture(bytes), maxSide);
  throw new ConversionError(
    'UnsupportedFeatureError',
    'unsupported_picture',
    `A picture of type ${mimeType} cannot be shown; ${READABLE_FORMATS} can.`,
    'Write it to a file with --asset-dir and open it in a program that draws it.',
  );
}
