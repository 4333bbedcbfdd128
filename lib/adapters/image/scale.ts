import { ConversionError } from '../../document/diagnostics.js';
import type { Picture } from '../adapter.js';
import { fitDecoded, formatOf, openPicture, READABLE_FORMATS } from './decode.js';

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
