/** Turns a query into patterns over folded text. */
import { inputError } from '../../document/diagnostics.js';
import { fold } from '../../document/fold.js';

/** Scripts that set no spaces between words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\u30fc`;
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const TOKEN = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
const STRETCH = new RegExp(`[${UNSPACED}]+|[^\\s${UNSPACED}]+`, 'gu');
const SPACED_LETTER = new RegExp(String.raw`(?![${UNSPACED}])[\p{L}\p{N}]`, 'u');
const REST_OF_WORD = new RegExp(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])*`, 'uy');
/** What may stand between the words of a phrase. NUL parts the passages of one block. */
const BETWEEN = String.raw`[^\p{L}\p{N}\0]{0,8}`;
const INFLECTION = /(?<=\p{L}{3})(?:ies|ied|ing|es|ed|s|e|y)$/u;
const QUOTED = /"([^"]*)"|“([^”]*)”|「([^」]*)」/g;
const MOST_TERMS = 32;
const LEAST_PREFIX_CHARS = 4;
const MOST_ENDING_CHARS = 4;

/** How much an occurrence counts: as typed, with another ending, or as the start of a longer word. */
const WEIGHT = { exact: 1, inflected: 0.6, prefix: 0.25 };

export interface Term {
  /** What every match starts with. Plain text is found much sooner than a pattern, and needs no compiling. */
  start: string;
  /** A sticky pattern for the rest of a match. */
  rest: RegExp;
  /** A quoted phrase, which every hit must hold. */
  required: boolean;
  /** How much it tells passages apart. The ranker sets it, once it has seen the document. */
  rarity: number;
  /** How much the match at `at` counts; 0 if it is only the inside of another word. */
  weigh(text: string, at: number, match: string): number;
}

export interface Query {
  terms: Term[];
  /** All of the query's words in a row. */
  whole: RegExp;
  /** The query as typed, punctuation included. */
  literal: string;
}

const tokensOf = (text: string) => text.match(TOKEN) ?? [];
const isLetter = (char: string | undefined) => char !== undefined && SPACED_LETTER.test(char);

function phraseTerm(tokens: string[], required: boolean): Term {
  const [startsFreely, endsFreely] = [tokens[0]!, tokens.at(-1)!].map((token) => IS_UNSPACED.test(token));
  return {
    start: tokens[0]!,
    rest: new RegExp(tokens.with(0, '').join(BETWEEN), 'uy'),
    required,
    rarity: 1,
    weigh: (text, at, match) =>
      (startsFreely || !isLetter(text[at - 1])) && (endsFreely || !isLetter(text[at + match.length]))
        ? WEIGHT.exact
        : 0,
  };
}

function wordTerm(word: string): Term {
  const stem = word.replace(INFLECTION, '');
  // Korean sets its particles straight after a word, however short.
  const mayGrow = /\p{sc=Hangul}$/u.test(word) || (word.length >= LEAST_PREFIX_CHARS && /\p{L}$/u.test(word));
  return {
    start: stem,
    rest: REST_OF_WORD,
    required: false,
    rarity: 1,
    weigh(text, at, match) {
      if (isLetter(text[at - 1])) return 0;
      if (match === word) return WEIGHT.exact;
      if (match === stem || match.replace(INFLECTION, '') === stem) return WEIGHT.inflected;
      if (!mayGrow) return 0;
      if (match.startsWith(word)) return WEIGHT.prefix;
      return stem.length > LEAST_PREFIX_CHARS && match.length - stem.length <= MOST_ENDING_CHARS ? WEIGHT.prefix : 0;
    },
  };
}

/** The terms of a stretch without spaces. Unspaced scripts are sought as pairs of characters. */
function termsOf(stretch: string): Term[] {
  const tokens = tokensOf(stretch);
  if (tokens.length === 0) return [];
  if (IS_UNSPACED.test(stretch)) {
    return tokens.slice(0, Math.max(1, tokens.length - 1)).map((_, i) => phraseTerm(tokens.slice(i, i + 2), false));
  }
  return [tokens.length > 1 ? phraseTerm(tokens, false) : wordTerm(tokens[0]!)];
}

export function parseQuery(query: string): Query {
  const phrases: Term[] = [];
  const folded = fold(query);
  const loose = folded.replace(QUOTED, (quoted) => {
    const tokens = tokensOf(quoted);
    if (tokens.length > 0) phrases.push(phraseTerm(tokens, true));
    return ' ';
  });
  const terms = [...phrases, ...[...new Set(loose.match(STRETCH))].flatMap(termsOf)];
  if (terms.length === 0) {
    throw inputError('bad_query', 'query: it has no letter or digit.', 'Give words, or a phrase in double quotes.');
  }
  if (terms.length > MOST_TERMS) terms.length = MOST_TERMS;
  return {
    terms,
    whole: new RegExp(tokensOf(folded).slice(0, MOST_TERMS).join(BETWEEN), 'u'),
    literal: folded.replace(/["“”「」]/g, '').trim(),
  };
}

/** Calls `found` for each occurrence of `term` in folded text. */
export function scan(term: Term, text: string, found: (at: number, length: number, weight: number) => void): void {
  const { start, rest } = term;
  for (let at = text.indexOf(start), next; at >= 0; at = text.indexOf(start, next)) {
    rest.lastIndex = at + start.length;
    const match = rest.test(text) ? text.slice(at, rest.lastIndex) : '';
    const weight = match ? term.weigh(text, at, match) : 0;
    if (weight > 0) found(at, match.length, weight);
    next = at + (weight > 0 ? match.length : 1);
  }
}
