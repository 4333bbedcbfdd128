import type { ReadContext } from '../adapter.js';
import type { XmlElement } from '../shared/xml.js';
import type { Host } from './blocks.js';
import type { Head } from './head.js';
import { findNotes } from './notes.js';
import { parseStyleSheet, Styles } from './styles.js';

const INERT = /^(?:javascript|vbscript|data|blob|about):/i;

/** `reference` made absolute, if `base` allows it. An absolute one stays as it is written. */
export function resolveUrl(reference: string, base: string | undefined): string | undefined {
  const url = reference.replace(/[\t\r\n]/g, '');
  if (INERT.test(url)) return undefined;
  if (URL.canParse(url)) return url;
  if (base && URL.canParse(url, base)) return new URL(url, base).href;
  return url.startsWith('//') ? `https:${url}` : url;
}

/** The host of a page that stands alone. Links within the page keep only their text, as their targets have no ids. */
export function webHost(root: XmlElement, head: Head, pageUrl: string | undefined, context: ReadContext): Host {
  const base = (head.base && resolveUrl(head.base, pageUrl)) || pageUrl;
  return {
    context,
    styles: new Styles([parseStyleSheet(head.css)]),
    notes: findNotes(root, ''),
    link: (href) => (href.startsWith('#') ? undefined : resolveUrl(href, base)),
    image: (source) => resolveUrl(source, base),
  };
}
