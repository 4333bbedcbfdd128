/** Questions about elements. */
import type { XmlElement } from '../shared/xml.js';

export const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** Elements whose content is never shown as text. */
export const UNSHOWN = setOf('head title script style template datalist noembed noframes rp param source track area');

export const HEADING = /^h[1-6]$/;

/** Calls `visit` on each element below `parent`, and goes into it unless `visit` returns false. */
export function eachElement(
  parent: XmlElement,
  visit: (element: XmlElement, parent: XmlElement) => boolean | void,
): void {
  for (const node of parent.children) {
    if (typeof node !== 'string' && visit(node, parent) !== false) eachElement(node, visit);
  }
}

/** The first element below `parent` that passes `test`. */
export function find(parent: XmlElement, test: (element: XmlElement) => boolean): XmlElement | undefined {
  for (const node of parent.children) {
    const found = typeof node === 'string' ? undefined : test(node) ? node : find(node, test);
    if (found) return found;
  }
  return undefined;
}

/** The first child that is not white space. */
export const firstContent = ({ children }: XmlElement) =>
  children.find((node) => typeof node !== 'string' || node.trim());

export const hasClass = ({ attributes }: XmlElement, pattern: RegExp) =>
  attributes.class !== undefined && pattern.test(attributes.class);

/** Matches a list of words, such as a class attribute, that holds one of the alternatives. */
export const anyWord = (alternatives: string) => new RegExp(`(?:^|\\s)(?:${alternatives})(?:\\s|$)`);

/** What an element says that it is, in ARIA's or EPUB's words. */
export function semanticsOf({ attributes }: XmlElement): string | undefined {
  const type = attributes['epub:type'];
  return type && attributes.role ? `${type} ${attributes.role}` : (type ?? attributes.role);
}

export const squeeze = (value: string) => value.replace(/\s+/g, ' ').trim();

function rawText(parent: XmlElement): string {
  let text = '';
  for (const node of parent.children) {
    if (typeof node === 'string') text += node;
    else if (!UNSHOWN.has(node.local)) text += rawText(node);
  }
  return text;
}

/** The words of an element, on one line. */
export const wordsOf = (element: XmlElement | undefined) => (element ? squeeze(rawText(element)) : '');

export const isHidden = ({ attributes: { hidden, style } }: XmlElement) =>
  (hidden !== undefined && hidden !== 'until-found') ||
  (style !== undefined && /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i.test(style));
