/** Escapes text so that GFM reads it back as the same text, and leaves alone what cannot be misread. */

export interface TextContext {
  /** The text is all there is in its paragraph or cell, so a lone delimiter has nothing to pair with. */
  alone?: boolean;
  /** It stands between the brackets of a link or an image. */
  bracketed?: boolean;
}

const MAY_BE_MARKUP = /[\\*_~`[\]<&$]/;
const MARKUP = /\*+|_+|~+|`+|\$+|\\|\[|\]\(?|<!?|&(?=#?\w{1,32};)/g;
/** What a backslash would escape. White space counts, since a tag or delimiter may come to stand in its place. */
const ESCAPABLE = /[\s!-/:-@[-`{-~]/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const TAG_OR_AUTOLINK = /^(?:[A-Za-z/?]|[^\s<>@]+@)/;
const AUTOLINK_LOOKAHEAD = 256;
const MATH_SPAN = /\$\$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)/;

export function escapeText(text: string, { alone, bracketed }: TextContext = {}): string {
  if (!MAY_BE_MARKUP.test(text)) return text;
  let readsAsMath: boolean | undefined;
  return text.replace(MARKUP, (found: string, at: number) => {
    const end = at + found.length;
    const mark = found[0]!;
    switch (mark) {
      case '\\':
        return (end === text.length ? !alone : ESCAPABLE.test(text[end]!)) ? '\\\\' : found;
      case '[':
        return bracketed || text[end] === '^' ? '\\[' : found;
      case ']':
        return (bracketed ? '\\]' : ']') + (found.length > 1 ? '\\(' : '');
      case '<':
        // Escaping the "!" keeps even a plain search from taking the text for a comment or a page marker.
        if (found === '<!') return '<\\!';
        return TAG_OR_AUTOLINK.test(text.slice(end, end + AUTOLINK_LOOKAHEAD)) ? '\\<' : found;
      case '&':
        return '\\&';
      case '$':
        readsAsMath ??= MATH_SPAN.test(text);
        return readsAsMath ? '\\$'.repeat(found.length) : found;
      default: {
        const unpaired = alone && text.indexOf(mark) === at && !text.includes(mark, end);
        return unpaired || isInert(mark, text[at - 1], text[end]) ? found : `\\${mark}`.repeat(found.length);
      }
    }
  });
}

/** Whether a run of delimiters between these neighbours can neither open nor close anything. */
function isInert(mark: string, before = '', after = ''): boolean {
  if (mark === '`') return false;
  if (before === ' ' && after === ' ') return true;
  return mark === '_' && WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after);
}

const MAY_OPEN_BLOCK = /^[#>=|:[_`~*+\d -]/;
const BLOCK_OPENER = /^(?:#{1,6}(?: |$)|>|[-+*](?: |$)|=+$|[|: ]*-[-|: ]*$|\[[ xX]\](?: |$)|\[(?:[^\]\\]|\\.)*\]:)/;
const RULE_OR_FENCE = /^(?:[*_][*_ ]{2,}$|`{3,}(?=[^`]*$)|~{3,})/;
const LIST_NUMBER = /^\d{1,9}(?=[.)](?: |$))/;

/** Keeps a rendered line from opening a block. */
export function escapeLineStart(line: string): string {
  if (!MAY_OPEN_BLOCK.test(line)) return line;
  if (RULE_OR_FENCE.test(line)) return line.replace(RULE_OR_FENCE, (run) => run.replace(/\S/g, '\\$&'));
  if (line.startsWith('[^')) return line.replace(/^(\[\^[\w-]+\]):/, '$1\\:');
  return BLOCK_OPENER.test(line) ? `\\${line}` : line.replace(LIST_NUMBER, '$&\\');
}

const LIVE_SCHEME = /^(?:javascript|vbscript|livescript|data|blob):/i;
const MAY_END_URL = /[\s\0-\x1f\x7f<>\\|`"()&]/;

/** A URL as a link destination, or undefined if following it could run code. */
export function destination(url: string): string | undefined {
  const bare = url.replace(/[\0- \x7f]/g, '');
  if (!bare || LIVE_SCHEME.test(bare)) return undefined;
  if (!MAY_END_URL.test(url)) return url;
  const balanced = !/[()]/.test(url.replace(/\([^()]*\)/g, ''));
  return url
    .trim()
    .replace(/[\s\0-\x1f\x7f<>\\|`"]/g, encodeURIComponent)
    .replace(/[()]/g, (paren) => (balanced ? paren : paren === '(' ? '%28' : '%29'))
    .replace(/&(?=#?\w{1,32};)/g, '\\&');
}

/** LaTeX on one line, spaced so that a reader without math support finds no tag, link or end of the span in it. */
export const safeTex = (tex: string): string =>
  tex
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/\\.|\$/g, (found) => (found === '$' ? '\\$' : found))
    .replace(/<(?=\S)|\](?=\()|\[(?=\^)/g, '$& ')
    .replaceAll('`', "'");

/** A run of backticks that is longer than any in `code`. */
export function backticksAround(code: string, least: number): string {
  const longest = code.match(/`+/g)?.reduce((most, { length }) => Math.max(most, length), 0) ?? 0;
  return '`'.repeat(Math.max(least, longest + 1));
}
