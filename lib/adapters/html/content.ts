/**
 * Takes a site's furniture out of a page. Nothing goes for being far from an article: each removal needs a reason of
 * its own, so a filing, a manual or a bare table stays whole.
 */
import { elements, type XmlElement, type XmlNode } from '../shared/xml.js';
import { find, hasClass, HEADING, isHidden, semanticsOf, setOf, wordsOf } from './dom.js';
import type { Removal } from './hidden.js';
import { wrapsFormula } from './math.js';
import { PROSE_CHARS, survey, type Size, type Survey } from './survey.js';

/** An element that has most of the page's text is never furniture, whatever it is called, unless it is this short. */
const SLIGHT_CHARS = 200;
/** Link text beyond this share of an element's text makes it a menu, or, beside an article, a set of teasers. */
const MENU_SHARE = 0.5;
const TEASER_SHARE = 0.3;
const MENU_LINKS = 3;
/** What is only named like furniture stays if it has more prose than this. A `footer` may have more. */
const FURNITURE_PROSE_CHARS = 400;
const FOOTER_PROSE_CHARS = 800;

const CHROME_ROLES = setOf('navigation banner contentinfo search menu menubar toolbar');
const CONTAINERS = setOf('div section aside header footer nav ul ol dl form span p a li table center');
const SECTIONING = setOf('article main section blockquote figure aside li td');

const named = (words: string) => new RegExp(`(?:^|[^a-z])(?:${words})(?:[^a-z]|$)`);
/** Names of what is never the content. */
const CLUTTER = named(
  'ads?|adverts?|advertisement|advertising|adsbygoogle|sponsored|(?:cookie|consent|gdpr)s?[-_ ]?(?:banner|bar|notice|consent|popup)|' +
    'skip[-_ ]?(?:links?|to|nav)|editsection|catlinks|newsletter[-_ ]?(?:signup|form)',
);
/** Names of the links to the pages above, before and after. */
const SEQUENCE = named('breadcrumbs?|navheader|navfooter');
/** Names of what is not the content if it is mostly links. */
const NAVIGATION = named(
  'nav|navi|navbar|navbox|navigation|(?:top|sub|main|site)(?:nav|menu|bar)|menu|(?:sphinx)?sidebar|masthead|header|share|sharing|social|related|' +
    'promo|pagination|pager|toolbar|tools|recommended|trending|popular|footer',
);
const FOOTER = /(?:^|\s)(?:(?:site|page|global|main)[-_]?)?footer(?:\s|$)/;

/** A closed tab or fold is one click from being shown. */
const PANEL = /^(?:tabpanel|region)$/;
/** Its text is the name of a glyph. */
const ICON_FONT = /\bmaterial-(?:icons|symbols)/;
const SKIP_LINK = /^(?:skip|jump) to (?:the )?(?:main|content|nav|search)/i;

const isMenu = ({ linked, text }: Size) => linked > text * MENU_SHARE;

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

/** Controls, notices and what is not shown, wherever they are. */
function byKind(element: XmlElement, size: Size): string | undefined {
  const { local, attributes } = element;
  if (local === 'dialog' || attributes.role?.endsWith('dialog')) return 'dialogs';
  if (isHidden(element) && !size.data && !PANEL.test(attributes.role ?? '') && !attributes['aria-labelledby']) {
    return 'hidden text';
  }
  if (hasClass(element, ICON_FONT)) return 'controls';
  // A button of several words that opens a panel is that panel's title.
  if (local === 'button') return attributes['aria-expanded'] && wordsOf(element).includes(' ') ? undefined : 'controls';
  if (local === 'noscript') return size.text > 0 ? 'adverts and notices' : undefined;
  return local === 'a' && attributes.href?.startsWith('#') && SKIP_LINK.test(wordsOf(element))
    ? 'navigation'
    : undefined;
}

function byName(element: XmlElement, size: Size, { sectioned }: Place): string | undefined {
  if (size.prose > FURNITURE_PROSE_CHARS || (!element.attributes.class && !element.attributes.id)) return undefined;
  const names = namesOf(element);
  if (SEQUENCE.test(names)) return 'navigation';
  if (size.data) return undefined;
  if (CLUTTER.test(names)) return 'adverts and notices';
  if (FOOTER.test(names) && !sectioned && size.links > 0) return 'footers';
  return size.links > 1 && (isMenu(size) || size.text === 0) && NAVIGATION.test(names) ? 'navigation' : undefined;
}

class Pruner {
  readonly removals: Removal[] = [];
  readonly #page: Survey;
  readonly #article: XmlElement | undefined;
  /** The page has navigation, so lists of links around its content are the site's. */
  readonly #isSite: boolean;
  /** The article is most of `main`, so that what else `main` holds is around the content too. */
  readonly #fillsMain: boolean;

  constructor(body: XmlElement) {
    const { sizes, main, toArticle } = (this.#page = survey(body));
    this.#article = toArticle.at(-1);
    this.#isSite = !!find(body, (element) => element.local === 'nav' || NAVIGATION.test(namesOf(element)));
    this.#fillsMain = !!main && !!this.#article && sizes.get(this.#article)!.text * 2 > sizes.get(main)!.text;
  }

  prune(element: XmlElement, outer: Place): void {
    const place = {
      sectioned: outer.sectioned || SECTIONING.has(element.local) || element === this.#page.main,
      inMain: outer.inMain || element === this.#page.main,
      inArticle: outer.inArticle || element === this.#article,
    };
    element.children = element.children.filter((node) => this.#stays(node, place));
  }

  #stays(node: XmlNode, place: Place): boolean {
    const size = typeof node !== 'string' && this.#page.sizes.get(node);
    if (!size || wrapsFormula(node)) return true;
    const what = this.#isEssential(size) ? undefined : this.#furniture(node, size, place);
    if (what) return this.#remove(what, size.text);
    const before = this.removals.length;
    if (node.local !== 'pre') this.prune(node, place);
    const caption = this.removals.length > before && !size.title && this.#isAround(place) && loneHeading(node);
    return !caption || this.#remove('navigation', caption.length);
  }

  #remove(what: string, chars: number): false {
    this.removals.push({ what, chars });
    return false;
  }

  #isEssential({ text, linked, main }: Size): boolean {
    const { whole } = this.#page;
    if (main || text === whole.text) return true;
    const hasTheWords = (text - linked) * 2 > whole.text - whole.linked && text * 4 > whole.text;
    return text > SLIGHT_CHARS && (hasTheWords || whole.text - text < SLIGHT_CHARS);
  }

  /** Whether a place on a site's page lies outside its content. */
  #isAround({ inMain, inArticle }: Place): boolean {
    if (!this.#isSite) return false;
    if (inMain) return this.#fillsMain && !inArticle;
    if (inArticle) return this.#page.sizes.get(this.#article!)!.main;
    return !!(this.#page.main ?? this.#article);
  }

  /** What kind of furniture an element is, if any. */
  #furniture(element: XmlElement, size: Size, place: Place): string | undefined {
    const kind = byKind(element, size);
    if (kind || size.title || this.#page.toArticle.includes(element)) return kind;
    const marked =
      CONTAINERS.has(element.local) && (this.#byMarkup(element, size, place) ?? byName(element, size, place));
    return marked || (this.#isAround(place) ? byPlace(element, size) : undefined);
  }

  #byMarkup(element: XmlElement, size: Size, { sectioned }: Place): string | undefined {
    const { local } = element;
    const role = semanticsOf(element) ?? '';
    if (role.includes('note')) return undefined;
    if (local === 'nav' || role === 'navigation') return size.linked > 0 || !sectioned ? 'navigation' : undefined;
    if (size.data) return undefined;
    if (local === 'aside' || role === 'complementary') {
      return isMenu(size) || (!sectioned && (this.#page.main || size.prose === 0)) ? 'sidebars' : undefined;
    }
    if (role === 'contentinfo' || (local === 'footer' && !sectioned && size.prose < FOOTER_PROSE_CHARS)) {
      return 'footers';
    }
    const isBanner = local === 'header' && !sectioned && size.links >= MENU_LINKS && size.prose === 0;
    return isBanner || CHROME_ROLES.has(role) ? 'navigation' : undefined;
  }
}

/** What an element is that lies around the content. */
function byPlace({ local, attributes }: XmlElement, size: Size): string | undefined {
  if (local === 'iframe' || (local === 'img' && !attributes.alt)) return 'adverts and notices';
  if (size.data) return undefined;
  if (local === 'form') return size.prose < PROSE_CHARS ? 'controls' : undefined;
  const isTeasers = size.links >= MENU_LINKS && size.linked > size.text * TEASER_SHARE;
  return isTeasers && /^(?:div|section|ul)$/.test(local) ? 'navigation' : undefined;
}

/** The words of a heading that is all that is left in an element. */
function loneHeading(element: XmlElement): string | undefined {
  const [only, ...others] = element.children.filter((node) =>
    typeof node === 'string' ? node.trim() : node.children.length > 0,
  );
  if (typeof only !== 'object' || others.length > 0) return undefined;
  return HEADING.test(only.local) ? wordsOf(only) : loneHeading(only);
}

/** Removes navigation, adverts, footers and hidden text from `body`, and says what went. */
export function removeFurniture(body: XmlElement): Removal[] {
  const pruner = new Pruner(body);
  pruner.prune(body, { sectioned: false, inMain: false, inArticle: false });
  return pruner.removals;
}
