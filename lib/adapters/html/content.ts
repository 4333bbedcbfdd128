/**
 * Takes a site's furniture out of a page. Nothing goes for being far from an article: each removal needs a reason of
 * its own, so a filing, a manual or a bare table stays whole.
 */
import { elements, type XmlElement } from '../shared/xml.js';
import { find, HEADING, isHidden, semanticsOf, setOf, UNSHOWN, wordsOf } from './dom.js';
import type { Removal } from './hidden.js';
import { wrapsFormula } from './math.js';

/** Text of this length, outside links and in one element, is prose. */
const PROSE_CHARS = 80;
/** A page is an article if one element holds this much prose, and this share of the page's. */
const ARTICLE = { chars: 500, share: 0.8 };
/** An element with this share of the page's unlinked text is never furniture, whatever it is called. */
const ESSENTIAL_SHARE = 0.5;
/** Link text beyond this share of an element's text makes it a menu. */
const MENU_SHARE = 0.5;
const MENU_LINKS = 3;
/** What is only named like furniture stays if it has more prose than this. */
const FURNITURE_PROSE_CHARS = 400;

const CHROME_ROLES = setOf(
  'navigation banner contentinfo search menu menubar toolbar dialog alertdialog complementary',
);
const CONTAINERS = setOf('div section aside header footer nav ul ol dl form span p a li table center');
const SECTIONING = setOf('article main section blockquote figure aside li td');

const named = (words: string) => new RegExp(`(?:^|[^a-z])(?:${words})(?:[^a-z]|$)`);
/** Names of what is never the content. */
const CLUTTER = named(
  'ads?|adverts?|advertisement|advertising|adsbygoogle|sponsored|(?:cookie|consent|gdpr)s?[-_ ]?(?:banner|bar|notice|consent|popup)|' +
    'skip[-_ ]?(?:links?|to|nav)|editsection|breadcrumbs?|navheader|navfooter|newsletter[-_ ]?(?:signup|form)',
);
/** Names of what is not the content if it is mostly links. */
const NAVIGATION = named(
  'nav|navi|navbar|navbox|navigation|(?:top|sub|main|site)(?:nav|menu|bar)|menu|(?:sphinx)?sidebar|masthead|header|share|sharing|social|related|' +
    'promo|pagination|pager|toolbar|tools|recommended|trending|popular|footer',
);
const FOOTER = /(?:^|\s)(?:(?:site|page|global|main)[-_]?)?footer(?:\s|$)/;

interface Size {
  text: number;
  /** Text in links that lead off the page. */
  linked: number;
  links: number;
  prose: number;
  /** It holds the page's first `h1`. */
  title: boolean;
  /** It holds code or a table with headers. */
  data: boolean;
}

function measure(body: XmlElement): Map<XmlElement, Size> {
  const sizes = new Map<XmlElement, Size>();
  const title = find(body, (element) => element.local === 'h1' && wordsOf(element) !== '');
  const visit = (element: XmlElement, inLink: boolean): Size => {
    const { local, attributes } = element;
    const isLink = local === 'a' && attributes.href !== undefined && !/^#./.test(attributes.href);
    const data = local === 'pre' || local === 'th';
    const size = { text: 0, linked: 0, links: Number(isLink), prose: 0, title: element === title, data };
    let own = 0;
    for (const node of element.children) {
      if (typeof node === 'string') own += node.trim().length;
      else if (!UNSHOWN.has(node.local)) add(size, visit(node, inLink || isLink));
    }
    size.text += own;
    if (inLink || isLink) size.linked += own;
    else if (own >= PROSE_CHARS) size.prose += own;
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
}

const unlinked = ({ text, linked }: Size) => text - linked;
const isMenu = (size: Size) => size.linked > size.text * MENU_SHARE;
const isMain = ({ local, attributes }: XmlElement) => local === 'main' || attributes.role === 'main';

/** An element's class and id in lower-case words. An id that spells the element's own heading names its subject. */
function namesOf(element: XmlElement): string {
  const { class: classes = '', id = '' } = element.attributes;
  const letters = (words: string) => words.toLowerCase().replace(/[^a-z]/g, '');
  const heading = id ? elements(element).find(({ local }) => HEADING.test(local)) : undefined;
  const names = heading && letters(wordsOf(heading)).includes(letters(id)) ? classes : `${classes} ${id}`;
  return names.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();
}

interface Place {
  /** Inside an article or section, where a header, footer or aside belongs to the content. */
  sectioned: boolean;
  inMain: boolean;
  inArticle: boolean;
}

class Page {
  readonly removals: Removal[] = [];
  readonly #sizes: Map<XmlElement, Size>;
  readonly #whole: Size;
  readonly #main: XmlElement | undefined;
  /** The elements from the body down to the one that holds the prose. Empty if the page is no article. */
  readonly #spine: XmlElement[] = [];
  readonly #isSite: boolean;

  constructor(body: XmlElement) {
    this.#sizes = measure(body);
    this.#whole = this.#sizes.get(body)!;
    this.#main = find(body, (element) => isMain(element) && !!this.#sizes.get(element)?.text);
    const holdsProse = (element: XmlElement) =>
      (this.#sizes.get(element)?.prose ?? 0) >= Math.max(ARTICLE.chars, this.#whole.prose * ARTICLE.share);
    for (
      let next = [body].find(holdsProse);
      next;
      next = elements(next).find((inner) => inner.local !== 'p' && holdsProse(inner))
    ) {
      this.#spine.push(next);
    }
    this.#isSite = !!find(body, (element) => element.local === 'nav' || NAVIGATION.test(namesOf(element)));
  }

  prune(parent: XmlElement, place: Place): void {
    parent.children = parent.children.filter((node) => {
      if (typeof node === 'string' || wrapsFormula(node)) return true;
      const size = this.#sizes.get(node);
      const what = size && this.#furniture(node, size, place);
      if (what) this.removals.push({ what, chars: size.text });
      else if (size && node.local !== 'pre') this.prune(node, this.#within(node, place));
      return !what;
    });
  }

  #within(element: XmlElement, place: Place): Place {
    const inMain = element === this.#main;
    const inArticle = element === this.#spine.at(-1) || (element.local === 'article' && this.#spine.includes(element));
    const sectioned = SECTIONING.has(element.local) || inMain;
    if (!inMain && !inArticle && (place.sectioned || !sectioned)) return place;
    return {
      sectioned: place.sectioned || sectioned,
      inMain: place.inMain || inMain,
      inArticle: place.inArticle || inArticle,
    };
  }

  /** What kind of furniture an element is, if any. */
  #furniture(element: XmlElement, size: Size, place: Place): string | undefined {
    if (unlinked(size) > unlinked(this.#whole) * ESSENTIAL_SHARE && size.text > this.#whole.text * ESSENTIAL_SHARE ** 2)
      return undefined;
    if (size.text === this.#whole.text || element === this.#main) return undefined;
    const { local, attributes } = element;
    if (isHidden(element) && attributes.role !== 'tabpanel' && !size.data) return 'hidden text';
    if (local === 'button')
      return attributes['aria-expanded'] && wordsOf(element).includes(' ') ? undefined : 'controls';
    if (local === 'noscript' && size.text > 0 && size.prose < FURNITURE_PROSE_CHARS) return 'controls';
    if (!CONTAINERS.has(local) && local !== 'dialog') return undefined;
    if (this.#main && size.text >= this.#sizes.get(this.#main)!.text && find(element, isMain)) return undefined;
    if (
      size.title &&
      (place.inMain ||
        !find(element, (inner) => inner.local === 'h1' && isMenu(this.#sizes.get(inner)!)) ||
        place.sectioned)
    )
      return undefined;
    return (
      this.#byMarkup(element, size, place) ?? this.#byName(element, size, place) ?? this.#byPlace(element, size, place)
    );
  }

  #byMarkup(element: XmlElement, size: Size, { sectioned }: Place): string | undefined {
    const { local } = element;
    const role = semanticsOf(element) ?? '';
    if (role.includes('note')) return undefined;
    if (local === 'nav' || role === 'navigation') return size.linked > 0 || !sectioned ? 'navigation' : undefined;
    if (local === 'dialog' || role.endsWith('dialog')) return 'dialogs';
    if (local === 'form') return size.text < PROSE_CHARS && this.#isSite ? 'controls' : undefined;
    if (size.data) return undefined;
    if (local === 'aside' || role === 'complementary') {
      return isMenu(size) || (!sectioned && (this.#main || size.prose === 0)) ? 'sidebars' : undefined;
    }
    if (role === 'contentinfo' || (local === 'footer' && !sectioned && size.prose < FURNITURE_PROSE_CHARS * 2))
      return 'footers';
    const isBanner = local === 'header' && !sectioned && size.links >= MENU_LINKS && size.prose === 0;
    return isBanner || CHROME_ROLES.has(role) ? 'navigation' : undefined;
  }

  #byName(element: XmlElement, size: Size, place: Place): string | undefined {
    if (size.prose > FURNITURE_PROSE_CHARS || (!element.attributes.class && !element.attributes.id)) return undefined;
    const names = namesOf(element);
    if (CLUTTER.test(names) && (!size.data || names.includes('nav'))) return 'adverts and notices';
    if (size.data) return undefined;
    if (FOOTER.test(names) && !place.sectioned && size.links > 0) return 'footers';
    return size.links > 1 && (isMenu(size) || size.text === 0) && NAVIGATION.test(names) ? 'navigation' : undefined;
  }

  /** Lists of links around the content of a site's page. */
  #byPlace(element: XmlElement, size: Size, place: Place): string | undefined {
    if (!this.#isSite || size.data || this.#spine.includes(element) || element.local === 'li') return undefined;
    const besideMain = this.#main && !place.inMain;
    const besideArticle = this.#spine.length > 1 && !place.inArticle && !place.inMain && element.local === 'div';
    return (besideMain || besideArticle) && size.links >= MENU_LINKS && isMenu(size) ? 'navigation' : undefined;
  }
}

/** Removes navigation, adverts, footers and hidden text from `body`, and says what went. */
export function removeFurniture(body: XmlElement): Removal[] {
  const page = new Page(body);
  page.prune(body, { sectioned: false, inMain: false, inArticle: false });
  return page.removals;
}
