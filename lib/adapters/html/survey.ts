/** Measures a page and finds where its content lies. */
import { elements, type XmlElement } from '../shared/xml.js';
import { find, UNSHOWN, wordsOf } from './dom.js';

/** Text of this length, outside links and in one element, is prose. */
export const PROSE_CHARS = 80;
/** An article has this much prose, and this share of the page's. Less will do if it is marked as one. */
const ARTICLE = { chars: 500, share: 0.8, markedShare: 0.5 };

export interface Size {
  text: number;
  /** Text in links that lead off the page. */
  linked: number;
  links: number;
  prose: number;
  /** It holds the page's first `h1` that is no link to elsewhere. */
  title: boolean;
  /** It holds code or a table with headers. */
  data: boolean;
  /** It holds a `main` element. */
  main: boolean;
}

export interface Survey {
  sizes: Map<XmlElement, Size>;
  whole: Size;
  main?: XmlElement;
  /** The elements from the body down to the least that holds the title and the prose. Empty if there is little prose. */
  toArticle: XmlElement[];
}

const isMain = ({ local, attributes }: XmlElement) => local === 'main' || attributes.role === 'main';
const leadsAway = ({ local, attributes: { href } }: XmlElement) =>
  local === 'a' && href !== undefined && !/^#./.test(href);

function measure(body: XmlElement): Map<XmlElement, Size> {
  const sizes = new Map<XmlElement, Size>();
  let hasTitle = false;
  const visit = (element: XmlElement, inLink: boolean): Size => {
    const { local } = element;
    const isLink = leadsAway(element);
    const data = local === 'pre' || local === 'th';
    const size = { text: 0, linked: 0, links: Number(isLink), prose: 0, title: false, data, main: isMain(element) };
    let own = 0;
    for (const node of element.children) {
      if (typeof node === 'string') own += node.trim().length;
      else if (!UNSHOWN.has(node.local)) add(size, visit(node, inLink || isLink));
    }
    size.text += own;
    if (inLink || isLink) size.linked += own;
    else if (own >= PROSE_CHARS && local !== 'noscript') size.prose += own;
    if (local === 'h1' && !hasTitle && size.text > size.linked && wordsOf(element)) hasTitle = size.title = true;
    sizes.set(element, size);
    return size;
  };
  visit(body, false);
  return sizes;
}

function add(size: Size, inner: Size): void {
  size.text += inner.text;
  size.linked += inner.linked;
  size.links += inner.links;
  size.prose += inner.prose;
  size.title ||= inner.title;
  size.data ||= inner.data;
  size.main ||= inner.main;
}

export function survey(body: XmlElement): Survey {
  const sizes = measure(body);
  const whole = sizes.get(body)!;
  const holds = (element: XmlElement, share: number) => {
    const size = sizes.get(element);
    return !!size && size.title === whole.title && size.prose >= Math.max(ARTICLE.chars, whole.prose * share);
  };
  const marked =
    whole.title && find(body, (element) => element.local === 'article' && holds(element, ARTICLE.markedShare));
  const isOnPath = (element: XmlElement) =>
    element.local !== 'p' && holds(element, marked ? ARTICLE.markedShare : ARTICLE.share);
  const toArticle: XmlElement[] = [];
  for (let next = [body].find(isOnPath); next; next = next === marked ? undefined : elements(next).find(isOnPath)) {
    toArticle.push(next);
  }
  const mainIn = (parent: XmlElement): XmlElement | undefined => {
    const main = sizes.get(parent)!.main
      ? find(parent, (element) => isMain(element) && !!sizes.get(element)?.text)
      : undefined;
    return main && (mainIn(main) ?? main);
  };
  return { sizes, whole, main: mainIn(body), toArticle };
}
