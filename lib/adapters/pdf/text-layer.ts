/** Whether a page's own text can be used, or it has to be read by OCR. */
import { area } from '../layout/geometry.js';
import type { Word } from '../layout/page.js';
import { PATTERN_FILL } from './content/colors.js';
import type { ReadPage } from './page.js';

export interface Verdict {
  /** `missing` text may be found beside what the page has; `broken` text has to be replaced. */
  text: 'usable' | 'missing' | 'broken';
  /** A sentence without its full stop. */
  reason: string;
}

/** Pictures over this share of a page make it a scan, if it has no more text than a stamp or a running header. */
const SCAN_COVER = 0.6;
const STAMP_LENGTH = 200;
/** With no more than a page number, a smaller picture is enough. */
const LONE_PICTURE_COVER = 0.15;
const PAGE_NUMBER_LENGTH = 12;
/** Text that was turned into outlines shows as this many curves at least. */
const OUTLINED_LETTERS = 40;
/** The share of characters without a meaning from which a layer is broken. */
const BROKEN_SHARE = 0.25;
/** These make up over half of any language in Latin letters, and about a third of a scrambled alphabet. */
const COMMON_LETTERS = /[aeilnorst]/gi;
const LEAST_COMMON_SHARE = 0.42;
const ENOUGH_LETTERS = 200;
/** Shorter and longer strings than words have are symbols, hashes and sequences. */
const [SHORTEST_WORD, LONGEST_WORD] = [3, 15];
/** Words that are looked at, spread over the page. */
const WORDS_SAMPLED = 100;

const MEANINGLESS = /[\ufffd\ue000-\uf8ff]/g;

const percent = (share: number) => `${Math.round(100 * share)}%`;
const count = (text: string, pattern: RegExp) => text.length - text.replace(pattern, '').length;

function damageOf(words: readonly Word[]): string | undefined {
  const step = Math.ceil(words.length / WORDS_SAMPLED);
  const sample = words.filter((_, i) => i % step === 0);
  const all = sample.map((word) => word.text).join('');
  const meaningless = count(all, MEANINGLESS) / all.length;
  if (meaningless >= BROKEN_SHARE) return `The fonts give no meaning for ${percent(meaningless)} of the characters`;

  const prose = sample.filter(
    ({ font, text }) => !font.monospace && text.length >= SHORTEST_WORD && text.length <= LONGEST_WORD,
  );
  const letters = prose
    .map((word) => word.text)
    .join('')
    .replace(/[^A-Za-z]+/g, '');
  if (letters.length < Math.max(ENOUGH_LETTERS, all.length / 3)) return undefined;
  const common = count(letters, COMMON_LETTERS) / letters.length;
  if (common >= LEAST_COMMON_SHARE) return undefined;
  return `The text looks scrambled: the nine commonest letters of the alphabet make up only ${percent(common)} of it`;
}

/** `backgrounds` names the objects that are drawn on several pages, and so are not scans of one. */
export function judgeTextLayer(page: ReadPage, backgrounds: ReadonlySet<string>): Verdict {
  const { width, height, words, shapes } = page.content;
  const length = words.reduce((sum, word) => sum + word.text.length, 0);
  const damage = length > 0 ? damageOf(words) : undefined;
  if (damage) return { text: 'broken', reason: damage };

  const has = length === 0 ? 'no text' : `${length} characters of text`;
  if (page.isSearchableScan) return { text: 'usable', reason: `The page has ${has} from an earlier OCR` };
  const images = page.images.filter(({ stream }) => length === 0 || !backgrounds.has(stream.dict.objId ?? ''));
  const cover = Math.min(1, images.reduce((sum, image) => sum + area(image.box), 0) / (width * height));
  if (length <= (cover >= SCAN_COVER ? STAMP_LENGTH : cover >= LONE_PICTURE_COVER ? PAGE_NUMBER_LENGTH : -1)) {
    return { text: 'missing', reason: `The page has ${has}, and pictures cover ${percent(cover)} of it` };
  }
  const curves = shapes.filter((shape) => shape.kind === 'curve' || shape.fill === PATTERN_FILL).length;
  if (length <= PAGE_NUMBER_LENGTH && (curves >= OUTLINED_LETTERS || (length === 0 && curves + images.length > 0))) {
    return {
      text: 'missing',
      reason: `The page has ${has}, but ${curves} drawings and ${images.length} pictures that may be letters`,
    };
  }
  return { text: 'usable', reason: length === 0 ? 'The page is blank' : `The page has ${has} of its own` };
}

/** The pictures that more than one of `pages` draws. */
export function backgroundsOf(pages: Iterable<ReadPage>): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { images } of pages) {
    for (const id of new Set(images.flatMap(({ stream }) => stream.dict.objId ?? [])))
      (seen.has(id) ? repeated : seen).add(id);
  }
  return repeated;
}
