/** Reads the text in a document's embedded pictures, for `ocr_images`. */
import { diagnose } from '../../document/diagnostics.js';
import { assetName, type Block, paragraph, text } from '../../document/tree.js';
import { imagesIn } from '../../document/walk.js';
import type { OpenDocument, ReadContext } from '../adapter.js';
import { formatOf, openPicture, throwDamaged } from '../image/decode.js';
import { greyOf } from './grey.js';
import { checkLanguages } from './languages.js';
import { readScan, scanBlocks } from './scan.js';

/** A picture with a side shorter than this, in pixels, is an icon or a line. */
const SHORTEST_SIDE = 20;

/** A picture's headings are not sections of the document around it. */
function asQuoted(block: Block): Block {
  if (block.type === 'heading') return paragraph(block.inlines);
  return { ...block, provenance: undefined, flow: undefined };
}

async function readPicture(asset: string, document: OpenDocument, context: ReadContext): Promise<Block[]> {
  const pass = (reason: string): Block[] => {
    context.ocr({ asset, triggered: false, attempted: false, used: false, reason });
    return [];
  };
  const picture = await document.asset?.(asset);
  if (!picture) return pass('The picture is missing from the file.');
  if (!formatOf(picture.bytes)) return pass(`OCR does not read pictures of type ${picture.mimeType}.`);
  const decoded = await openPicture(picture.bytes);
  const { width, height } = decoded;
  if (Math.min(width, height) < SHORTEST_SIDE) {
    return pass(`At ${width} by ${height} pixels it is too small to hold text.`);
  }
  const load = () => greyOf(decoded).catch(throwDamaged);
  const scan = await readScan({ where: { asset }, reason: 'Embedded pictures are to be read', load }, context);
  return scan ? scanBlocks(scan, 0, context).map(asQuoted) : [];
}

/** `blocks`, with what each picture says quoted after the block that holds it. */
export async function readEmbeddedPictures(
  blocks: Block[],
  document: OpenDocument,
  context: ReadContext,
): Promise<Block[]> {
  if (context.options.ocrLang) checkLanguages(context.options.ocrLang);
  const seen = new Set<string>();
  const result: Block[] = [];
  for (const block of blocks) {
    result.push(block);
    for (const { url } of imagesIn([block])) {
      const asset = assetName(url);
      if (!asset || seen.has(asset)) continue;
      seen.add(asset);
      const found = await readPicture(asset, document, context).catch((error: unknown) => {
        const { code, message, hint } = diagnose(error);
        context.warn(code, `The picture ${asset} was not read. ${message}`, { hint });
        return [];
      });
      if (found.length === 0) continue;
      const label = paragraph([text('Text in the picture:', { bold: true })]);
      result.push({
        type: 'quote',
        role: 'Note',
        blocks: [label, ...found],
        provenance: block.provenance && { ...block.provenance },
      });
    }
  }
  return result;
}
