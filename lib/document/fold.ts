const NON_ASCII = /[^\0-\x7f]/;
const SPELLINGS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
/** Accents of the alphabets, Hebrew points and Arabic vowels. The marks of other scripts tell words apart. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0640]/g;

/** Text without its letter case, accents, ligatures and full-width forms. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => SPELLINGS[letter]!)
    .normalize('NFC');
}

/** Only the folded letters and digits of a name, for matching what a person or model typed. */
export const nameKey = (name: string): string => fold(name).replace(/[^\p{L}\p{N}\p{M}]+/gu, '');

function bigrams(name: string): Set<string> {
  const key = ` ${nameKey(name)} `;
  return new Set(Array.from({ length: key.length - 1 }, (_, i) => key.slice(i, i + 2)));
}

/** The `count` items whose names are most like `wanted`, the nearest first. */
export function nearest<T>(wanted: string, items: readonly T[], nameOf: (item: T) => string, count: number): T[] {
  const sought = bigrams(wanted);
  const scored = items.map((item) => {
    const own = bigrams(nameOf(item));
    return { item, score: [...own].filter((pair) => sought.has(pair)).length / (own.size + sought.size) };
  });
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ item }) => item);
}
