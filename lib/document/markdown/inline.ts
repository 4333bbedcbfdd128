import { MARK_BITS, markBits, unmarkedText } from '../marks.js';
import type { Inline, InlineImage, Link } from '../tree.js';
import { inlineText } from '../walk.js';
import { backticksAround, destination, escapeText, safeTex, type TextContext } from './escape.js';

interface Style {
  bit: number;
  delimiter?: string;
  /** Stands in where GFM has no delimiter, or would not honour it beside its neighbours. */
  tag: string;
}

const STYLES: readonly Style[] = [
  { bit: MARK_BITS.bold, delimiter: '**', tag: 'b' },
  { bit: MARK_BITS.italic, delimiter: '*', tag: 'i' },
  { bit: MARK_BITS.strike, delimiter: '~~', tag: 's' },
  { bit: MARK_BITS.sup, tag: 'sup' },
  { bit: MARK_BITS.sub, tag: 'sub' },
];
const EMPHASIS = MARK_BITS.bold | MARK_BITS.italic;
/** Parsers differ on whether symbols and emoji are punctuation, so each side assumes the worse. */
const BOUNDARY = /[\s\p{P}$+<=>^`|~]/u;
const PUNCTUATION = /[\p{P}\p{S}\p{Cs}]/u;
const AUTOLINK = /^https?:\/\/[^\s<>\\]+$/i;

/** Rendered content, and the style that is still to be put around it. */
interface Segment {
  body: string;
  style?: Style;
}

/** Inlines as Markdown, with a line feed for each break. They are `alone` if nothing shares their paragraph or cell. */
export function renderInlines(inlines: readonly Inline[], alone = true): string {
  const text = unmarkedText(inlines);
  return text === undefined ? renderSpan(inlines, 0, {}) : escapeText(text, { alone });
}

/** `applied` has the marks of the enclosing spans. */
function renderSpan(inlines: readonly Inline[], applied: number, context: TextContext): string {
  const segments: Segment[] = [];
  for (let at = 0; at < inlines.length;) {
    const style = longestStyle(inlines, at, applied);
    const end = style ? endOf(style, inlines, at) : at + 1;
    if (style) addStyled(segments, renderSpan(inlines.slice(at, end), applied | style.bit, context), style);
    else add(segments, renderInline(inlines[at]!, context));
    at = end;
  }
  return assemble(segments, (applied & EMPHASIS) !== 0);
}

const marksOf = (inline: Inline) => (inline.type === 'text' ? markBits(inline) : 0);

function endOf({ bit }: Style, inlines: readonly Inline[], at: number): number {
  while (at < inlines.length && marksOf(inlines[at]!) & bit) at++;
  return at;
}

function longestStyle(inlines: readonly Inline[], at: number, applied: number): Style | undefined {
  const marks = marksOf(inlines[at]!) & ~applied;
  let best: Style | undefined;
  for (const style of STYLES) {
    if (marks & style.bit && (!best || endOf(style, inlines, at) > endOf(best, inlines, at))) best = style;
  }
  return best;
}

function add(segments: Segment[], body: string, style?: Style): void {
  if (body) segments.push({ body, style });
}

/** Delimiters must touch their text, so white space at the edges goes outside them. */
function addStyled(segments: Segment[], rendered: string, style: Style): void {
  const body = rendered.trim();
  const start = rendered.length - rendered.trimStart().length;
  add(segments, rendered.slice(0, start));
  add(segments, body, style);
  add(segments, rendered.slice(start + body.length));
}

function assemble(segments: Segment[], nested: boolean): string {
  let out = '';
  let previous = '';
  segments.forEach(({ body, style }, i) => {
    const before = previous.at(-1) ?? ' ';
    // Harmless apart, these pairs would make an image or a link where two inlines meet.
    if (!style && before === '!' && body[0] === '[' && !previous.endsWith('<\\!')) {
      previous = `${previous.slice(0, -1)}\\!`;
    }
    out += previous;
    const next = segments.at(i + 1);
    if (style) previous = wrap(body, style, before, next?.style ? '<' : (next?.body[0] ?? ' '), nested);
    else previous = before === ']' && body[0] === '(' ? `\\${body}` : body;
  });
  return out + previous;
}

function wrap(body: string, { delimiter, tag }: Style, before: string, after: string, nested: boolean): string {
  if (delimiter) {
    const opens = nested ? /\s/.test(before) : BOUNDARY.test(before) || !PUNCTUATION.test(body[0]!);
    const closes = BOUNDARY.test(after) || (!nested && !PUNCTUATION.test(body.at(-1)!));
    if (opens && closes && before !== delimiter[0]) return delimiter + body + delimiter;
  }
  return `<${tag}>${body}</${tag}>`;
}

function renderInline(inline: Inline, context: TextContext): string {
  switch (inline.type) {
    case 'text':
      if (!inline.code) return escapeText(inline.text, context);
      // Backticks would not keep a line that starts with such a link from being read as a definition.
      return context.bracketed && inline.text.includes(']:')
        ? `<code>${escapeText(inline.text, context)}</code>`
        : codeSpan(inline.text);
    case 'link':
      return renderLink(inline, context);
    case 'image':
      return renderImage(inline);
    case 'math':
      return `$${safeTex(inline.tex)}$`;
    case 'break':
      return context.bracketed ? ' ' : '\n';
    case 'footnote_ref':
      return footnoteMark(inline.label);
  }
}

export const footnoteMark = (label: string) => `[^${label.replace(/[^\w-]/g, '_')}]`;

export function codeSpan(code: string): string {
  const body = code.trim();
  if (!body) return code;
  const start = code.indexOf(body);
  const ticks = backticksAround(body, 1);
  const pad = body.startsWith('`') || body.endsWith('`') ? ' ' : '';
  return code.slice(0, start) + ticks + pad + body + pad + ticks + code.slice(start + body.length);
}

function renderLink({ url, inlines }: Link, context: TextContext): string {
  const target = context.bracketed ? undefined : destination(url);
  if (target === url && AUTOLINK.test(url) && inlineText(inlines) === url) return `<${url}>`;
  const label = renderSpan(inlines, 0, { bracketed: true });
  return target ? `[${label}](${target})` : label;
}

export function renderImage({ alt, url }: InlineImage): string {
  const label = escapeText(alt.replace(/\s+/g, ' ').trim(), { bracketed: true });
  const target = destination(url);
  return target || label ? `![${label}](${target ?? ''})` : '';
}
