/** What a page says about itself. */
import { textOf, type XmlElement } from '../shared/xml.js';
import { eachElement, squeeze } from './dom.js';

const METADATA = new Map(
  Object.entries({
    author: 'author dc.creator',
    description: 'description og:description',
    keywords: 'keywords',
    site: 'og:site_name',
    created: 'article:published_time date dc.date dcterms.date',
    modified: 'article:modified_time',
  }).flatMap(([key, names]) => names.split(' ').map((name) => [name, key] as const)),
);

export interface Head {
  title?: string;
  metadata: Record<string, string>;
  base?: string;
  /** The text of its `style` elements. */
  css: string;
  /** The addresses of the style sheets that it links to. */
  sheets: string[];
}

export function readHead(root: XmlElement): Head {
  const head: Head = { metadata: {}, css: '', sheets: [] };
  if (root.attributes.lang) head.metadata.language = root.attributes.lang;
  eachElement(root, (element) => {
    const { local, attributes } = element;
    if (local === 'title') head.title ||= squeeze(textOf(element)) || undefined;
    else if (local === 'base') head.base ??= attributes.href;
    else if (local === 'style' && attributes.media !== 'print') head.css += textOf(element);
    else if (local === 'link' && attributes.rel === 'stylesheet' && attributes.href) head.sheets.push(attributes.href);
    else if (local === 'meta') {
      const key = METADATA.get((attributes.name ?? attributes.property ?? '').toLowerCase());
      if (key && attributes.content?.trim()) head.metadata[key] ??= squeeze(attributes.content);
    }
    return local !== 'svg' && local !== 'math';
  });
  return head;
}
