/** What one line says: where its spaces fall, and in which order its characters are read. */

import { hasRightToLeft, logicalOrder } from './bidi.js';
import { gapBetween, median } from './geometry.js';
import type { Word } from './page.js';

/** Some of a word's text, or a space, which belongs to no word. */
export interface Span {
  text: string;
  word?: Word;
}

export const SPACE: Span = { text: ' ', word: undefined };

/** Gaps in ems. */
const WORD_SPACE = 0.14;
const IDEOGRAPH_SPACE = 0.6;
const WIDEST_TRACKING = 0.7;
const FEWEST_TRACKED_LETTERS = 4;
/** In letter-spaced text, a word space is this many times the usual gap. */
const TRACKED_SPACE = 1.4;

const isIdeograph = (code: number) =>
  (code >= 0x2e80 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) || (code >= 0xff00 && code <= 0xffef);

const SINGLE_LETTER = /^[\p{Lu}\p{Ll}]$/u;

/** The gap between the letters of a line that is set l i k e  t h i s, or 0. */
function trackingOf(words: readonly Word[]): number {
  const fewest = Math.max(FEWEST_TRACKED_LETTERS, words.length * 0.7);
  for (let i = 0, letters = words.length; i < words.length; i++) {
    const { text, font } = words[i]!;
    if (text.length !== 1 || font.italic || font.monospace || !SINGLE_LETTER.test(text)) letters--;
    if (letters < fewest) return 0;
  }
  const gaps = words.slice(1).map((word, i) => gapBetween(words[i] as Word, word));
  const usual = median(gaps);
  const spelledWithSpaces = words.slice(1).every((word) => word.spaceBefore);
  const hasWordSpaces = gaps.some((gap) => gap > usual * TRACKED_SPACE);
  return usual > WORD_SPACE && usual < WIDEST_TRACKING && (hasWordSpaces || !spelledWithSpaces) ? usual : 0;
}

function isSpaced(before: Word, word: Word, tracking: number, byGapAlone: boolean): boolean {
  if (word.spaceBefore && tracking === 0 && !byGapAlone) return true;
  const gap = gapBetween(before, word);
  if (tracking > 0) return gap > tracking * TRACKED_SPACE;
  if (byGapAlone) return gap > WORD_SPACE;
  if (gap <= WORD_SPACE) return false;
  return (
    gap > IDEOGRAPH_SPACE ||
    !isIdeograph(word.text.charCodeAt(0)) ||
    !isIdeograph(before.text.charCodeAt(before.text.length - 1))
  );
}

function spaced(words: readonly Word[], tracking: number, byGapAlone: boolean): Span[] {
  const spans: Span[] = [];
  let before: Word | undefined;
  for (const word of words) {
    if (before && isSpaced(before, word, tracking, byGapAlone)) spans.push(SPACE);
    spans.push({ text: word.text, word });
    before = word;
  }
  return spans;
}

/** The words of one line, given from left to right, with their spaces and in reading order. */
export function spell(words: readonly Word[]): { spans: Span[]; text: string } {
  const tracking = trackingOf(words);
  const spans = spaced(words, tracking, false);
  const text = textOf(spans);
  if (!hasRightToLeft(text)) return { spans, text };
  // Right-to-left words may be drawn in either order, so a space glyph may have been on either side.
  const logical = logicalOrder(spaced(words, tracking, words[0]?.confidence === undefined));
  return { spans: logical, text: textOf(logical) };
}

function textOf(spans: readonly Span[]): string {
  let text = '';
  for (const span of spans) text += span.text;
  return text;
}
