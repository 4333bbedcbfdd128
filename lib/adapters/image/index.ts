/** Pictures, read by OCR. Each page of a TIFF file is a part. */
import type { Open, PartInfo } from '../adapter.js';
import { greyOf } from '../ocr/grey.js';
import { readScan, scanBlocks } from '../ocr/scan.js';
import { fitDecoded, openPicture, throwDamaged } from './decode.js';

export const open: Open = async ({ bytes }, context) => {
  const { format, width, height, pages } = await openPicture(bytes);
  const isPaged = format === 'tiff' && pages > 1;
  if (pages > 1 && !isPaged) {
    context.warn('frames_skipped', `Only the first of the animation's ${pages} frames was read.`);
  }
  const parts = Array.from({ length: isPaged ? pages : 1 }, (_, i): PartInfo => ({ provenance: { page_no: i + 1 } }));
  return {
    info: { metadata: { width: String(width), height: String(height) }, unit: isPaged ? 'page' : undefined, parts },
    async read(part, context) {
      const page_no = part + 1;
      const load = async () => greyOf(await openPicture(bytes, part)).catch(throwDamaged);
      const reason = `A ${format.toUpperCase()} picture has no text layer`;
      const scan = await readScan({ where: { page_no }, reason, load }, context);
      if (scan?.content.words.length === 0) {
        context.warn('no_text', `OCR found no text in ${isPaged ? `page ${page_no}` : 'the picture'}.`, {
          hint: 'Look at it with view_image. If it has text in another script, name the language with `ocr_lang`.',
        });
      }
      return scan ? scanBlocks(scan, part, context) : [];
    },
    picture: async (part, maxSide) => fitDecoded(await openPicture(bytes, part), maxSide),
  };
};
