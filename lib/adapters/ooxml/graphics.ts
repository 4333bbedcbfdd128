/** Pictures, charts, diagrams and embedded objects, which documents and slides place alike. */
import type { Block, InlineImage, Link } from '../../document/tree.js';
import { reportMissingPicture, reportObject, tolerate, type Reporter } from '../shared/report.js';
import { attribute, child, descendants, type XmlElement } from '../shared/xml.js';
import { readChart } from './chart.js';
import { readDiagram } from './diagram.js';
import { standIn } from './included.js';
import { isOn } from './markup.js';
import type { Part } from './package.js';
import { clickUrl } from './text.js';

/** A part being read, and where to report on it. */
export interface Source {
  part: Part;
  context: Reporter;
}

/** By the start of a program's identifier. */
const OBJECT_KINDS = Object.entries({ 'Excel.Sheet': 'workbook', 'Word.Document': 'document' });

/** The alternative text in a `docPr` or `cNvPr`. */
export const altText = (properties: XmlElement | undefined) =>
  properties?.attributes.descr?.trim() || properties?.attributes.title?.trim() || '';

/** The picture that a relationship leads to. */
export function imageOf(id: string | undefined, alt: string, { part, context }: Source): InlineImage | undefined {
  const url = part.imageUrl(id);
  if (url) return { type: 'image', alt, url };
  reportMissingPicture(alt, context);
  return undefined;
}

/** The picture of a `blipFill`, with the description and link in `properties`. */
export function readPicture(
  fill: XmlElement | undefined,
  properties: XmlElement | undefined,
  source: Source,
): InlineImage | Link | undefined {
  const blip = child(fill, 'blip');
  const [vector] = descendants(blip, 'svgBlip');
  const id = attribute(blip, 'r:embed') || attribute(blip, 'r:link') || attribute(vector, 'r:embed');
  const image = imageOf(id, altText(properties), source);
  const url = clickUrl(properties, source.part);
  return image && url ? { type: 'link', url, inlines: [image] } : image;
}

/** The blocks of a chart or diagram, or undefined if `element` refers to neither. */
export function readGraphic(element: XmlElement, { part, context }: Source): Block[] | undefined {
  const isChart = element.local === 'chart';
  if (!isChart && element.local !== 'relIds') return undefined;
  const subject = isChart ? 'A chart' : 'A SmartArt diagram';
  const data = part.related(attribute(element, isChart ? 'r:id' : 'r:dm'));
  if (!data) context.warn('missing_member', `${subject} is left out, because the file does not hold its data.`);
  const blocks = data && tolerate(subject, context, () => (isChart ? readChart(data) : readDiagram(data)));
  if (isChart && blocks?.length === 1) {
    context.warn('chart_without_data', "A chart's values are left out, because it stores no copy of them.");
  }
  return blocks ?? [];
}

/** The content of an embedded workbook or document. Any other object, or one shown as an icon, is only reported. */
export function readObject(object: XmlElement, { part, context }: Source): Block[] {
  const program = object.attributes.ProgID ?? attribute(object, 'progId');
  const kind = OBJECT_KINDS.find(([prefix]) => program?.startsWith(prefix))?.[1];
  const content = part.related(attribute(object, 'r:id'));
  const isIcon = isOn(object.attributes.showAsIcon) || object.attributes.DrawAspect === 'Icon';
  if (kind && content && !isIcon) return [standIn({ part: content, kind })];
  reportObject(program, context);
  return [];
}
