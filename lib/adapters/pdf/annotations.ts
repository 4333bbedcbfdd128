/** What lies on top of a page's content: links, the values of form fields, and comments. */
import type { Box, Word } from '../layout/page.js';
import { flatMap } from '../layout/tally.js';
import { BoxGrid } from '../shared/box-grid.js';
import { boxOf, type Matrix } from './content/geometry.js';
import type { Dict, Page, Stream } from './core-types.js';
import { fieldWords, hasOnlyAppearance } from './fields.js';
import { shortSource } from './object-streams.js';
import { asArray, asDict, asName, asNumber, asStream, asText, lookUp, numbersAt, orElse } from './objects.js';
import { core } from './pdfjs.js';

export interface Comment {
  box: Box;
  author: string | undefined;
  text: string;
  /** The words that a highlight, underline or strike-out covers. */
  quote: string;
}

export interface Annotations {
  fieldWords: Word[];
  comments: Comment[];
  /** The names of files attached to the page. */
  attachments: string[];
}

const HIDDEN_FLAG = 2;
const TEXT_MARKUP = new Set(['Highlight', 'Underline', 'StrikeOut', 'Squiggly']);
const DRAWN_KINDS = new Set(['Stamp', 'Watermark']);
const QUAD_NUMBERS = 8;

/** The stretches of lines that an annotation covers, or else its whole box. */
function areasOf(annotation: Dict, box: Box, matrix: Matrix): Box[] {
  if (!annotation.has('QuadPoints')) return [box];
  const points = asArray(annotation.getArray('QuadPoints')).filter((value) => typeof value === 'number');
  const areas: Box[] = [];
  for (let at = 0; at + QUAD_NUMBERS <= points.length; at += QUAD_NUMBERS) {
    const [xs, ys] = [0, 1].map((axis) => points.slice(at, at + QUAD_NUMBERS).filter((_, i) => i % 2 === axis));
    areas.push(boxOf([Math.min(...xs!), Math.min(...ys!), Math.max(...xs!), Math.max(...ys!)], matrix));
  }
  return areas.length > 0 ? areas : [box];
}

function decoded(address: string): string {
  if (!/[^\0-\x7f]/.test(address)) return address;
  return address.startsWith('\xfe\xff') ? asText(address)! : Buffer.from(address, 'latin1').toString();
}

function urlOf(link: Dict): string | undefined {
  const address = lookUp(link, 'A', 'URI');
  if (typeof address !== 'string') return undefined;
  return (
    decoded(address)
      .trim()
      .replace(/^www\./i, 'http://$&') || undefined
  );
}

const kindOf = (annotation: Dict) => asName(annotation.get('Subtype')) ?? '';

/** An address, an action that is stored apart, a name in escapes, or a subtype other than a link's. */
const MAY_SAY_MORE = /\/URI|\/A\s+\d|#|\/Subtype(?!\s*\/Link[\s/>])/;

/** Whether an annotation is plainly a link within the document, of which a manual has tens of thousands. */
const isInnerLink = (source: string) => source.includes('/Subtype') && !MAY_SAY_MORE.test(source);

/** The annotations that a viewer shows and that say something. Links within the document do not. */
export function annotationsOf({ pageDict, xref }: Page): Dict[] {
  const matters = (annotation: Dict) =>
    (kindOf(annotation) === 'Link' ? urlOf(annotation) : kindOf(annotation) !== 'Popup') &&
    !((asNumber(annotation.get('F')) ?? 0) & HIDDEN_FLAG);
  const read = (entry: unknown) => {
    if (entry instanceof core.Ref && isInnerLink(shortSource(core, xref, entry) ?? '')) return [];
    const annotation = asDict(xref.fetchIfRef(entry));
    // pdf.js would keep every link of the document.
    if (entry instanceof core.Ref) xref._cacheMap.delete(entry.num);
    return annotation && matters(annotation) ? [annotation] : [];
  };
  return flatMap(
    orElse([], () => asArray(pageDict.get('Annots'))),
    (entry) => orElse([], () => read(entry)),
  );
}

/** The drawing of a stamp, a signature, typed-on text or a field that has no value but shows one. */
export function appearanceOf(annotation: Dict): Stream | undefined {
  const kind = kindOf(annotation);
  const isTyped = /typewriter/i.test(asName(annotation.get('IT')) ?? '') || !annotation.has('Contents');
  const isContent =
    DRAWN_KINDS.has(kind) || (kind === 'FreeText' && isTyped) || (kind === 'Widget' && hasOnlyAppearance(annotation));
  return isContent ? orElse(undefined, () => asStream(lookUp(annotation, 'AP', 'N'))) : undefined;
}

/** Reads annotations that are not drawn, and gives the words under links their `url`. */
export function readAnnotations(annotations: readonly Dict[], matrix: Matrix, words: Word[]): Annotations {
  const found: Annotations = { fieldWords: [], comments: [], attachments: [] };
  let grid: BoxGrid<Word> | undefined;

  const read = (annotation: Dict) => {
    const kind = kindOf(annotation);
    const box = boxOf(numbersAt(annotation, 'Rect', 4) ?? [], matrix);
    const covered = () =>
      flatMap(areasOf(annotation, box, matrix), (area) => (grid ??= new BoxGrid(words)).within(area));
    const url = kind === 'Link' && urlOf(annotation);
    if (url) for (const word of covered()) word.url = url;
    else if (kind === 'Widget') for (const word of fieldWords(annotation, box)) found.fieldWords.push(word);
    else if (kind !== 'FreeText' || !appearanceOf(annotation)) {
      const file = asDict(annotation.get('FS'));
      if (file) found.attachments.push(fileNameOf(file));
      const text = asText(annotation.get('Contents'))?.trim();
      if (!text) return;
      const quote = TEXT_MARKUP.has(kind) ? covered().map((word) => word.text) : [];
      found.comments.push({ box, author: asText(annotation.get('T'))?.trim(), text, quote: quote.join(' ') });
    }
  };

  for (const annotation of annotations) orElse(undefined, () => read(annotation));
  return found;
}

export const fileNameOf = (file: unknown) => asText(asDict(file)?.get('UF', 'F')) ?? 'unnamed';
