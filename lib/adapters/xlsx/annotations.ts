/** What floats above a sheet's cells: comments, text boxes, pictures, charts and diagrams. */
import { paragraph, type Block } from '../../document/tree.js';
import { readGraphic, readPicture, type Source } from '../ooxml/graphics.js';
import { tolerate } from '../shared/report.js';
import { contentOf, integer, isOn } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import { textBlocks } from '../ooxml/text.js';
import { child, elements, textOf, type XmlElement } from '../shared/xml.js';
import type { Comment, Figure, Sheet } from '../sheet/model.js';
import { withThreads } from './comments.js';

export interface AnnotationSource extends Source {
  workbook: Part;
  readNotes: (sheet: Part) => Comment[];
}

/** Damage to them does not cost the sheet its cells. */
export function readAnnotations({
  part,
  workbook,
  context,
  readNotes,
}: AnnotationSource): Pick<Sheet, 'comments' | 'figures'> {
  const drawing = part.first('drawing');
  return {
    comments: tolerate("The sheet's list of comments", context, () => withThreads(readNotes(part), part, workbook)),
    figures: drawing && tolerate("The sheet's drawing layer", context, () => readDrawing({ part: drawing, context })),
  };
}

function readDrawing(source: Source): Figure[] {
  return contentOf(source.part.xml()).map((anchor) => {
    const place = (name: string) => Math.max(0, integer(textOf(child(anchor, 'from', name))) ?? 0);
    return { row: place('row'), column: place('col'), blocks: blocksIn(anchor, source) };
  });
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
