import type { XmlElement } from '../shared/xml.js';
import { anyWord, find, hasClass, setOf, UNSHOWN } from './dom.js';

const LANGUAGE = /(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+|src-)([\w+#.-]+)/;
const NO_LANGUAGE = setOf('default none plain plaintext text txt nohighlight auto undefined numbersource');
const LINE_ELEMENTS = setOf('div p li tr');

/** The gutter that a highlighter puts beside code. */
export const LINE_NUMBERS = anyWord('linenos?|linenodiv|line-?number|gutter|rouge-gutter|blob-num|lnt?');

/** The language that an element names for the code in it. */
export function languageOf({ attributes }: XmlElement): string | undefined {
  const named = attributes['data-lang'] ?? attributes['data-language'] ?? attributes['data-code-language'];
  const language = named ?? LANGUAGE.exec(attributes.class ?? '')?.[1];
  return language && (named || !NO_LANGUAGE.has(language.toLowerCase())) ? language : undefined;
}

/** The text of a `pre`, line for line, and its language. */
export function readCode(pre: XmlElement): { content: string; lang?: string } {
  const pieces: string[] = [];
  const endLine = () => pieces.length > 0 && !pieces.at(-1)!.endsWith('\n') && pieces.push('\n');
  const collect = (parent: XmlElement) => {
    for (const node of parent.children) {
      if (typeof node === 'string') pieces.push(node);
      else if (node.local === 'br') pieces.push('\n');
      else if (node.local === 'img') pieces.push(node.attributes.alt ?? '');
      else if (UNSHOWN.has(node.local) || node.local === 'button' || hasClass(node, LINE_NUMBERS)) continue;
      else {
        if (LINE_ELEMENTS.has(node.local)) endLine();
        collect(node);
        if (LINE_ELEMENTS.has(node.local)) endLine();
      }
    }
  };
  collect(pre);
  const code = find(pre, ({ local }) => local === 'code');
  const content = pieces.join('').replaceAll('\u00a0', ' ').trimEnd();
  return { content: content.replace(/^[ \t]*\n/, ''), lang: (code && languageOf(code)) ?? languageOf(pre) };
}
