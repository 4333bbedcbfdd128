/** The paragraphs, lists, tables and notes of an OpenDocument text or slide. */
import { text, type Block, type Inline, type Marks } from '../../document/tree.js';
import type { Reporter } from '../shared/report.js';
import type { EmbeddedObjects } from '../ole/objects.js';
import type { Comment } from '../shared/asides.js';
import { displayedFormula } from '../shared/formulas.js';
import { Notes } from '../shared/notes.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import { slideIndent } from '../shared/slide-text.js';
import { isCodeStyle, isMonospace, styleMeaning, type StyleMeaning } from '../shared/styles.js';
import { attribute, child, elements, textOf, type XmlElement } from '../shared/xml.js';
import { fieldmarkText } from './controls.js';
import { drawnBlocks, isDrawing, readDrawing, type Canvas } from './drawings.js';
import type { MediaSource } from './media.js';
import { DEEPEST_LEVEL, Numbering, type ListScope } from './numbering.js';
import { count, readRuns, type RunReader } from './runs.js';
import { fontOf, points, Styles, type Style } from './styles.js';
import { TableReader } from './table.js';

type Piece = Prose | Block;

/** Elements that are no more than the blocks inside them. */
const WRAPPERS = new Set(
  `section index-body index-title table-of-content alphabetical-index illustration-index table-index object-index
  user-index bibliography`.split(/\s+/),
);

export interface FlowSource {
  styles: Styles;
  media: MediaSource;
  context: Reporter;
  objects?: EmbeddedObjects;
  /** The text of each form control, by its id. */
  controls?: Map<string, string>;
  /** Its body font has a fixed width, which then marks no code. */
  isTypewritten?: boolean;
  /** Set for a slide, whose text has no headings and nests its lists by level alone. */
  slideNumber?: number;
}

interface Look {
  indent?: number;
  meaning?: StyleMeaning;
  marks: Marks;
  /** As a span's style, it turns marks off as well as on. */
  changes: Marks;
}

export class Flow implements Canvas, RunReader {
  readonly styles: Styles;
  readonly media: MediaSource;
  readonly context: Reporter;
  readonly objects: EmbeddedObjects | undefined;
  /** The master pages that the text has switched to. */
  readonly masterPages = new Set<string>();
  /** The style of lists that name none. */
  listStyle: XmlElement | undefined;
  readonly #numbering: Numbering;
  readonly #tables: TableReader;
  readonly #looks = new Map<Style, Look>();

  /** What is anchored in the paragraph that is being read, and follows it. */
  #floats: Block[] = [];

  constructor(
    private readonly source: FlowSource,
    readonly notes = new Notes(),
  ) {
    ({ styles: this.styles, media: this.media, context: this.context, objects: this.objects } = source);
    this.#tables = new TableReader(this.styles, (cell) => this.blocks(cell));
    this.#numbering = new Numbering(this.styles);
  }

  blocks(holder: XmlElement | undefined): Block[] {
    return [...this.stream(elements(holder))];
  }

  stream(content: Iterable<XmlElement>): Generator<Block> {
    return proseBlocks(this.#pieces(content));
  }

  *#pieces(content: Iterable<XmlElement>): Generator<Piece> {
    for (const element of content) {
      if (WRAPPERS.has(element.local)) {
        if (attribute(element, 'text:display') !== 'none') yield* this.#pieces(elements(element));
      } else yield* this.#read(element);
    }
  }

  #read(element: XmlElement): Piece[] {
    switch (element.local) {
      case 'p':
        return this.#paragraph(element);
      case 'h':
        return this.#heading(element);
      case 'list':
        return this.#list(element, undefined);
      case 'numbered-paragraph': {
        const scope = this.#numbering.enter(element, undefined, undefined);
        return this.#item(element, { ...scope, level: count(element, 'text:level', DEEPEST_LEVEL + 1) - 1 });
      }
      case 'table':
        this.#noteMasterPage(this.styles.get('table', attribute(element, 'table:style-name')));
        return [this.#tables.read(element)];
      default:
        return isDrawing(element) ? drawnBlocks(readDrawing(element, this)) : [];
    }
  }

  #styleOf(paragraph: XmlElement | undefined): Style {
    return this.styles.get('paragraph', attribute(paragraph, 'text:style-name'));
  }

  #heading(heading: XmlElement): Piece[] {
    const isNumbered =
      this.#styleOf(heading).properties['list-style-name'] !== '' &&
      attribute(heading, 'text:is-list-header') !== 'true';
    const scope = isNumbered ? this.#numbering.outline(count(heading, 'text:outline-level')) : undefined;
    return this.#paragraph(heading, scope && this.#numbering.next(scope, heading));
  }

  #list(list: XmlElement, outer: ListScope | undefined): Piece[] {
    const named = this.#styleOf(child(list, 'list-item', 'p')).properties['list-style-name'];
    const scope = this.#numbering.enter(list, outer, this.styles.list(named) ?? this.listStyle);
    return elements(list).flatMap((item) => this.#item(item, scope));
  }

  /** Only an item's first paragraph has its marker. The others line up under it. */
  #item(item: XmlElement, scope: ListScope): Piece[] {
    let isMarked = item.local !== 'list-header';
    let indent: number | undefined;
    return elements(item).flatMap((element) => {
      if (element.local === 'list') return this.#list(element, scope);
      if (element.local !== 'p' && element.local !== 'h') return this.#read(element);
      const isCounted = isMarked && !(this.source.slideNumber && !textOf(element).trim());
      const list = isCounted ? this.#numbering.next(scope, item) : undefined;
      isMarked = false;
      if (this.source.slideNumber) return this.#slideItem(element, list, scope.level);
      indent ??= points(this.#styleOf(element).ownIndent) || this.#numbering.indent(scope);
      return this.#paragraph(element, list, indent);
    });
  }

  #slideItem(paragraph: XmlElement, list: Prose['list'], level: number): Piece[] {
    // Many themes use an empty box as their ordinary bullet.
    const place = list && { ...list, id: 0, checked: list.checked || undefined };
    return this.#paragraph(paragraph, place, slideIndent(level, !!list));
  }

  #paragraph(element: XmlElement, list?: Prose['list'], listIndent?: number): Piece[] {
    const style = this.#styleOf(element);
    if (style.properties.display === 'none') return [];
    this.#noteMasterPage(style);
    const { meaning, marks, indent } = this.#look(style);
    const outer = this.#floats;
    const floats: Block[] = (this.#floats = []);
    const inlines = readRuns(element, this, marks);
    this.#floats = outer;

    const isSlide = !!this.source.slideNumber;
    const formula = list ? undefined : displayedFormula(inlines);
    if (formula) return [formula, ...floats];
    const outlineLevel = element.local === 'h' && !isSlide ? count(element, 'text:outline-level') : undefined;

    return [
      { type: 'prose', inlines, meaning, outlineLevel, indent: listIndent ?? (isSlide ? 0 : indent), list },
      ...floats,
    ];
  }

  #noteMasterPage({ properties }: Style): void {
    const name = properties['master-page-name'];
    if (name) this.masterPages.add(name);
  }

  #look(style: Style): Look {
    let look = this.#looks.get(style);
    if (look) return look;
    const meaning = styleMeaning(style.names);
    const font = fontOf(style.properties);
    const changes = { ...style.marks };
    if (isCodeStyle(style.names)) changes.code = true;
    else if (font) changes.code = !this.source.isTypewritten && isMonospace(font);
    // The slant of a quotation or caption style is how that kind of paragraph looks, and stresses nothing.
    const marks = meaning ? {} : Object.fromEntries(Object.entries(changes).filter(([, isOn]) => isOn));
    // The indent of a quotation is its own, and does not put it under the list before it.
    const indent = meaning?.kind === 'quote' ? 0 : points(style.properties['margin-left']);
    this.#looks.set(style, (look = { meaning, marks, changes, indent }));
    return look;
  }

  marks(style: Style): Marks {
    return this.#look(style).changes;
  }

  element(element: XmlElement): Inline[] | undefined {
    switch (element.local) {
      case 'note': {
        const kind = attribute(element, 'text:note-class') === 'endnote' ? 'endnote' : 'footnote';
        return [this.notes.add(kind, this.blocks(child(element, 'note-body')))];
      }
      case 'annotation':
        return [this.notes.comment(this.comment(element))];
      case 'page-number':
        return this.source.slideNumber ? [text(String(this.source.slideNumber))] : undefined;
      case 'control':
        return [text(this.source.controls?.get(attribute(element, 'draw:control') ?? '') ?? '')];
      case 'fieldmark':
        return [text(fieldmarkText(element))];
    }
    if (!isDrawing(element)) return undefined;
    const { inline, blocks } = readDrawing(element, this);
    for (const block of blocks) this.#floats.push(block);
    return inline ? [inline] : [];
  }

  embedded(root: XmlElement, body: XmlElement): Block[] {
    const styles = new Styles(root, child(root, 'automatic-styles'));
    return new Flow({ styles, media: this.media.inner(), context: this.context }, this.notes).blocks(body);
  }

  comment(annotation: XmlElement): Comment {
    const isReply = !!attribute(annotation, 'loext:parent-name');
    return { author: textOf(child(annotation, 'creator')).trim(), isReply, blocks: this.blocks(annotation) };
  }
}
