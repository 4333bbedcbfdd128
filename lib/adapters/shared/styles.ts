/** What the names of styles and fonts say about the text that is set in them. */

export type StyleKind = 'title' | 'subtitle' | 'heading' | 'quote' | 'code' | 'caption' | 'contents' | 'rule';

export interface StyleMeaning {
  kind: StyleKind;
  /** From 1, for a heading or an entry in a table of contents. */
  level: number;
  /** The name that says so. */
  style: string;
}

/** Matched against a name in lower case without spaces. Word stores its built-in names in English, in any locale. */
const KINDS: [StyleKind, RegExp][] = [
  ['heading', /^(?:heading|überschrift|titre|título|titolo|kop|заголовок|标题|標題|見出し|제목)([1-9]|10)$/],
  ['heading', /^(?:toc|contents|bibliography|index)heading$/],
  ['title', /^(?:document|doc)?title$/],
  ['subtitle', /^subtitle$/],
  ['quote', /^(?:(?:intense|block|pull)?quot(?:e|ation)s?|blocktext)$/],
  [
    'code',
    /^(?:(?:source|html)?code(?:block|listing|sample|text)?|(?:html)?preformatted(?:text)?|verbatim|macro(?:text)?)$/,
  ],
  ['caption', /^(?:table|image|figure)?caption$/],
  ['contents', /^(?:toc|contents)([1-9]|10)$/],
  ['rule', /^horizontal(?:line|rule)$/],
];

const CODE_SPAN =
  /^(?:(?:inline|source|html)?code(?:char|inline)?|verbatim(?:char)?|sourcetext|teletype|html(?:keyboard|sample|typewriter))$/;
const MONOSPACE =
  /^(?:courier|consolas|menlo|monaco|inconsolata|lucida console|monospace)|\b(?:mono|code|typewriter)\b/i;

/** Word appends a style's aliases after commas. */
const keyOf = (name: string) =>
  name
    .split(',', 1)[0]!
    .replace(/[\s_-]/g, '')
    .toLowerCase();

/** The meaning of a paragraph style. `names` are its own display name and then those of its ancestors. */
export function styleMeaning(names: readonly string[]): StyleMeaning | undefined {
  for (const style of names) {
    const key = keyOf(style);
    for (const [kind, pattern] of KINDS) {
      const match = pattern.exec(key);
      if (match) return { kind, level: Number(match[1] ?? 1), style };
    }
  }
  return undefined;
}

/** Whether a character style, or one of its ancestors, marks code. */
export const isCodeStyle = (names: readonly string[]) => names.some((name) => CODE_SPAN.test(keyOf(name)));

export const isMonospace = (font: string | null | undefined) => !!font && MONOSPACE.test(font);
