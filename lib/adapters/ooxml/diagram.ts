/** SmartArt as the nested list that its author typed. */
import { paragraph, type Block } from '../../document/tree.js';
import { nestLists, type ListEntry } from '../shared/lists.js';
import { child, elements, type XmlElement } from '../shared/xml.js';
import { integer } from './markup.js';
import type { Part } from './package.js';
import { textInlines } from './text.js';

/** `data` is the diagram's data part. */
export function readDiagram(data: Part): Block[] {
  const model = data.xml();
  const points = elements(child(model, 'ptLst'), 'pt').filter(({ attributes }) => attributes.type !== 'pres');
  const unvisited = new Map(points.map((point) => [point.attributes.modelId, point]));
  const links = childLinks(model);
  const entries: ListEntry[] = [];

  // The root comes first, and any point that it does not lead to is kept after the rest.
  const roots = points.toSorted((a, b) => Number(b.attributes.type === 'doc') - Number(a.attributes.type === 'doc'));
  const pending = roots.map(({ attributes }) => ({ id: attributes.modelId, level: 0 })).reverse();
  for (let next; (next = pending.pop());) {
    const { id, level } = next;
    const point = unvisited.get(id);
    if (!unvisited.delete(id)) continue;
    const inlines = textInlines(child(point, 't'), data);
    if (inlines.length > 0) entries.push({ type: 'list_entry', level, blocks: [paragraph(inlines)] });
    const inner = inlines.length > 0 ? level + 1 : level;
    for (const { attributes: link } of links.get(id)?.toReversed() ?? []) {
      // The labels of the lines that lead to a point and on from it.
      for (const target of [link.sibTransId, link.destId, link.parTransId]) pending.push({ id: target, level: inner });
    }
  }
  return [...nestLists(entries)];
}

/** The connections from each point to its children, in order. */
function childLinks(model: XmlElement): Map<string | undefined, XmlElement[]> {
  const order = ({ attributes }: XmlElement) => integer(attributes.srcOrd) ?? 0;
  const links = new Map<string | undefined, XmlElement[]>();
  for (const link of elements(child(model, 'cxnLst'), 'cxn').sort((a, b) => order(a) - order(b))) {
    const { type = 'parOf', srcId } = link.attributes;
    if (type !== 'parOf') continue;
    if (!links.has(srcId)) links.set(srcId, []);
    links.get(srcId)!.push(link);
  }
  return links;
}
