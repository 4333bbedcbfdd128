import { sharp } from '../../support/sharp.js';
import { open } from '#lib/adapters/pdf/index.js';
import { makePdf, stream, textLines } from '../../support/pdf.js';
import { recorder } from '../pdf/support.js';

export const [WIDTH, HEIGHT] = [260, 130];
export const CROP = `/MediaBox [0 ${792 - HEIGHT} ${WIDTH} 792]`;

export const LINES = ['The ferry leaves the north pier at noon', 'and returns before the evening tide.'];
export const SENTENCE = `${LINES.join(' ')}\n`;
export const WRITING = textLines(LINES, 20, 60, { size: 12 });

/** The top left corner of a page with these operators, as a PNG picture of 200 dpi. */
export async function drawn(content, dpi = 200) {
  const document = await open({ bytes: makePdf([{ content, entries: CROP }]), name: '' }, recorder());
  return (await document.picture(0, (WIDTH * dpi) / 72).finally(() => document.close())).bytes;
}

/** A picture file as an image object of a PDF. */
export async function imageObject(file) {
  const { data, info } = await sharp(file).greyscale().raw().toBuffer({ resolveWithObject: true });
  return stream(
    data,
    `/Subtype /Image /Width ${info.width} /Height ${info.height} /ColorSpace /DeviceGray /BitsPerComponent 8`,
  );
}
