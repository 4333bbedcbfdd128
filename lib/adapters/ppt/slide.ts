/** The shapes, notes and comments of one slide of a PowerPoint binary file. */
import { lines, paragraph, type Block, type Inline } from '../../document/tree.js';
import { children, descend, ofType, type BinaryRecord } from '../odraw/records.js';
import { numberProperty, PROPERTY, readShapes, textProperty, type Shape } from '../odraw/shapes.js';
import type { EmbeddedObjects } from '../ole/objects.js';
import { reportMissingPicture, tolerate } from '../shared/report.js';
import type { DeckSlide } from '../shared/deck.js';
import type { Frame } from '../shared/reading-order.js';
import { linkShape, markSubtitle, oneStretch } from '../shared/slide-text.js';
import { groupShapes, type SlideShape } from '../shared/slides.js';
import { damaged, extension, RECORD, stringIn } from './file.js';
import { SLIDE_ATOM, type Page, type Presentation } from './presentation.js';
import { tableOf } from './table.js';
import { actionUrl, KIND, TextReader, type SlideText, type TextSetting } from './text.js';

const SHAPE = { text: 0xf00d, groupAnchor: 0xf00f, anchor: 0xf010, data: 0xf011 };
const SHOW_INFO = { flagsAt: 10, hidden: 0x4 };
const PLACEHOLDER = { kindAt: 4, footer: 9 };
/** The date, slide number, footer and header, which repeat on every slide. */
const FURNITURE = new Set([7, 8, PLACEHOLDER.footer, 10]);
const IS_TABLE = 0x1;
const COMMENT = { author: 0, text: 1 };

export function readSlide(presentation: Presentation, index: number, objects: EmbeddedObjects): DeckSlide {
  const page = presentation.slides[index]!;
  const container = presentation.file.object(page.persistentId);
  const records = container?.type === RECORD.slide ? children(container) : [];
  const atom = ofType(records, RECORD.slideAtom)?.body;
  if (!atom) throw damaged(`slide ${index + 1} is missing`);
  const styles = presentation.masterStyles(atom.readUInt32LE(SLIDE_ATOM.masterAt));
  const setting = { presentation, styles, slideNumber: index + 1 };
  const reader = new ShapeReader(page, setting, objects);
  const shapes = reader.read();
  const notesPage = presentation.notes.get(atom.readUInt32LE(SLIDE_ATOM.notesAt));
  const footer = presentation.footerOf(records);
  return {
    number: index + 1,
    title: reader.title,
    isCover: index === 0 && reader.isTitleSlide,
    hidden: ((ofType(records, RECORD.showInfo)?.body[SHOW_INFO.flagsAt] ?? 0) & SHOW_INFO.hidden) !== 0,
    shapes,
    notes: notesPage && new ShapeReader(notesPage, setting, objects).read().flatMap(({ blocks }) => blocks),
    comments: extension(records, '___PPT10')
      .filter(({ type }) => type === RECORD.comment)
      .map((comment) => ({
        author: stringIn(comment, COMMENT.author),
        blocks: [paragraph(stringIn(comment, COMMENT.text))],
      })),
    footer: reader.footer.length === 0 && footer ? [paragraph(footer)] : reader.footer,
  };
}

class ShapeReader {
  title?: Inline[];
  /** It has the texts of a title slide. */
  isTitleSlide = false;
  footer: Block[] = [];
  /** Each text of the outline goes to one shape. */
  readonly #outline: Map<number, BinaryRecord[]>;

  constructor(
    readonly page: Page,
    readonly setting: TextSetting,
    readonly objects: EmbeddedObjects,
  ) {
    this.#outline = new Map(page.texts.entries());
  }

  read(): SlideShape[] {
    const container = this.setting.presentation.file.object(this.page.persistentId);
    return readShapes(descend(container, RECORD.drawing, RECORD.shapes)).map((shape) => this.#shape(shape));
  }

  #shape(shape: Shape): SlideShape {
    const frame = frameOf(shape);
    if (shape.members.length > 0) {
      const members = shape.members.map((member) => this.#shape(member));
      const table = numberProperty(shape, PROPERTY.table) & IS_TABLE ? tableOf(members) : undefined;
      if (table) return { frame, blocks: [table] };
      const filled = members.filter(({ blocks }) => blocks.length > 0);
      return groupShapes(filled, frame);
    }
    const data = children(ofType(shape.records, SHAPE.data));
    const text = this.#text(shape, data);
    if (text && this.#setAside(text, data)) return { blocks: [] };
    const blocks = [...this.#art(shape, data), ...(text?.blocks ?? [])];
    if (text?.kind === KIND.subtitle) markSubtitle(blocks);
    const url = actionUrl(ofType(data, RECORD.action, 0), this.setting.presentation);
    return { frame, blocks: linkShape(blocks, url), fontSize: text?.fontSize };
  }

  #text(shape: Shape, data: BinaryRecord[]): SlideText | undefined {
    const own = children(ofType(shape.records, SHAPE.text));
    const index = ofType(own, RECORD.outlineReference)?.body.readUInt32LE(0) ?? -1;
    const records = this.#outline.get(index) ?? own;
    this.#outline.delete(index);
    return records.length > 0
      ? new TextReader([...records, ...extension(data, '___PPT9')], this.setting).read()
      : undefined;
  }

  #setAside({ kind, blocks, isField }: SlideText, data: BinaryRecord[]): boolean {
    const placeholder =
      ofType(data, RECORD.footerPlaceholder)?.body[0] ??
      ofType(data, RECORD.placeholder)?.body[PLACEHOLDER.kindAt] ??
      0;
    if (placeholder === PLACEHOLDER.footer) this.footer = blocks;
    if (isField || FURNITURE.has(placeholder)) return true;
    this.isTitleSlide ||= kind === KIND.subtitle || kind === KIND.centredTitle;
    if (this.title || blocks.length === 0 || (kind !== KIND.title && kind !== KIND.centredTitle)) return false;
    this.title = oneStretch(blocks);
    return true;
  }

  /** A shape's embedded object, WordArt or picture. */
  #art(shape: Shape, data: BinaryRecord[]): Block[] {
    const { presentation } = this.setting;
    const id = ofType(data, RECORD.externalReference)?.body.readUInt32LE(0);
    const read = (known: number) =>
      this.objects.read(presentation.objectStreams(known), presentation.objects.get(known)?.program);
    const object = id === undefined ? undefined : tolerate('An embedded object', this.objects.context, () => read(id));
    return object?.tex ? [{ type: 'math', tex: object.tex }] : [...this.#picture(shape), ...(object?.blocks ?? [])];
  }

  #picture(shape: Shape): Block[] {
    const wordArt = textProperty(shape, PROPERTY.wordArt);
    if (wordArt) return [paragraph(lines(wordArt))];
    const number = numberProperty(shape, PROPERTY.picture);
    const url = number
      ? this.setting.presentation.pictureUrls[number - 1]
      : textProperty(shape, PROPERTY.linkedPicture);
    if (number && !url) reportMissingPicture('', this.objects.context);
    return url ? [{ type: 'image', alt: textProperty(shape, PROPERTY.description).trim(), url }] : [];
  }
}

/** A shape in a group has its sides from the left on, and one on the slide from the top on. */
function frameOf({ records }: Shape): Frame | undefined {
  const inGroup = ofType(records, SHAPE.groupAnchor);
  const sides = (inGroup ?? ofType(records, SHAPE.anchor))?.body;
  if (sides?.length !== 8 && sides?.length !== 16) return undefined;
  const size = sides.length / 4;
  const side = (index: number) => sides.readIntLE(index * size, size);
  const [left, top] = inGroup ? [side(0), side(1)] : [side(1), side(0)];
  return { left, top, width: side(2) - left, height: side(3) - top };
}
