/** What a drawing holds, in DrawingML or VML: pictures, text boxes, charts and diagrams. */
import type { Block, Inline } from '../../document/tree.js';
import { altText, imageOf, readGraphic, readPicture, readObject, type Source } from '../ooxml/graphics.js';
import { contentOf } from '../ooxml/markup.js';
import { textBlocks } from '../ooxml/text.js';
import { attribute, child, type XmlElement } from '../shared/xml.js';
import { floating, supplement, textElement, type Element } from './mammoth.js';

export interface DrawingSource extends Source {
  /** Prepares the paragraphs and tables of a text box. */
  story(content: XmlElement): Element[];
}

const inline = (content: Inline | undefined) => (content ? [supplement({ kind: 'inline', inline: content })] : []);
const after = (blocks: Block[]) => [floating([supplement({ kind: 'blocks', blocks })])];

/** `description` is the `docPr` of the drawing, or the VML shape, that `parent` is in. */
export function drawingContent(parent: XmlElement, source: DrawingSource, description?: XmlElement): Element[] {
  description = child(parent, 'docPr') ?? description;
  return contentOf(parent).flatMap((item): Element[] => {
    switch (item.local) {
      case 'pic': {
        const own = child(item, 'nvPicPr', 'cNvPr');
        const isAlone = parent.local === 'graphicData' && (altText(description) || !altText(own));
        return inline(readPicture(child(item, 'blipFill'), isAlone ? description : own, source));
      }
      case 'blipFill':
        return inline(readPicture(item, description, source));
      case 'imagedata': {
        const id = attribute(item, 'r:id') ?? attribute(item, 'o:relid');
        return id ? inline(imageOf(id, parent.attributes.alt || (attribute(item, 'o:title') ?? ''), source)) : [];
      }
      case 'txbxContent':
        return [floating(source.story(item))];
      case 'txBody':
        return after(textBlocks(item, source.part));
      case 'textpath':
        return item.attributes.string ? [textElement(` ${item.attributes.string} `)] : [];
      case 'OLEObject':
      case 'objectEmbed':
      case 'control':
        return after(readObject(item, source));
      case 'contentPart':
        source.context.warn('ink', 'Handwriting drawn on a page is left out.');
        return [];
    }
    const blocks = attribute(item, 'o:hr') === 't' ? [{ type: 'horizontal_rule' } as const] : readGraphic(item, source);
    return blocks ? after(blocks) : drawingContent(item, source, description);
  });
}
