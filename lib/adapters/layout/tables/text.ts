/** What the characters of a piece of text say about its part in a table. */

/** Longer text is never taken for a number, which also bounds the cost of the patterns. */
const NUMBER_LENGTH = 40;

const NUMBER = /^[^\p{L}\p{N}]*(?:[A-Z]{3} |[A-Z]{1,3}\p{Sc} ?)?\p{Nd}[^\p{L}]*(?:\p{L}{1,3}[^\p{L}\p{N}]*)?$/u;
const NO_VALUE = /^(?:[-‐–—−†‡#*×✓✔✗✘]+|\.{2,3}|…|n\.?\/?a\.?|\((?:[A-Z]|NA)\))$/iu;
const YEARS = /^(?:FY ?)?(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?\D{0,3}$/;
const BULLET = /^[•◦▪▫■□●○‣⁃∙·➢➤►▶❖◆◊\ufffd\uf000-\uf8ff]$/u;
const ORDINAL = /^(?:[-–—*o§✓✔☐☑]|[([]?(?:\d{1,3}(?:\.\d{1,2})*|\p{L}|[ivx]{1,5})[.)\]]|\d{1,2}(?:\.\d{1,2})+)$/iu;
/** Scripts without spaces count a word for every two characters. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])\p{L}){2,}/gu;

/** A figure with its signs and unit, or a mark that stands in for one. */
export const isValue = (text: string) => text.length <= NUMBER_LENGTH && (NUMBER.test(text) || NO_VALUE.test(text));

export const isYear = (text: string) => YEARS.test(text);

export const isPageNumber = (text: string) => /^(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d+)?$/i.test(text) && !isYear(text);

export const isBullet = (text: string) => BULLET.test(text);

export const isListMarker = (text: string) => isBullet(text) || ORDINAL.test(text);

export const isCurrencySign = (text: string) => /^\(?[A-Z]{0,2}\p{Sc}\(?$/u.test(text);

export const isFieldLabel = (text: string) => /[:：]$/.test(text);

/** Spares most words the patterns that every word is tried against. */
const opensWithLetter = (text: string) => {
  const small = text.charCodeAt(0) | 0x20;
  return small >= 0x61 && small <= 0x7a;
};

export const isLeader = (text: string) => text === '.' || (!opensWithLetter(text) && /^[.·…]+$/.test(text));

/** A rule that is typed, not drawn. */
export const isTypedRule = (text: string) => text.length > 3 && !opensWithLetter(text) && /^[-=_─━═+|]+$/.test(text);

export const startsLower = (text: string) => /^[([]?\p{Ll}/u.test(text);

/** Whether the text stops where no phrase can: after a comma, a hyphen or a joining word. */
export const endsOpen = (text: string) =>
  /(?:[\p{L}\d][-‐/,]|&| (?:and|or|of|the|to|for|in|with|by|from|on|at|per))$/u.test(text.slice(-8));

/** Counts no further than `enough`. */
export function countWords(text: string, enough = 2): number {
  let words = 0;
  WORD.lastIndex = 0;
  while (words < enough && WORD.test(text)) words++;
  return words;
}
