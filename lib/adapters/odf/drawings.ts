/** Frames and shapes in OpenDocument texts and slides. */
import { paragraph, type Block, type Inline } from '../../document/tree.js';
import { blocksText } from '../../document/walk.js';
import { storageOf, type EmbeddedObjects } from '../ole/objects.js';
import { embeddedQuote } from '../shared/asides.js';
import { mathmlToTex } from '../shared/mathml.js';
import { attribute, child, elements, textOf, type XmlElement } from '../shared/xml.js';
import { readChart } from './chart.js';
import type { MediaSource } from './media.js';
import { MAX_OBJECT_CHARS, reportMissingPicture, reportObject, tolerate, type Reporter } from '../shared/report.js';

/** What a drawing shows: something that can stand in a line, and blocks that cannot. */
export interface Drawn {
  inline?: Inline;
  blocks: Block[];
}

export interface Canvas {
  media: MediaSource;
  context: Reporter;
  /** Without it, the objects of other programs are shown by their pictures. */
  objects?: EmbeddedObjects;
  /** The paragraphs, lists and tables in an element. */
  blocks(holder: XmlElement): Block[];
  /** The same for the body of another document. */
  embedded(root: XmlElement, body: XmlElement): Block[];
}

const SHAPES = new Set(
  'frame g custom-shape rect ellipse circle line polyline polygon regular-polygon path connector caption'.split(' '),
);

export const isDrawing = ({ local, name }: XmlElement) => SHAPES.has(local) || name === 'draw:a';

export const drawnBlocks = ({ inline, blocks }: Drawn): Block[] =>
  inline ? [inline.type === 'image' || inline.type === 'math' ? inline : paragraph([inline]), ...blocks] : blocks;

export function readDrawing(drawing: XmlElement, canvas: Canvas): Drawn {
  if (drawing.local === 'frame') return readFrame(drawing, canvas);
  if (drawing.local !== 'g' && drawing.local !== 'a') return { blocks: canvas.blocks(drawing) };
  const members = elements(drawing)
    .filter(isDrawing)
    .map((member) => readDrawing(member, canvas));
  const url = drawing.local === 'a' && attribute(drawing, 'xlink:href');
  const [first] = members;
  if (!url || !first?.inline) return { blocks: members.flatMap(drawnBlocks) };
  return url.startsWith('#') ? first : { inline: { type: 'link', url, inlines: [first.inline] }, blocks: first.blocks };
}

/** A frame lists the same thing in several forms, the richest first. */
function readFrame(frame: XmlElement, canvas: Canvas): Drawn {
  const { media, context } = canvas;
  for (const content of elements(frame)) {
    if (content.local === 'text-box') return { blocks: canvas.blocks(content) };
    if (content.local === 'table') return { blocks: canvas.blocks({ ...frame, children: [content] }) };
    if (content.local === 'image') return readImage(frame, canvas);
    if (content.local === 'object') {
      const drawn = tolerate('An embedded object', context, () => readObject(media.object(content), canvas));
      if (drawn) return drawn;
    }
    if (content.local === 'object-ole' && canvas.objects) return readForeign(frame, content, canvas, canvas.objects);
    if (content.local.startsWith('object')) reportObject(undefined, context);
    if (content.local === 'plugin') {
      context.warn('media', 'A video or sound is shown only by its picture, if it has one.');
    }
  }
  return { blocks: [] };
}

function readObject(root: XmlElement | undefined, canvas: Canvas): Drawn | undefined {
  const body = child(root, 'body');
  const math = root?.local === 'math' ? root : (child(body, 'math') ?? child(body, 'formula', 'math'));
  if (math) return { inline: { type: 'math', tex: mathmlToTex(math) }, blocks: [] };
  const chart = child(body, 'chart', 'chart');
  if (chart) return { blocks: readChart(chart) };
  const workbook = child(body, 'spreadsheet');
  const blocks = root && workbook && canvas.embedded(root, workbook);
  return blocks && blocksText(blocks).length <= MAX_OBJECT_CHARS
    ? { blocks: [embeddedQuote('workbook', blocks)] }
    : undefined;
}

function readForeign(frame: XmlElement, object: XmlElement, canvas: Canvas, objects: EmbeddedObjects): Drawn {
  const { tex, blocks } = objects.read(storageOf(canvas.media.member(object) ?? Buffer.alloc(0)));
  if (tex) return { inline: { type: 'math', tex }, blocks };
  return { inline: child(frame, 'image') && readImage(frame, canvas).inline, blocks };
}

function readImage(frame: XmlElement, canvas: Canvas): Drawn {
  const alt = textOf(child(frame, 'desc')).trim() || textOf(child(frame, 'title')).trim();
  const images = elements(frame, 'image');
  const urls = images.flatMap((image) => canvas.media.imageUrl(image) ?? []);
  const url = urls.find((candidate) => /\.(?:png|jpe?g|gif)$/i.test(candidate)) ?? urls[0];
  const blocks = canvas.blocks(images[0]!);
  if (url) return { inline: { type: 'image', alt, url }, blocks };
  reportMissingPicture(alt, canvas.context);
  return { blocks };
}
