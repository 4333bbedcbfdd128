/** OCR of one page or picture, with the account of it that the caller gets. */
import type { Block } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import { commonest, tenths } from '../layout/geometry.js';
import { layoutPage, profileDocument } from '../layout/index.js';
import type { Box, PageContent, Word } from '../layout/page.js';
import { excerpt, reportDropped } from '../shared/dropped.js';
import type { Grey } from './grey.js';
import { checkLanguages, ENGLISH } from './languages.js';
import type { Recognized } from './recognize.js';
import { DOUBTFUL, meanConfidence } from './sift.js';

export interface ScanRequest {
  where: { page_no: number } | { asset: string };
  /** Why OCR is needed, as a sentence without its full stop. */
  reason: string;
  load: () => Promise<Grey>;
  /** The size in points of a loaded pixel. A picture file has none, and is measured by its type. */
  pointsPerPixel?: number;
  /** Whether these words say no more than the page's own text does. */
  isKnown?: (words: readonly Word[]) => boolean;
}

export interface Scan {
  content: PageContent;
  /** Turns the content's points into the units of the source: its points, or a picture's pixels. */
  sourceScale: number;
  /** How far the page was turned clockwise about its centre, in degrees. */
  turn: number;
}

const DEFAULT_TIMEOUT_MS = 100_000;
/** The size that the body type of a picture is taken to have. */
const BODY_POINTS = 10;
/** Below this mean confidence a whole page is in doubt. */
const TRUSTED_PAGE = 85;
/** A rejected stretch with this many characters may have been text. */
const NOTABLE_LENGTH = 12;

function toScan(found: Recognized, pointsPerPixel: number | undefined): Scan {
  const bodySize =
    commonest(
      found.words,
      (word) => word.size,
      (word) => word.text.length,
    ) ?? BODY_POINTS;
  const factor = pointsPerPixel ? pointsPerPixel / found.scale : BODY_POINTS / bodySize;
  const inPoints = <T extends Box>(box: T): T => ({
    ...box,
    left: box.left * factor,
    top: box.top * factor,
    right: box.right * factor,
    bottom: box.bottom * factor,
  });
  const content = {
    width: found.width * factor,
    height: found.height * factor,
    words: found.words.map((word) => ({ ...inPoints(word), size: tenths(word.size * factor) })),
    rules: found.rules.map(inPoints),
    shapes: found.shapes.map(inPoints),
    images: [],
  };
  return {
    content,
    sourceScale: pointsPerPixel ? 1 : 1 / (factor * found.scale),
    turn: found.turn,
  };
}

function account({ words, languages, scale, turn }: Recognized): string {
  if (words.length === 0) return 'OCR found no text';
  const steps = [turn && `turned by ${tenths(turn)}°`, scale !== 1 && `scaled by ${tenths(scale)}`].filter(Boolean);
  const prepared = steps.length > 0 ? `, once it was ${steps.join(' and ')}` : '';
  return `OCR read ${words.length} words as ${languages} with a mean confidence of ${Math.round(meanConfidence(words))}${prepared}`;
}

function reportDoubts(
  { words, rejected }: Recognized,
  subject: string,
  where: ScanRequest['where'],
  context: ReadContext,
) {
  const provenance = 'page_no' in where ? where : undefined;
  const spell = (some: typeof words) => excerpt(some.map((word) => word.text).join(' '));
  const doubtful = words.filter((word) => word.confidence < DOUBTFUL);
  const mean = Math.round(meanConfidence(words));
  if (doubtful.length > 0 || (words.length > 0 && mean < TRUSTED_PAGE)) {
    const examples =
      doubtful.length > 0 ? `; ${doubtful.length} of its ${words.length} words may be wrong: ${spell(doubtful)}` : '';
    const message = `OCR read ${subject} with a mean confidence of ${mean}${examples}.`;
    context.doubt({ kind: 'ocr_low_confidence', message, confidence: mean, provenance });
  }
  const lost = rejected.filter((stretch) => stretch.reduce((sum, word) => sum + word.text.length, 0) >= NOTABLE_LENGTH);
  if (lost.length === 0) return;
  context.warn(
    'ocr_illegible',
    `OCR could not make out ${lost.length} of what may be lines of text in ${subject}, and left them out.`,
    {
      hint: 'Look at it with view_image. If it is neither English nor Chinese, name the language with `ocr_lang`.',
      provenance,
    },
  );
}

/** Runs OCR and records the decision. It gives nothing if OCR is off, runs out of time or finds nothing new. */
export async function readScan(
  { where, reason, load, pointsPerPixel, isKnown }: ScanRequest,
  context: ReadContext,
): Promise<Scan | undefined> {
  const { ocr, ocrLang, ocrTimeoutMs = DEFAULT_TIMEOUT_MS } = context.options;
  const decide = (attempted: boolean, used: boolean, outcome: string): undefined => {
    context.ocr({ ...where, triggered: true, attempted, used, reason: `${reason}; ${outcome}.` });
  };
  if (ocr === 'off') return decide(false, false, 'OCR is off');

  const languages = ocrLang ? checkLanguages(ocrLang) : undefined;
  const { OcrTimeout, warmUp, withTesseract } = await import('./tesseract.js');
  warmUp(languages ?? ENGLISH);
  const { recognize } = await import('./recognize.js');
  try {
    const found = await withTesseract(ocrTimeoutMs, async (read) => recognize(read, await load(), languages));
    if (found.words.length > 0 && isKnown?.(found.words)) {
      return decide(true, false, "OCR found only the page's own text");
    }
    decide(true, found.words.length > 0, account(found));
    reportDoubts(found, 'page_no' in where ? `page ${where.page_no}` : `the picture ${where.asset}`, where, context);
    return toScan(found, pointsPerPixel);
  } catch (error) {
    if (!(error instanceof OcrTimeout)) throw error;
    context.transient();
    return decide(false, false, `OCR was stopped after ${ocrTimeoutMs} ms`);
  }
}

/** Lays out a picture that stands alone. Its blocks' boxes are in its own pixels. */
export function scanBlocks({ content, sourceScale }: Scan, index: number, context: ReadContext): Block[] {
  const { blocks, dropped } = layoutPage({ index, content }, profileDocument([]));
  reportDropped(dropped, context);
  for (const { provenance } of blocks) {
    provenance?.bbox?.forEach((value, side, bbox) => (bbox[side] = Math.round(value * sourceScale)));
  }
  return blocks;
}
