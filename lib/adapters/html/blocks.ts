/** Maps an element tree to blocks. Web pages, books, mail and Markdown all come through here. */
import { heading, text, type Block, type Inline, type Marks } from '../../document/tree.js';
import type { XmlElement, XmlNode } from '../shared/xml.js';
import { languageOf, readCode } from './code.js';
import { anyWord, hasClass, HEADING, setOf, UNSHOWN, wordsOf } from './dom.js';
import { Flow, NOTHING_INHERITED, type Inherited } from './flow.js';
import type { Host } from './host.js';
import { isOutline, readList, wordListEntry } from './lists.js';
import { formulaOf, type Formula } from './math.js';
import { PHRASES } from './phrases.js';
import type { Style } from './styles.js';
import { readTable } from './tables.js';

const BLOCKS = setOf(
  'address article aside body center dd details dialog div dl fieldset figure footer form header hgroup html legend ' +
    'li main nav p search section td th tr caption',
);
const INDENTING = setOf('blockquote ul ol menu dir dl');
/** Deeper lists and quotes keep their content and indent it no further. */
const MAX_INDENTS = 24;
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
const PAGE_NUMBER = anyWord('(?:doc-)?pagebreak');
const PAGE_NUMBER_CHARS = 10;

export const pageBlocks = (root: XmlElement, host: Host): Block[] => new Mapper(host).page(root);

class Mapper {
  readonly #host: Host;
  readonly #page = new Flow();
  /** Notes met inside a list, quote or table wait for its end. */
  #notes: Block[] = [];

  /** The checkbox or marker of the list item being read. */
  #skipped: XmlElement | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  page(root: XmlElement): Block[] {
    this.#node(root, this.#page, NOTHING_INHERITED);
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
    this.#walk(nodes, flow, inherited);
    return flow.finish();
  }

  #node(node: XmlNode, flow: Flow, outer: Inherited): void {
    if (typeof node === 'string') return this.#text(node, flow, outer);
    const formula = formulaOf(node);
    if (formula) return this.#formula(formula, flow, outer);
    if (UNSHOWN.has(node.local) || node === this.#skipped || isPageNumber(node)) return;
    const host = this.#host;
    const style = host.styles.of(node);
    const inherited = inherit(outer, node, style);
    const label = host.notes.bodies.get(node);
    if (label) return this.#note(label, node, flow, inherited);
    const phrase = PHRASES.get(node.local);
    if (phrase) {
      return phrase(node, { flow, inherited, host, walk: (nodes, within) => this.#walk(nodes, flow, within) });
    }
    const blocks = this.#structure(node, inherited, style);
    if (blocks) this.#add(flow, blocks);
    else this.#container(node, flow, inherited, style);
  }

  #walk(nodes: XmlNode[], flow: Flow, inherited: Inherited): void {
    for (const node of nodes) this.#node(node, flow, inherited);
  }

  #container(element: XmlElement, flow: Flow, inherited: Inherited, style?: Style): void {
    const entry = wordListEntry(element, (marker) => {
      this.#skipped = marker;
      return this.#blocks(element.children, inherited);
    });
    if (entry) return flow.add([entry]);
    const isBlock = BLOCKS.has(element.local);
    if (isBlock) flow.endParagraph();
    else if (style?.block) flow.endLine(inherited);
    this.#walk(element.children, flow, inherited);
    if (isBlock) flow.endParagraph();
    else if (style?.block) flow.endLine(inherited);
  }

  #text(words: string, flow: Flow, inherited: Inherited): void {
    if (!inherited.keepsLines) return flow.text(words, inherited);
    words.split('\n').forEach((line, i) => {
      if (i > 0) flow.lineBreak(inherited);
      flow.text(line, inherited);
    });
  }

  #formula({ tex, display }: Formula, flow: Flow, inherited: Inherited): void {
    if (!tex) return;
    if (display) flow.add([{ type: 'math', tex }]);
    else flow.inline({ type: 'math', tex }, inherited);
  }

  #note(label: string, { children }: XmlElement, flow: Flow, inherited: Inherited): void {
    const blocks = this.#blocks(children, inherited);
    this.#notes.push({ type: 'footnote', label, blocks });
    this.#add(flow, []);
  }

  /** The blocks that an element makes by itself. */
  #structure(element: XmlElement, inherited: Inherited, style?: Style): Block[] | undefined {
    const { local, children, attributes } = element;
    if (INDENTING.has(local) && inherited.depth > MAX_INDENTS) return this.#blocks(children, inherited);
    switch (local) {
      case 'ul':
      case 'ol':
      case 'menu':
      case 'dir':
        return this.#list(element, inherited, style);
      case 'dl':
        return isOutline(element) ? this.#list(element, inherited) : undefined;
      case 'table':
        return readTable(element, (cell) => this.#blocks([cell], inherited));
      case 'blockquote': {
        const blocks = this.#blocks(children, inherited);
        return blocks.length > 0 ? [{ type: 'quote', blocks }] : [];
      }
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
        return this.#blocks(children, { ...inherited, marks: withMarks(inherited.marks, BOLD) });
      case 'figcaption':
        // A caption that is hidden from screen readers repeats its picture's alt text.
        if (attributes['aria-hidden'] === 'true') return [];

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
      return this.#blocks(typeof entry !== 'string' && entry.local === 'dt' ? entry.children : [entry], inherited);
    });
    return list.items.length > 0 ? [list] : [];
  }

  /** A heading is one line: its paragraphs join, and any other block that it holds follows it. */
  #heading({ local, attributes, children }: XmlElement, level: number, { link, depth }: Inherited): Block[] {
    const blocks = this.#blocks(children, { ...NOTHING_INHERITED, link, depth });
    const lines = blocks.map((block) => ('inlines' in block ? block.inlines : block.type === 'image' && [block]));
    const count = lines.includes(false) ? lines.indexOf(false) : lines.length;
    if (count === 0) return blocks;
    const inlines = lines.slice(0, count).flatMap((line) => [text(' '), ...(line || []).map(onOneLine)]);
    const written = HEADING.test(local) ? `an <${local}> element` : `role="heading" at level ${level}`;
    return [heading(level, inlines.slice(1), attributes['data-evidence'] ?? written), ...blocks.slice(count)];
  }
}

function inherit(outer: Inherited, element: XmlElement, style: Style | undefined): Inherited {
  const own = MARKS.get(element.local);
  const lang = element.local === 'div' && hasClass(element, CODE_WRAPPER) ? languageOf(element) : undefined;
  const indents = INDENTING.has(element.local);
  if (!own && !style && !lang && !indents) return outer;
  return {
    marks: withMarks(withMarks(outer.marks, own), style?.marks),
    link: outer.link,
    keepsLines: style?.keepsLines ?? outer.keepsLines,
    lang: lang ?? outer.lang,
    depth: outer.depth + Number(indents),
  };
}

/** A mark that `inner` sets to false is taken off. */
function withMarks(outer: Marks | undefined, inner: Marks | undefined): Marks | undefined {
  return outer && inner ? Object.assign({}, outer, inner) : (inner ?? outer);
}

function onOneLine(inline: Inline): Inline {
  if (inline.type === 'link') return { ...inline, inlines: inline.inlines.map(onOneLine) };
  return inline.type === 'break' ? text(' ') : inline;
}

/** A printed page's number, which stands in the middle of a sentence. */
const isPageNumber = (element: XmlElement) =>
  element.attributes['epub:type']?.match(PAGE_NUMBER) && wordsOf(element).length < PAGE_NUMBER_CHARS;
