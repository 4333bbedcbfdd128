/** The text boxes, pictures, charts and diagrams that float above a sheet. */
import { paragraph, type Block } from '../../document/tree.js';
import { readGraphic, readPicture, tolerate, type Reporter, type Source } from '../ooxml/graphics.js';
import { contentOf, integer, isOn } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import { textBlocks } from '../ooxml/text.js';
import { child, elements, textOf, type XmlElement } from '../shared/xml.js';
import type { Figure } from '../sheet/model.js';

/** Damage to a drawing does not cost the sheet its cells. */
export function readDrawing(part: Part, context: Reporter): Figure[] {
  const read = () =>
    contentOf(part.xml()).map((anchor) => {
      const place = (name: string) => Math.max(0, integer(textOf(child(anchor, 'from', name))) ?? 0);
      return { row: place('row'), column: place('col'), blocks: blocksIn(anchor, { part, context }) };
    });
  return tolerate("The sheet's drawing layer", context, read)?.filter(({ blocks }) => blocks.length > 0) ?? [];
}

const blocksIn = (parent: XmlElement, source: Source): Block[] =>
  contentOf(parent).flatMap((shape) => blocksOf(shape, source));

function blocksOf(shape: XmlElement, source: Source): Block[] {
  const properties = child(elements(shape)[0], 'cNvPr');
  if (isOn(properties?.attributes.hidden)) return [];
  switch (shape.local) {
    case 'sp':
      return textBlocks(child(shape, 'txBody'), source.part);
    case 'grpSp':
      return blocksIn(shape, source);
    case 'pic': {
      const picture = readPicture(child(shape, 'blipFill'), properties, source);
      return picture ? [picture.type === 'image' ? picture : paragraph([picture])] : [];
    }
    case 'graphicFrame':
      return contentOf(child(shape, 'graphic', 'graphicData')).flatMap((data) => readGraphic(data, source) ?? []);
    default:
      return [];
  }
}
