/**
 * Markdown to an element tree, by way of HTML. Raw HTML may open in one Markdown block and close in another, so only
 * a parse of the whole gives the structure that a reader sees.
 */
import MarkdownIt, { type RendererRule, type Token } from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { html } from 'parse5';
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { parseHtml } from '../html/parse.js';
import type { XmlElement } from '../shared/xml.js';
import { math } from './math.js';

const TASK = /^\[([ xX])\] /;
/** HTML's elements that the parser treats like any other, and so does not list. */
const PLAIN_TAGS =
  /^(?:abbr|audio|bd[io]|cite|data|del|dfn|ins|kbd|mark|picture|q|samp|time|video|m(?:row|frac|sqrt|root|su[bp]|subsup)|path|g)$/;
/** Elements that swallow all that follows them if prose only mentions them. */
const RAW_TEXT = /^(?:script|style|title|textarea|xmp|plaintext|iframe|noembed|noframes|template|select)$/;

const parser = new MarkdownIt({ html: true, maxNesting: LIMITS.nestingDepth }).use(footnotes).use(math);
const { escapeHtml } = parser.utils;
// The renderer of the output judges addresses, for every format alike.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;

/** Angle brackets around what is no element, as in `List<T>`, are text. */
function rawHtml(content: string): string {
  return content.replace(/<(\/?)([a-zA-Z][\w-]*)/g, (tag, _, written: string) => {
    const name = written.toLowerCase();
    return html.getTagID(name) !== html.TAG_ID.UNKNOWN || PLAIN_TAGS.test(name) ? tag : escapeHtml(tag);
  });
}

const formula = (tex: string, display: boolean) =>
  `<math display="${display ? 'block' : 'inline'}"><semantics><annotation encoding="tex">${escapeHtml(tex)}</annotation></semantics></math>`;

const noteId = (number: number) => `markdown-note-${number}`;

const rules: Record<string, (token: Token) => string> = {
  math: ({ content, block }) => formula(content, block),
  fence({ content, info }) {
    const [lang = ''] = info.trim().split(/\s/, 1);
    return lang === 'math'
      ? formula(content, true)
      : `<pre data-lang="${escapeHtml(lang)}">\n${escapeHtml(content)}</pre>`;
  },
  heading_open: ({ tag, markup }) =>
    `<${tag} data-evidence="a Markdown heading ${markup.startsWith('#') ? 'after' : 'underlined with'} ${markup}">`,
  html_block: ({ content }) => rawHtml(content),
  html_inline: ({ content }) =>
    RAW_TEXT.test(/\w+/.exec(content)?.[0].toLowerCase() ?? '') && !content.startsWith('<!')
      ? escapeHtml(content)
      : rawHtml(content),
  checkbox: ({ content }) => `<input type="checkbox"${content === ' ' ? '' : ' checked'}>`,
  footnote_ref: ({ meta }) => `<a role="doc-noteref" href="#${noteId(Number(meta?.id))}"></a>`,
};
for (const [type, rule] of Object.entries(rules)) {
  parser.renderer.rules[type] = ((tokens, at) => rule(tokens[at]!)) satisfies RendererRule;
}

parser.core.ruler.push('tasks', ({ tokens, Token }) => {
  tokens.forEach(({ children, content }, at) => {
    const first = children?.[0];
    const mark = tokens[at - 2]?.type === 'list_item_open' && TASK.exec(content);
    if (!mark || !first?.content.startsWith(mark[0])) return;
    first.content = first.content.slice(mark[0].length);
    children!.unshift(Object.assign(new Token('checkbox', '', 0), { content: mark[1] }));
  });
});

/** What the plugin learns of notes: each label's number, or -1, and by number the label or the note written in line. */
interface Notes {
  refs?: Record<string, number>;
  list?: { label?: string; tokens?: Token[] }[];
}

/**
 * Moves notes to the end, in the order of their references. One that nothing refers to stays where it is written.
 * The plugin's own rule would drop that one, and copies the whole document for each note.
 */
parser.core.ruler.at('footnote_tail', (state) => {
  const { refs = {}, list = [] } = (state.env.footnotes ?? {}) as Notes;
  const made = (type: string, fields: Partial<Token>) => Object.assign(new state.Token(type, '', 0), fields);
  const aside = (id: string, body: Token[]) => [
    made('html_block', { content: `<aside role="doc-footnote" id="${id}">` }),
    ...body,
    made('html_block', { content: '</aside>' }),
  ];
  const bodies = new Map<string | undefined, Token[]>();
  const open = [{ label: '', body: [] as Token[] }];
  for (const token of state.tokens) {
    if (token.type === 'footnote_reference_open') open.push({ label: String(token.meta?.label), body: [] });
    else if (token.type !== 'footnote_reference_close') open.at(-1)!.body.push(token);
    else {
      const { label, body } = open.pop()!;
      if (refs[`:${label}`] !== -1) bodies.set(label, body);
      else for (const kept of aside(`markdown-unused-${escapeHtml(label)}`, body)) open.at(-1)!.body.push(kept);
    }
  }
  const notes = list.flatMap(({ label, tokens }, number) =>
    aside(noteId(number), tokens ? [made('inline', { children: tokens })] : (bodies.get(label) ?? [])),
  );
  state.tokens = open[0]!.body.concat(notes);
});

/** At its nesting limit markdown-it drops the rest of the block. */
parser.core.ruler.after('block', 'nesting', ({ tokens }) => {
  if (tokens.every(({ level, nesting }) => level + nesting < LIMITS.nestingDepth)) return;
  throw limitError('nestingDepth', 'The nesting of quotes and lists', 'Read the file as text.');
});

export const parseMarkdown = (source: string): XmlElement => parseHtml(`<body>${parser.render(source)}`);
