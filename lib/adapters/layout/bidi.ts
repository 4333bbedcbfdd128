/** Right-to-left text, from the order in which it is seen to the order in which it is read. */

import type { Span } from './spelling.js';

const RTL_LETTERS = '\\u0590-\\u065f\\u066e-\\u06ef\\u06fa-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc';
const RTL = new RegExp(`[${RTL_LETTERS}]`);
const LETTER = /\p{L}/u;
const DIGIT = /\p{Nd}/u;
const BRACKETS = ['()', '[]', '«»'] as const;

export const hasRightToLeft = (text: string) => RTL.test(text);

type Kind = 'rtl' | 'ltr' | 'digit' | 'neutral';

function kindOf(char: string): Kind {
  if (RTL.test(char)) return 'rtl';
  if (DIGIT.test(char)) return 'digit';
  return LETTER.test(char) ? 'ltr' : 'neutral';
}

export function isRightToLeft(text: string): boolean {
  if (!RTL.test(text)) return false;
  let balance = 0;
  for (const char of text) {
    const kind = kindOf(char);
    if (kind === 'rtl') balance += 2;
    else if (kind === 'ltr') balance--;
  }
  return balance > 0;
}

/** Reverses in place each stretch that starts and ends with a `strong` character and holds no `stop` character. */
function reverseStretches(chars: Span[], strong: Kind[], stop: Kind[]): void {
  let start = -1;
  let end = -1;
  for (let i = 0; i <= chars.length; i++) {
    const char = chars[i]?.text;
    if (char !== undefined && strong.includes(kindOf(char))) {
      if (start < 0) start = i;
      end = i;
    } else if (start >= 0 && (char === undefined || stop.includes(kindOf(char)))) {
      for (; start < end; start++, end--) [chars[start], chars[end]] = [chars[end] as Span, chars[start] as Span];
      start = -1;
    }
  }
}

/** Some producers name a mirrored bracket by its look and some by its meaning; the one that is read first must open. */
function mendBrackets(chars: Span[]): void {
  for (const pair of BRACKETS) {
    const found = chars.filter((char) => pair.includes(char.text));
    if (found.length < 2 || found[0]?.text !== pair[1] || found.at(-1)?.text !== pair[0]) continue;
    for (const char of found) char.text = pair.replace(char.text, '');
  }
}

/** One line's spans, given from left to right, as single characters in reading order. */
export function logicalOrder(spans: readonly Span[]): Span[] {
  const chars = spans.flatMap(({ text, word }) => Array.from(text, (char) => ({ text: char, word })));
  if (isRightToLeft(spans.map((span) => span.text).join(''))) {
    // Numbers and Latin words are reversed twice, so they keep their direction.
    reverseStretches(chars, ['ltr', 'digit'], ['rtl']);
    chars.reverse();
  } else {
    reverseStretches(chars, ['rtl'], ['ltr', 'digit']);
  }
  mendBrackets(chars);
  return chars;
}
