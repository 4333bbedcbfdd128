/** The shapes, notes and comments of one `draw:page`. */
import { paragraph, type Block, type Inline } from '../../document/tree.js';
import { drawnBlocks, isDrawing, readDrawing } from '../odf/drawings.js';
import type { Flow } from '../odf/flow.js';
import { points, type Style, type Styles } from '../odf/styles.js';
import type { DeckSlide } from '../shared/deck.js';
import type { Frame } from '../shared/reading-order.js';
import { groupShapes, type SlideShape } from '../shared/slides.js';
import { DEFAULT_POINTS, linkShape, markSubtitle, oneStretch } from '../shared/slide-text.js';
import { attribute, child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';

/** Placeholders that repeat on every slide. */
const FURNITURE = new Set(['date-time', 'footer', 'header', 'page-number']);

export function readSlide(
  page: XmlElement,
  number: number,
  flow: Flow,
  footers: Map<string | undefined, string>,
): DeckSlide {
  const reader = new ShapeReader(flow);
  const shapes = reader.read(page);
  const { properties } = flow.styles.get('drawing-page', attribute(page, 'draw:style-name'));
  const declared =
    properties['display-footer'] !== 'false' && footers.get(attribute(page, 'presentation:use-footer-name'));
  return {
    number,
    title: reader.title,
    isCover: number === 1 && elements(page).some((shape) => classOf(shape) === 'subtitle'),
    hidden: properties.visibility === 'hidden',
    shapes,
    notes: new ShapeReader(flow).read(child(page, 'notes')).flatMap(({ blocks }) => blocks),
    comments: elements(page, 'annotation').map((annotation) => flow.comment(annotation)),
    footer: reader.footer.length === 0 && declared ? [paragraph(declared)] : reader.footer,
  };
}

const classOf = (shape: XmlElement) => attribute(shape, 'presentation:class');

class ShapeReader {
  title?: Inline[];
  footer: Block[] = [];

  constructor(readonly flow: Flow) {}

  read(holder: XmlElement | undefined): SlideShape[] {
    return elements(holder)
      .filter((element) => isDrawing(element) && isShown(element))
      .flatMap((element) => this.#shape(element) ?? [])
      .filter(({ blocks }) => blocks.length > 0);
  }

  #shape(element: XmlElement): SlideShape | undefined {
    if (element.local === 'g' || element.local === 'a') return this.#group(element);
    const style = styleOf(element, this.flow.styles);
    this.flow.listStyle = style.list;
    const blocks = drawnBlocks(readDrawing(element, this.flow));
    const kind = classOf(element) ?? '';
    if (kind === 'footer') this.footer = blocks;
    if (FURNITURE.has(kind) || holdsOnlyPageNumber(element)) return undefined;
    if (kind === 'title' && !this.title && blocks.length > 0) {
      this.title = oneStretch(blocks);
      return undefined;
    }
    if (kind === 'subtitle') markSubtitle(blocks);
    const click = attribute(child(element, 'event-listeners', 'event-listener'), 'xlink:href');
    return {
      frame: frameOf(element),
      blocks: linkShape(blocks, outsideUrl(click)),
      fontSize: this.#fontSize(element, style),
    };
  }

  #group(group: XmlElement): SlideShape {
    const members = this.read(group);
    const { blocks, frame } = groupShapes(members, enclosing(members.flatMap((member) => member.frame ?? [])));
    return { frame, blocks: linkShape(blocks, outsideUrl(attribute(group, 'xlink:href'))) };
  }

  /** The size of a shape's first run. */
  #fontSize(shape: XmlElement, own: Style): number | undefined {
    const first = child(shape, 'table') ? undefined : descendants(shape, 'p').find((line) => textOf(line).trim());
    if (!first) return undefined;
    const { styles } = this.flow;
    const span = styles.get('text', attribute(child(first, 'span'), 'text:style-name'));
    const line = styles.get('paragraph', attribute(first, 'text:style-name'));
    return [span, line, own].map(({ properties }) => points(properties['font-size'])).find(Boolean) ?? DEFAULT_POINTS;
  }
}

/** An empty placeholder shows its prompt only while the slide is edited. */
const isShown = (shape: XmlElement) =>
  attribute(shape, 'presentation:placeholder') !== 'true' && attribute(shape, 'draw:display') !== 'none';

function holdsOnlyPageNumber(shape: XmlElement): boolean {
  const [field] = descendants(shape, 'page-number');
  return !!field && textOf(field).trim() === textOf(shape).trim();
}

const outsideUrl = (url: string | undefined) => (url?.startsWith('#') ? undefined : url);

function styleOf(shape: XmlElement, styles: Styles): Style {
  const name = shape.attributes['presentation:style-name'];
  return name ? styles.get('presentation', name) : styles.get('graphic', attribute(shape, 'draw:style-name'));
}

/** A turned shape has its place in a transform: a turn about its corner, then a move. */
function frameOf(shape: XmlElement): Frame | undefined {
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) => points(attribute(shape, `svg:${name}`)));
  if (width === undefined || height === undefined) return undefined;
  const transform = attribute(shape, 'draw:transform') ?? '';
  const [, dx, dy] = /translate ?\(([^\s,()]+)[\s,]+([^\s()]+)\)/.exec(transform) ?? [];
  const angle = parseFloat(/rotate ?\(([^()]+)\)/.exec(transform)?.[1] ?? '0') || 0;
  const [left, top, cos, sin] = [points(dx) ?? x ?? 0, points(dy) ?? y ?? 0, Math.cos(angle), Math.sin(angle)];
  const corner = (across: number, down: number) => ({
    left: left + across * cos + down * sin,
    top: top - across * sin + down * cos,
    width: 0,
    height: 0,
  });
  return enclosing([corner(0, 0), corner(width, 0), corner(0, height), corner(width, height)]);
}

function enclosing(frames: Frame[]): Frame | undefined {
  if (frames.length === 0) return undefined;
  return frames.reduce((a, b) => {
    const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
    const [right, bottom] = [
      Math.max(a.left + a.width, b.left + b.width),
      Math.max(a.top + a.height, b.top + b.height),
    ];
    return { left, top, width: right - left, height: bottom - top };
  });
}
