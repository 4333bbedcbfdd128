/** Maps an element tree to blocks. Web pages, books, mail and Markdown all come through here. */
import { heading, type Block, type Inline, type Marks } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import { descendants, elements, type XmlElement, type XmlNode } from '../shared/xml.js';
import { languageOf, readCode } from './code.js';
import { anyWord, eachElement, hasClass, HEADING, setOf, squeeze, UNSHOWN, wordsOf } from './dom.js';
import { Flow, type Inherited } from './flow.js';
import { readList } from './lists.js';
import { formulaOf, type Formula } from './math.js';
import { isBacklink, isNoteReference } from './notes.js';
import { dataAssetUrl, isSpeck, sourceOf } from './pictures.js';
import type { Style, Styles } from './styles.js';
import { readTable } from './tables.js';

/** What the mapping needs to know about the place that a page came from. */
export interface Host {
  context: Pick<ReadContext, 'warn'>;
  styles: Styles;
  /** Labels by element id. */
  notes: ReadonlyMap<string, string>;
  /** Where a link leads, or undefined to keep only its text. */
  link(href: string): string | undefined;
  image(source: string): string | undefined;
  /** Goes before the names of the pictures that `data:` URLs hold. */
  assetPrefix?: string;
  /** The label of a note in another file. */
  distantNote?(href: string): string | undefined;
}

const BLOCKS = setOf(
  'address article aside body center dd details dialog div dl fieldset figure footer form header hgroup html legend ' +
    'li main nav p search section td th tr caption',
);
const BOLD = { bold: true };
const ITALIC = { italic: true };
const CODE = { code: true };
const STRIKE = { strike: true };
// oxfmt-ignore
const MARKS = new Map<string, Marks>(Object.entries({
  b: BOLD, strong: BOLD, i: ITALIC, em: ITALIC, cite: ITALIC, dfn: ITALIC, var: ITALIC, code: CODE, kbd: CODE,
  samp: CODE, tt: CODE, s: STRIKE, strike: STRIKE, del: STRIKE, sup: { sup: true }, sub: { sub: true },
}));
const CODE_WRAPPER = /(?:^|\s)(?:highlight|language)-/;
const PERMALINK = /^[#¶§🔗\u200b]?$/u;
const PAGE_NUMBER = anyWord('(?:doc-)?pagebreak');
const FIELD_TYPES = /^(?:text|number|email|tel|url|date|time|datetime-local|month|week)$/i;

export const pageBlocks = (root: XmlElement, host: Host): Block[] => new Mapper(host).page(root);

class Mapper {
  readonly #host: Host;
  readonly #page = new Flow();
  /** Notes met inside a list, quote or table wait for its end. */
  #notes: Block[] = [];
  readonly #placed = new Set<string>();
  #skipped: XmlElement | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  page(root: XmlElement): Block[] {
    this.#node(root, this.#page, {});
    this.#add(this.#page, []);
    return this.#page.finish();
  }

  #add(flow: Flow, blocks: Block[]): void {
    flow.add(blocks);
    if (flow !== this.#page || this.#notes.length === 0) return;
    flow.add(this.#notes);
    this.#notes = [];
  }

  #blocks(nodes: XmlNode[], inherited: Inherited): Block[] {
    const flow = new Flow();
    for (const node of nodes) this.#node(node, flow, inherited);
    return flow.finish();
  }

  #node(node: XmlNode, flow: Flow, outer: Inherited): void {
    if (typeof node === 'string') return this.#text(node, flow, outer);
    const formula = formulaOf(node);
    if (formula) return this.#formula(formula, flow, outer);
    if (
      UNSHOWN.has(node.local) ||
      node === this.#skipped ||
      (PAGE_NUMBER.test(node.attributes['epub:type'] ?? '') && wordsOf(node).length < 10)
    )
      return;
    const style = this.#host.styles.of(node);
    const inherited = inherit(outer, node, style);
    if (node.attributes.id && this.#note(node, flow, inherited)) return;
    const blocks = this.#structure(node, inherited, style);
    if (blocks) return this.#add(flow, blocks);
    if (this.#phrase(node, flow, inherited)) return;
    const isBlock = BLOCKS.has(node.local);
    if (isBlock) flow.endParagraph();
    else if (style?.block) flow.endLine(inherited);
    for (const child of node.children) this.#node(child, flow, inherited);
    if (isBlock) flow.endParagraph();
    else if (style?.block) flow.endLine(inherited);
  }

  #text(text: string, flow: Flow, inherited: Inherited): void {
    if (!inherited.keepsLines) return flow.text(text, inherited);
    text.split('\n').forEach((line, i) => {
      if (i > 0) flow.lineBreak(inherited);
      flow.text(line, inherited);
    });
  }

  #formula({ tex, display }: Formula, flow: Flow, inherited: Inherited): void {
    if (!tex) return;
    if (display) flow.add([{ type: 'math', tex }]);
    else flow.inline({ type: 'math', tex }, inherited);
  }

  #note(element: XmlElement, flow: Flow, inherited: Inherited): boolean {
    const label = this.#host.notes.get(element.attributes.id!);
    if (!label || element.local === 'a' || this.#placed.has(label)) return false;
    this.#placed.add(label);
    const blocks = this.#blocks(element.children, inherited);
    this.#notes.push({ type: 'footnote', label, blocks });
    this.#add(flow, []);
    return true;
  }

  /** The blocks that an element makes by itself. */
  #structure(element: XmlElement, inherited: Inherited, style?: Style): Block[] | undefined {
    const { local, children, attributes } = element;
    switch (local) {
      case 'ul':
      case 'ol':
      case 'menu':
      case 'dir':
        return this.#list(element, inherited, style);
      case 'table':
        return readTable(element, (cell) => this.#blocks([cell], inherited));
      case 'blockquote':
        return [{ type: 'quote' as const, blocks: this.#blocks(children, inherited) }].filter(
          ({ blocks }) => blocks.length,
        );
      case 'pre':
      case 'xmp':
      case 'listing':
      case 'plaintext':
      case 'textarea': {
        const { content, lang = inherited.lang } = readCode(element);
        return content ? [{ type: 'code_block', lang, content }] : [];
      }
      case 'hr':
        return [{ type: 'horizontal_rule' }];
      case 'dt':
      case 'summary':
        return this.#blocks(children, { ...inherited, marks: { ...inherited.marks, bold: true } });
      case 'figcaption':
        return this.#blocks(children, inherited).map((block) =>
          block.type === 'paragraph' ? { ...block, role: 'Caption' } : block,
        );
    }
    if (HEADING.test(local)) return this.#heading(element, Number(local[1]), inherited);
    return attributes.role === 'heading'
      ? this.#heading(element, Number(attributes['aria-level']) || 2, inherited)
      : undefined;
  }

  #list(element: XmlElement, inherited: Inherited, style?: Style): Block[] {
    const list = readList(element, style?.numbering, (entry, checkbox) => {
      this.#skipped = checkbox;
      return this.#blocks([entry], inherited);
    });
    return list.items.length > 0 ? [list] : [];
  }

  /** A heading is one line: its paragraphs join, and any other block that it holds follows it. */
  #heading(element: XmlElement, level: number, inherited: Inherited): Block[] {
    const inlines: Inline[] = [];
    const rest: Block[] = [];
    for (const block of this.#blocks(element.children, { link: inherited.link })) {
      if (rest.length > 0 || !('inlines' in block || block.type === 'image')) rest.push(block);
      else
        for (const inline of [{ type: 'break' } as const, ...('inlines' in block ? block.inlines : [block])])
          inlines.push(onOneLine(inline));
    }
    const { local, attributes } = element;
    const reason =
      attributes['data-evidence'] ??
      (HEADING.test(local) ? `an <${local}> element` : `role="heading" at level ${level}`);
    return inlines.length > 0 ? [heading(level, inlines.slice(1), reason), ...rest] : rest;
  }

  /** Handles an inline element whose content is not just its children. */
  #phrase(element: XmlElement, flow: Flow, inherited: Inherited): boolean {
    const around = (before: string, after: string) => {
      flow.text(before, inherited);
      for (const child of element.children) this.#node(child, flow, inherited);
      flow.text(after, inherited);
    };
    switch (element.local) {
      case 'a':
        return this.#anchor(element, flow, inherited);
      case 'br':
        flow.lineBreak(inherited);
        break;
      case 'img':
        this.#image(element, flow, inherited);
        break;
      case 'svg':
        this.#drawing(element, flow, inherited);
        break;
      case 'switch':
        this.#node(choiceOf(element) ?? '', flow, inherited);
        break;
      case 'q':
        around('“', '”');
        break;
      case 'rt':
        if (wordsOf(element)) around('(', ')');
        break;
      case 'button':
      case 'label':
        around(' ', ' ');
        break;
      case 'input':
      case 'select':
        flow.text(` ${fieldValue(element)} `, inherited);
        break;
      case 'video':
      case 'audio':
      case 'iframe':
      case 'frame':
      case 'embed':
        this.#embedded(element, flow, inherited);
        break;
      default:
        return false;
    }
    return true;
  }

  #anchor(anchor: XmlElement, flow: Flow, inherited: Inherited): boolean {
    const href = anchor.attributes.href?.trim();
    if (!href) return false;
    const isLocal = href.startsWith('#');
    const label = isLocal
      ? this.#host.notes.get(href.slice(1))
      : isNoteReference(anchor) && this.#host.distantNote?.(href);
    if (label) {
      const words = wordsOf(anchor);
      if (!isNoteReference(anchor) && /\p{L}{3}/u.test(words)) flow.text(words, inherited);
      flow.inline({ type: 'footnote_ref', label }, {});
      return true;
    }
    if (isBacklink(anchor) && !/\p{L}{3}/u.test(wordsOf(anchor))) return this.#placed.size > 0;
    if (href.includes('#') && elements(anchor).length === 0 && PERMALINK.test(wordsOf(anchor))) return true;
    const url = this.#host.link(href);
    if (!url) return false;
    const linked = { ...inherited, link: { url } };
    for (const child of anchor.children) this.#node(child, flow, linked);
    return true;
  }

  #image(image: XmlElement, flow: Flow, inherited: Inherited): void {
    if (isSpeck(image)) return;
    const source = sourceOf(image);
    const alt = squeeze(image.attributes.alt ?? image.attributes.title ?? '');
    const url = source.startsWith('data:')
      ? dataAssetUrl(source, this.#host.assetPrefix)
      : source && this.#host.image(source);
    if (!url) flow.text(alt, inherited);
    else if (!flow.endsWithImage(url)) flow.inline({ type: 'image', alt, url }, inherited);
  }

  /** The pictures and words of an inline SVG. */
  #drawing(svg: XmlElement, flow: Flow, inherited: Inherited): void {
    eachElement(svg, (element) => {
      if (element.local === 'image') this.#image(element, flow, inherited);
      else if (element.local === 'text' || element.local === 'foreignObject')
        flow.text(`${wordsOf(element)} `, inherited);
      else return element.local !== 'defs';
      return false;
    });
  }

  /** Content in another file is never loaded, so it is linked to. */
  #embedded(element: XmlElement, flow: Flow, inherited: Inherited): void {
    const { local, attributes } = element;
    const source = attributes.src ?? elements(element, 'source')[0]?.attributes.src;
    if (!source || source.startsWith('about:') || isSpeck(element)) return;
    const url = this.#host.link(source);
    if (url) flow.text(attributes.title || attributes.name || local, { ...inherited, link: { url } });
    flow.endParagraph();
    this.#host.context.warn('embedded_content', `What an embedded <${local}> shows is not converted.`, {
      level: local.endsWith('frame') ? 'Warning' : 'Info',
      hint: url && 'A link to it stands in its place.',
    });
  }
}

function inherit(outer: Inherited, element: XmlElement, style: Style | undefined): Inherited {
  const own = MARKS.get(element.local);
  const lang = element.local === 'div' && hasClass(element, CODE_WRAPPER) ? languageOf(element) : undefined;
  if (!own && !style && !lang) return outer;
  const marks = Object.entries({ ...outer.marks, ...own, ...style?.marks }).filter(([, on]) => on);
  return {
    marks: marks.length > 0 ? Object.fromEntries(marks) : undefined,
    link: outer.link,
    keepsLines: style?.keepsLines ?? outer.keepsLines,
    lang: lang ?? outer.lang,
  };
}

function onOneLine(inline: Inline): Inline {
  if (inline.type === 'link') return { ...inline, inlines: inline.inlines.map(onOneLine) };
  return inline.type === 'break' ? { type: 'text', text: ' ' } : inline;
}

/** What a form's field shows. */
function fieldValue(field: XmlElement): string {
  const { type = 'text', value = '', checked } = field.attributes;
  if (field.local === 'select') {
    const options = descendants(field, 'option');
    const chosen = options.filter(({ attributes }) => attributes.selected !== undefined);
    return (chosen.length > 0 ? chosen : options.slice(0, 1)).map(wordsOf).join(', ');
  }
  if (type === 'checkbox' || type === 'radio') return checked === undefined ? '☐' : '☒';
  return FIELD_TYPES.test(type) ? value : '';
}

/** The one branch of an `epub:switch` that is shown. */
const choiceOf = (choices: XmlElement) =>
  elements(choices, 'case').find((branch) => elements(branch, 'math').length > 0) ?? elements(choices, 'default')[0];
