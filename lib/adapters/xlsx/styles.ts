import { isOff } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import { child, elements, type XmlElement } from '../shared/xml.js';
import type { StyleSource } from '../sheet/cells.js';
import { formatCode } from '../sheet/formats.js';
import type { Font } from '../sheet/model.js';

/** The number format and font of each cell style, in the order in which cells count them. */
export function readStyles(part: Part | undefined): StyleSource[] {
  const root = part?.xml();
  const custom = new Map(
    elements(child(root, 'numFmts')).map(({ attributes }) => [
      Number(attributes.numFmtId),
      attributes.formatCode ?? '',
    ]),
  );
  const fonts = elements(child(root, 'fonts')).map(fontOf);
  return elements(child(root, 'cellXfs')).map(({ attributes }) => ({
    code: formatCode(Number(attributes.numFmtId), custom),
    font: fonts[Number(attributes.fontId)],
  }));
}

function fontOf(font: XmlElement): Font {
  const has = (name: string) => elements(font, name).some(({ attributes }) => !isOff(attributes.val));
  return { bold: has('b'), strike: has('strike'), size: Number(child(font, 'sz')?.attributes.val) || 0 };
}
