/** What lies on top of a page's content: links, the values of form fields, and comments. */
import type { Box, Word } from '../layout/page.js';
import { boxOf, type Matrix } from './content/geometry.js';
import type { Dict, Page } from './core-types.js';
import { fieldWords } from './fields.js';
import { asArray, asDict, asName, asNumber, asText, lookUp, numbersAt, orElse } from './objects.js';
import { BoxGrid } from '../shared/box-grid.js';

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
const QUAD_NUMBERS = 8;

/** The stretches of lines that an annotation covers, or else its whole box. */
function areasOf(annotation: Dict, box: Box, matrix: Matrix): Box[] {
  const points = asArray(annotation.getArray('QuadPoints')).filter((value) => typeof value === 'number');
  const areas: Box[] = [];
  for (let at = 0; at + QUAD_NUMBERS <= points.length; at += QUAD_NUMBERS) {
    const [xs, ys] = [0, 1].map((axis) => points.slice(at, at + QUAD_NUMBERS).filter((_, i) => i % 2 === axis));
    areas.push(boxOf([Math.min(...xs!), Math.min(...ys!), Math.max(...xs!), Math.max(...ys!)], matrix));
  }
  return areas.length > 0 ? areas : [box];
}

function urlOf(link: Dict): string | undefined {
  const address = lookUp(link, 'A', 'URI');
  if (typeof address !== 'string') return undefined;
  const url = address.startsWith('\xfe\xff') ? asText(address)! : Buffer.from(address, 'latin1').toString();
  return url.trim().replace(/^www\./i, 'http://$&') || undefined;
}

/** Reads a page's annotations, and gives the words under its links their `url`. */
export function readAnnotations(page: Page, matrix: Matrix, words: Word[]): Annotations {
  const found: Annotations = { fieldWords: [], comments: [], attachments: [] };
  let grid: BoxGrid<Word> | undefined;

  const read = (annotation: Dict) => {
    const kind = asName(annotation.get('Subtype')) ?? '';
    const url = kind === 'Link' ? urlOf(annotation) : undefined;
    if (kind === 'Popup' || (kind === 'Link' && !url) || (asNumber(annotation.get('F')) ?? 0) & HIDDEN_FLAG) return;
    const box = boxOf(numbersAt(annotation, 'Rect', 4) ?? [], matrix);
    const covered = () =>
      areasOf(annotation, box, matrix).flatMap((area) => (grid ??= new BoxGrid(words)).within(area));
    if (url) for (const word of covered()) word.url = url;
    else if (kind === 'Widget') for (const word of fieldWords(annotation, box)) found.fieldWords.push(word);
    else {
      const file = asDict(annotation.get('FS'));
      if (file) found.attachments.push(asText(file.get('UF', 'F')) ?? 'unnamed');
      const text = asText(annotation.get('Contents'))?.trim();
      if (!text) return;
      const quote = TEXT_MARKUP.has(kind) ? covered().map((word) => word.text) : [];
      found.comments.push({ box, author: asText(annotation.get('T'))?.trim(), text, quote: quote.join(' ') });
    }
  };

  for (const entry of orElse([], () => asArray(page.pageDict.get('Annots')))) {
    orElse(undefined, () => {
      const annotation = asDict(page.xref.fetchIfRef(entry));
      if (annotation) read(annotation);
    });
  }
  return found;
}
