import type { Inline, InlineImage, Link, Marks } from '../tree.js';
import { inlineText } from '../walk.js';
import { backticksAround, destination, escapeText, safeTex, type TextContext } from './escape.js';

type Style = Exclude<keyof Marks, 'code'>;

/** The tag stands in where GFM has no delimiter, or would not honour it beside its neighbours. */
const STYLES: Record<Style, { delimiter?: string; tag: string }> = {
  bold: { delimiter: '**', tag: 'b' },
  italic: { delimiter: '*', tag: 'i' },
  strike: { delimiter: '~~', tag: 's' },
  sup: { tag: 'sup' },
  sub: { tag: 'sub' },
};
const ALL_STYLES = Object.keys(STYLES) as Style[];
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
  const [only] = inlines;
  if (inlines.length === 1 && only?.type === 'text' && !only.code && !ALL_STYLES.some((style) => only[style])) {
    return escapeText(only.text, { alone });
  }
  return renderSpan(inlines, ALL_STYLES, {});
}

/** `styles` are those that no enclosing span has applied yet. */
function renderSpan(inlines: readonly Inline[], styles: Style[], context: TextContext): string {
  const segments: Segment[] = [];
  for (let at = 0; at < inlines.length;) {
    const { style, end } = longestStyle(inlines, at, styles);
    if (style) {
      const rest = styles.filter((other) => other !== style);
      pushStyled(segments, renderSpan(inlines.slice(at, end), rest, context), style);
    } else {
      segments.push({ body: renderInline(inlines[at]!, context) });
    }
    at = end;
  }
  const nested = !styles.includes('bold') || !styles.includes('italic');
  return assemble(
    segments.filter(({ body }) => body),
    nested,
  );
}

const hasStyle = (inline: Inline | undefined, style: Style) => inline?.type === 'text' && inline[style];

function longestStyle(inlines: readonly Inline[], at: number, styles: Style[]): { style?: Style; end: number } {
  let best: { style?: Style; end: number } = { end: at + 1 };
  for (const style of styles) {
    let end = at;
    while (hasStyle(inlines[end], style)) end++;
    if (end > (best.style ? best.end : at)) best = { style, end };
  }
  return best;
}

/** Delimiters must touch their text, so white space at the edges goes outside them. */
function pushStyled(segments: Segment[], rendered: string, style: Style): void {
  const body = rendered.trim();
  const start = rendered.length - rendered.trimStart().length;
  segments.push({ body: rendered.slice(0, start) }, { body, style }, { body: rendered.slice(start + body.length) });
}

function assemble(segments: Segment[], nested: boolean): string {
  const out: string[] = [];
  segments.forEach(({ body, style }, i) => {
    const previous = out.at(-1) ?? '';
    const before = previous.at(-1) ?? ' ';
    if (style) {
      const next = segments[i + 1];
      out.push(wrap(body, style, before, next?.style ? '<' : (next?.body[0] ?? ' '), nested));
      return;
    }
    // Harmless apart, these pairs would make an image or a link where two inlines meet.
    if (before === '!' && body[0] === '[' && !previous.endsWith('<\\!')) out[i - 1] = `${previous.slice(0, -1)}\\!`;
    out.push(before === ']' && body[0] === '(' ? `\\${body}` : body);
  });
  return out.join('');
}

function wrap(body: string, style: Style, before: string, after: string, nested: boolean): string {
  const { delimiter, tag } = STYLES[style];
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
  const label = renderSpan(inlines, ALL_STYLES, { bracketed: true });
  return target ? `[${label}](${target})` : label;
}

export function renderImage({ alt, url }: InlineImage): string {
  const label = escapeText(alt.replace(/\s+/g, ' ').trim(), { bracketed: true });
  const target = destination(url);
  return target || label ? `![${label}](${target ?? ''})` : '';
}
