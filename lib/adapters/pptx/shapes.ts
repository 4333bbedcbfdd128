/** The shapes of a slide as blocks with their frames. */
import { paragraph, type Block, type Inline } from '../../document/tree.js';
import { altText, readGraphic, readPicture, readObject, type Source } from '../ooxml/graphics.js';
import { contentOf, isOn } from '../ooxml/markup.js';
import { clickUrl, fontSize, textBlocks, textInlines } from '../ooxml/text.js';
import { linkShape } from '../shared/slide-text.js';
import { groupShapes, type SlideShape } from '../shared/slides.js';
import { child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';
import { frameOf } from './frame.js';
import { identityOf, kindOf, placeholderOf, type Inherited, type Placeholder } from './layouts.js';
import { readTable } from './table.js';

const NOTHING_INHERITED: Inherited = { styles: [] };
/** Placeholders that repeat on every slide, or that stand for the slide on its notes page. */
const FURNITURE = new Set(['dt', 'ftr', 'hdr', 'sldNum', 'sldImg']);

/** Reads the shapes of one slide or notes page, and sets its title and footer aside. */
export class ShapeReader {
  title?: Inline[];
  /** It has the centred title or the subtitle of a title slide. */
  isTitleSlide = false;
  footer: Block[] = [];

  constructor(
    private readonly source: Source,
    private readonly inherit: (placeholder: Placeholder) => Inherited = () => NOTHING_INHERITED,
  ) {}

  /** The shapes in a shape tree or group. */
  read(tree: XmlElement | undefined): SlideShape[] {
    return contentOf(tree)
      .map((element) => this.#shape(element))
      .filter((shape): shape is SlideShape => !!shape?.blocks.length);
  }

  #shape(element: XmlElement): SlideShape | undefined {
    if (isOn(child(identityOf(element), 'cNvPr')?.attributes.hidden)) {
      this.source.context.warn('hidden_shape', 'A shape that is set to be invisible is left out.', { level: 'Info' });
      return undefined;
    }
    const placeholder = placeholderOf(element);
    this.isTitleSlide ||= placeholder?.type === 'ctrTitle' || placeholder?.type === 'subTitle';
    const inherited = placeholder ? this.inherit(placeholder) : NOTHING_INHERITED;
    const frame = frameOf(element) ?? inherited.frame;
    switch (element.local) {
      case 'sp':
        if (isSlideNumber(element) || (placeholder && this.#setAside(element, placeholder))) return undefined;
        return { frame, ...this.#text(element, inherited, placeholder) };
      case 'grpSp':
        return groupShapes(this.read(element), frame);
      case 'pic':
        return { frame, blocks: this.#picture(element, child(element, 'blipFill')) };
      case 'graphicFrame':
        return {
          frame,
          blocks: contentOf(child(element, 'graphic', 'graphicData')).flatMap((data) => this.#graphic(data)),
        };
      case 'contentPart':
        this.source.context.warn('ink', 'Handwriting drawn on a slide is left out.');
    }
    return undefined;
  }

  #setAside(shape: XmlElement, placeholder: Placeholder): boolean {
    const body = child(shape, 'txBody');
    const kind = kindOf(placeholder);
    if (kind === 'ftr') this.footer = textBlocks(body, this.source.part);
    if (kind !== 'title' || this.title) return FURNITURE.has(kind);
    const inlines = textInlines(body, this.source.part);
    if (inlines.length > 0) this.title = inlines;
    return true;
  }

  #text(shape: XmlElement, { styles }: Inherited, placeholder: Placeholder | undefined): SlideShape {
    const body = child(shape, 'txBody');
    const blocks = textBlocks(body, this.source.part, styles);
    if (blocks.length === 0) {
      const fill = child(shape, 'spPr', 'blipFill');
      return { blocks: fill ? this.#picture(shape, fill) : [] };
    }
    if (placeholder?.type === 'subTitle') for (const block of blocks) block.role = 'Subtitle';
    const url = clickUrl(child(identityOf(shape), 'cNvPr'), this.source.part);
    return { blocks: linkShape(blocks, url), fontSize: fontSize(body, styles) };
  }

  #picture(shape: XmlElement, fill: XmlElement | undefined): Block[] {
    const identity = identityOf(shape);
    const properties = child(identity, 'cNvPr');
    if (elements(child(identity, 'nvPr')).some(({ local }) => /^(?:video|audio|quickTime)File$/.test(local))) {
      const name = altText(properties) || properties?.attributes.name;
      this.source.context.warn('media', `A video or sound (${name ?? 'unnamed'}) is shown only by its picture.`);
    }
    const picture = readPicture(fill, properties, this.source);
    return picture ? [picture.type === 'image' ? picture : paragraph([picture])] : [];
  }

  #graphic(data: XmlElement): Block[] {
    if (data.local === 'tbl') return [readTable(data, this.source.part)];
    const blocks = readGraphic(data, this.source);
    if (blocks) return blocks;
    const previews = descendants(data, 'pic').flatMap((preview) => this.#picture(preview, child(preview, 'blipFill')));
    return [...previews, ...readObject(data, this.source)];
  }
}

/** Older files keep the number in an ordinary text box. */
function isSlideNumber(shape: XmlElement): boolean {
  const body = child(shape, 'txBody');
  const field = child(body, 'p', 'fld');
  return field?.attributes.type === 'slidenum' && textOf(field).trim() === textOf(body).trim();
}
