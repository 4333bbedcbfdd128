/** Reads one page into the plain boxes that layout takes. */
import type { PageContent, Tag, Word } from '../layout/page.js';
import { BoxGrid } from '../shared/box-grid.js';
import { annotationsOf, appearanceOf, type Comment, readAnnotations } from './annotations.js';
import { type Matrix, matrixOf } from './content/geometry.js';
import { type DrawnImage, Interpreter, type Source } from './content/interpreter.js';
import { initialState } from './content/state.js';
import type { Words } from './content/words.js';
import type { Dict, Page } from './core-types.js';
import { Fonts } from './fonts.js';
import { layerTest } from './layers.js';
import { asList, asName, asStream, numbersAt } from './objects.js';
import { openPdf } from './pdfjs.js';
import { PageTags } from './tags.js';

export interface ReadPage {
  content: PageContent;
  /** The source of each of `content.images`. */
  images: DrawnImage[];
  /** Most of its words are invisible, as OCR software leaves them over a scan. */
  isSearchableScan: boolean;
  comments: Comment[];
  attachments: string[];
  /** Words that no viewer shows: off the page, clipped away or in a hidden layer. */
  hiddenWords: Word[];
  /** Why parts of the page could not be read. */
  faults: unknown[];
}

export async function openSource(bytes: Uint8Array, password?: string): Promise<Source> {
  const pdf = await openPdf(bytes, password);
  return { ...pdf, fonts: new Fonts(pdf.evaluator), isHidden: layerTest(pdf.document) };
}

/** A page's size as it is shown, and the map from its own space to that view. */
export function viewOf({ view: [x0, y0, x1, y1], rotate, userUnit }: Page): {
  width: number;
  height: number;
  matrix: Matrix;
} {
  const turns: Record<number, number[]> = {
    0: [1, 0, 0, -1, -x0, y1],
    90: [0, 1, 1, 0, -y0, -x0],
    180: [-1, 0, 0, 1, x1, -y0],
    270: [0, -1, -1, 0, y1, x1],
  };
  const [across, down] = [(x1 - x0) * userUnit, (y1 - y0) * userUnit];
  const [width, height] = rotate % 180 ? [down, across] : [across, down];
  return { width, height, matrix: matrixOf((turns[rotate] ?? turns[0]!).map((value) => value * userUnit)) };
}

/** The words without an invisible layer's copies of visible ones, which OCR leaves on a page that had text. */
function withoutEchoes({ shown, invisible }: Words): Word[] {
  if (invisible.size === 0 || invisible.size === shown.length) return shown;
  const grid = new BoxGrid([...invisible]);
  const echoes = new Set(shown.flatMap((word) => (invisible.has(word) || word.angle % 90 ? [] : grid.within(word))));
  return shown.filter((word) => !echoes.has(word));
}

const altOf = (tag: Tag | undefined): string | undefined => tag && (tag.alt ?? altOf(tag.parent));

/** Whether a picture is stored as a JPEG file that shows the same on its own. */
export function isPlainJpeg({ stream: { dict } }: DrawnImage): boolean {
  const [family, profile] = asList(dict.getArray('ColorSpace'));
  const components = asStream(profile)?.dict.get('N');
  return (
    asName(asList(dict.get('Filter')).at(-1)) === 'DCTDecode' &&
    !['SMask', 'Mask', 'Decode'].some((key) => dict.has(key)) &&
    (['DeviceRGB', 'DeviceGray'].includes(asName(family) ?? '') || components === 1 || components === 3)
  );
}

const NEW_LINE = Uint8Array.of(10);

async function interpret(source: Source, page: Page, annotations: readonly Dict[]): Promise<Interpreter> {
  const { width, height, matrix } = viewOf(page);
  const state = initialState(matrix, { left: 0, top: 0, right: width, bottom: height });
  const tags = new PageTags(page.xref);
  const interpreter = new Interpreter(source, tags, { ...state });
  const { content } = page;
  const streams = asList(content).flatMap((part) => asStream(part) ?? []);
  const listed = Array.isArray(content) ? content : asList(page.pageDict.getRaw('Contents'));
  if (streams.length < listed.length) interpreter.faults.push(new Error('its content is missing from the file'));
  const parts = streams.map((stream) => interpreter.contentOf(stream));
  const bytes = parts.length === 1 ? parts[0]! : Buffer.concat(parts.flatMap((part) => [part, NEW_LINE]));
  await interpreter.run(bytes, page.resources, page.pageDict);
  for (const annotation of annotations) {
    const [form, rectangle] = [appearanceOf(annotation), numbersAt(annotation, 'Rect', 4)];
    if (form && rectangle) await interpreter.drawAppearance(form, rectangle, state, page.resources);
  }
  tags.number();
  return interpreter;
}

export async function readPage(source: Source, index: number): Promise<ReadPage> {
  const page = await source.document.getPage(index);
  const { width, height, matrix } = viewOf(page);
  const annotations = annotationsOf(page);
  const interpreter = await interpret(source, page, annotations);

  const { images, paths, faults } = interpreter;
  const drawn = interpreter.text.finish();
  const words = withoutEchoes(drawn);
  const { fieldWords, comments, attachments } = readAnnotations(annotations, matrix, words);
  const content: PageContent = {
    width,
    height,
    words: words.concat(fieldWords),
    rules: paths.rules,
    shapes: paths.shapes,
    images: images.map((image, i) => ({
      name: `page${index + 1}-${i + 1}.${isPlainJpeg(image) ? 'jpg' : 'png'}`,
      alt: altOf(image.tag),
      ...image.box,
    })),
  };
  const isSearchableScan = drawn.invisible.size > drawn.shown.length / 2;
  return { content, images, isSearchableScan, comments, attachments, hiddenWords: drawn.hidden, faults };
}
