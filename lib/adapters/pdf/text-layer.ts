/** Whether a page's own text can be used, or it has to be read by OCR. */
import { area, percent } from '../layout/geometry.js';
import type { Word } from '../layout/page.js';
import { count } from '../layout/tally.js';
import { PATTERN_FILL } from './content/colors.js';
import type { ReadPage } from './page.js';

export interface Verdict {
  /** `missing` text may be found beside what the page has; `broken` text has to be replaced. */
  text: 'usable' | 'missing' | 'broken';
  /** A sentence without its full stop. */
  reason: string;
  /** The page is only a picture, which is not taken for a scan. */
  isFigure?: boolean;
}

/** What the sampled pages show of a document. */
export interface Habits {
  /** The objects that are drawn on several pages, and so are not scans of one. */
  backgrounds: ReadonlySet<string>;
  /** Most pages have usable text of their own. */
  isTypeset: boolean;
}

/** Pictures over this share of a page make it a scan, if it has no more text than a stamp or a running header. */
const SCAN_COVER = 0.6;
const STAMP_LENGTH = 200;
/** With no more than a page number, a smaller picture is enough, unless the document is typeset. */
const LONE_PICTURE_COVER = 0.15;
const PAGE_NUMBER_LENGTH = 12;
/** Text that was turned into outlines shows as this many curves at least. */
const OUTLINED_LETTERS = 40;
/** The share of characters without a meaning from which a layer is broken. */
const BROKEN_SHARE = 0.25;
/** These make up over half of any language in Latin letters, and about a third of a scrambled alphabet. */
const COMMON_LETTERS = new Set(Buffer.from('aeilnorstAEILNORST'));
const LEAST_COMMON_SHARE = 0.42;
const ENOUGH_LETTERS = 200;
/** Shorter and longer strings than words have are symbols, hashes and sequences. */
const [SHORTEST_WORD, LONGEST_WORD] = [3, 15];
/** Words that are looked at, spread over the page. */
const WORDS_SAMPLED = 100;

const isMeaningless = (code: number) => code === 0xfffd || (code >= 0xe000 && code <= 0xf8ff);
const isLatinLetter = (code: number) => (code >= 0x41 && code <= 0x5a) || (code >= 0x61 && code <= 0x7a);

/** Counts the characters of a sample of the words. Letters count only in what may be prose. */
function censusOf(words: readonly Word[]) {
  const census = { all: 0, meaningless: 0, letters: 0, common: 0 };
  for (let i = 0; i < words.length; i += Math.ceil(words.length / WORDS_SAMPLED)) {
    const { font, text } = words[i]!;
    const isProse = !font.monospace && text.length >= SHORTEST_WORD && text.length <= LONGEST_WORD;
    census.all += text.length;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (isMeaningless(code)) census.meaningless++;
      if (isProse && isLatinLetter(code)) census.letters++;
      if (isProse && COMMON_LETTERS.has(code)) census.common++;
    }
  }
  return census;
}

function damageOf(words: readonly Word[]): string | undefined {
  const { all, meaningless, letters, common } = censusOf(words);
  if (meaningless / all >= BROKEN_SHARE) {
    return `The fonts give no meaning for ${percent(meaningless / all)} of the characters`;
  }
  if (letters < Math.max(ENOUGH_LETTERS, all / 3) || common / letters >= LEAST_COMMON_SHARE) return undefined;
  return `The text looks scrambled: the nine commonest letters of the alphabet make up only ${percent(common / letters)} of it`;
}

const lengthOf = (words: readonly Word[]) => words.reduce((sum, word) => sum + word.text.length, 0);

export function judgeTextLayer(page: ReadPage, { backgrounds, isTypeset }: Habits): Verdict {
  const { width, height, words, shapes } = page.content;
  const length = lengthOf(words);
  const damage = length > 0 ? damageOf(words) : undefined;
  if (damage) return { text: 'broken', reason: damage };

  const has = length === 0 ? 'no text' : `${length} characters of text`;
  if (page.isSearchableScan) return { text: 'usable', reason: `The page has ${has} from an earlier OCR` };
  const images = page.images.filter(({ stream }) => length === 0 || !backgrounds.has(stream.dict.objId ?? ''));
  const cover = Math.min(1, images.reduce((sum, image) => sum + area(image.box), 0) / (width * height));
  const pictured = `The page has ${has}, and pictures cover ${percent(cover)} of it`;
  if (cover >= SCAN_COVER && length <= STAMP_LENGTH) return { text: 'missing', reason: pictured };

  const curves = count(shapes, (shape) => shape.kind === 'curve' || shape.fill === PATTERN_FILL);
  if (length <= PAGE_NUMBER_LENGTH && cover >= LONE_PICTURE_COVER) {
    if (!isTypeset || curves >= OUTLINED_LETTERS) return { text: 'missing', reason: pictured };
    return {
      text: 'usable',
      reason: `${pictured}: among pages of text that is a cover or a figure, which \`ocr_images\` reads`,
      isFigure: true,
    };
  }
  if (length <= PAGE_NUMBER_LENGTH && (curves >= OUTLINED_LETTERS || (length === 0 && curves + images.length > 0))) {
    return {
      text: 'missing',
      reason: `The page has ${has}, but ${curves} drawings and ${images.length} pictures that may be letters`,
    };
  }
  return { text: 'usable', reason: length === 0 ? 'The page is blank' : `The page has ${has} of its own` };
}

/** The pictures that more than one of `pages` draws. */
function backgroundsOf(pages: readonly ReadPage[]): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { images } of pages) {
    for (const id of new Set(images.flatMap(({ stream }) => stream.dict.objId ?? []))) {
      (seen.has(id) ? repeated : seen).add(id);
    }
  }
  return repeated;
}

export function habitsOf(pages: readonly ReadPage[]): Habits {
  const hasText = ({ content: { words }, isSearchableScan }: ReadPage) =>
    !isSearchableScan && lengthOf(words) > STAMP_LENGTH && !damageOf(words);
  return { backgrounds: backgroundsOf(pages), isTypeset: count(pages, hasText) > pages.length / 2 };
}
