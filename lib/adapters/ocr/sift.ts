/** Tells text from what Tesseract makes of photographs, drawings and specks. */
import { width } from '../layout/geometry.js';
import { HAN, type ReadWord } from './words.js';

/** Tesseract's confidence in words that are nearly always right, and below which they seldom are. */
export const [SURE, DOUBTFUL] = [80, 50];
/** The least mean confidence of a stretch with a few characters, and of a long one. */
const [SHORT_STRETCH_CONFIDENCE, LONG_STRETCH_CONFIDENCE] = [65, 35];
const LONG_STRETCH = 8;
const LONE_SIGN_CONFIDENCE = 88;
/** The share of a picture's letters that must be likely, if no word is sure. */
const LIKELY_SHARE = 0.7;
/** The letters in a word that chance seldom spells. An ideograph counts for more than one. */
const REAL_WORD = 3;
const IDEOGRAPH_LETTERS = 1.5;

const lettersIn = ({ text }: ReadWord) =>
  (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0) * (HAN.test(text) ? IDEOGRAPH_LETTERS : 1);

const total = (words: readonly ReadWord[], measure: (word: ReadWord) => number) =>
  words.reduce((sum, word) => sum + measure(word), 0);

export const meanConfidence = (words: readonly ReadWord[]) =>
  total(words, (word) => word.confidence * word.text.length) / (total(words, (word) => word.text.length) || 1);

/** How much of a picture's width was read with confidence, for comparing two readings of it. */
export const sureWidth = (words: readonly ReadWord[]) =>
  total(words, (word) => (word.confidence >= SURE && lettersIn(word) > 0 ? width(word) : 0));

export const fullWidth = (words: readonly ReadWord[]) => total(words, width);

export function isText(stretch: readonly ReadWord[]): boolean {
  const inWords = total(stretch, (word) => (lettersIn(word) >= REAL_WORD ? lettersIn(word) : 0));
  if (total(stretch, lettersIn) === 0 && /[|_~\\'‘’"“”.,:;]/.test(stretch[0]!.text)) return false;
  return meanConfidence(stretch) >= (inWords >= LONG_STRETCH ? LONG_STRETCH_CONFIDENCE : SHORT_STRETCH_CONFIDENCE);
}

/** What the search for columns passed over is as often an icon, which reads as one uncertain character. */
export const isStrayText = (stretch: readonly ReadWord[]) =>
  isText(stretch) && (stretch.some((word) => word.text.length > 1) || meanConfidence(stretch) >= LONE_SIGN_CONFIDENCE);

/** Whether a picture has any text at all: one sure word, or a good many likely ones. */
export const holdsText = (words: readonly ReadWord[]) =>
  words.some((word) => word.confidence >= SURE && lettersIn(word) >= REAL_WORD) ||
  total(words, (word) => (word.confidence >= DOUBTFUL ? lettersIn(word) : 0)) >=
    Math.max(LONG_STRETCH, LIKELY_SHARE * total(words, lettersIn));
