/** Matches the title that a caller or a bookmark gives to those that a document has. */
import { fold, nameKey } from '../document/fold.js';

/** A number or label before a title, as in "3.2 ", "A.1 " or "Chapter 4: ". */
const NUMBERING =
  /^\s*(?:(?:\p{L}+\s+)?(?:[A-Z]\.)?\d+(?:\.\d+)*[.:)]?|(?:\p{L}+\s+)?[A-Z]+[.:)]|第.{1,5}?[章节節部])\s*/u;

const labelOf = (title: string) =>
  NUMBERING.exec(title)?.[0]
    .replace(/[.:)\s]+$/, '')
    .trim();
const numberOf = (title: string) => labelOf(title)?.replace(/^\p{L}+\s+|[第章节節部\s]/gu, '');
const bareKey = (title: string) => nameKey(title.replace(NUMBERING, ''));

/** Whether two titles differ only in spelling, or in that one lacks its number. */
export function sameTitle(a: string, b: string): boolean {
  const [first, second] = [numberOf(a), numberOf(b)];
  // Contents may count I, II, III where the headings count 1, 2, 3.
  if (first && second && first !== second && /\d/.test(first) === /\d/.test(second)) return false;
  return (nameKey(a) !== '' && nameKey(a) === nameKey(b)) || (bareKey(a) !== '' && bareKey(a) === bareKey(b));
}

/** The items that `wanted` names, by the strictest rule that finds any. `loosely` also takes a part of a title. */
export function named<T extends { id: string; title: string }>(
  items: readonly T[],
  wanted: string,
  loosely = false,
): T[] {
  const key = nameKey(wanted);
  const rules: ((item: T) => boolean)[] = [
    ({ id, title }) => id === wanted || title === wanted,
    ({ title }) => fold(title) === fold(wanted),
    ({ title }) => numberOf(title) === wanted || fold(labelOf(title) ?? '') === fold(wanted),
    ({ title }) => sameTitle(title, wanted) && nameKey(title) === key,
    ({ title }) => sameTitle(title, wanted),
    ({ title }) => loosely && /\p{L}/u.test(key) && nameKey(title).includes(key),
  ];
  for (const rule of rules) {
    const found = items.filter(rule);
    if (found.length > 0) return found;
  }
  return [];
}
