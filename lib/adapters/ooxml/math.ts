/** Office Math (OMML) as LaTeX. */
import {
  joinTex,
  texAccent,
  texEnvironment,
  texFenced,
  texFunction,
  texScript,
  texSymbols,
  texText,
} from '../shared/tex.js';
import { attribute, child, elements, textOf, type XmlElement } from '../shared/xml.js';
import { isOff } from './markup.js';

/** Where an element stands: `&` aligns the rows of an array, and a function's name is upright. */
type Setting = 'plain' | 'array' | 'name';

const ALPHABETS = new Map([
  ['double-struck', '\\mathbb'],
  ['script', '\\mathcal'],
  ['fraktur', '\\mathfrak'],
  ['sans-serif', '\\mathsf'],
  ['monospace', '\\mathtt'],
  ['b', '\\mathbf'],
  ['bi', '\\boldsymbol'],
]);
const SPACES = new Map(
  Object.entries({ '\u2001': '\\quad', '\u2003': '\\quad', '\u2009': '\\,', '\u2005': '\\:', '\u2004': '\\;' }),
);
const DELIMITER = /^[()[\]{}|‖⟨⟩\u2329\u232a\u3008\u3009⌊⌋⌈⌉/]?$/;
/** Content that is taller than a line, around which delimiters must grow. */
const TALL = /\\(?:frac|begin|sum|prod|i+nt|atop|binom|left)(?![a-z])/;

/** The LaTeX of an `oMath`, or of an `oMathPara` with an equation on each line. */
export function ommlToTex(math: XmlElement): string {
  const lines = math.local === 'oMathPara' ? elements(math, 'oMath') : [];
  if (lines.length < 2) return tex(math).trim();
  const rows = lines.map((line) => tex(line));
  return texEnvironment('gathered', rows);
}

function tex(parent: XmlElement | undefined, setting: Setting = 'plain'): string {
  return joinTex(
    elements(parent).map((element) => {
      const write = WRITERS.get(element.local);
      if (write) return write(element, setting);
      return /Pr$|^del$|^moveFrom$/.test(element.local) ? '' : tex(element, setting);
    }),
  );
}

/** PowerPoint stores the italic letters that it shows. */
const plainLetters = (text: string) => text.replace(/[\u{1d400}-\u{1d7ff}ℎ]/gu, (letter) => letter.normalize('NFKC'));

const propertyOf = (element: XmlElement, name: string) => child(element, `${element.local}Pr`, name);
const option = (element: XmlElement, name: string) => attribute(propertyOf(element, name), 'm:val');
const hasFlag = (element: XmlElement, name: string) => !!propertyOf(element, name) && !isOff(option(element, name));
const part = (element: XmlElement, name = 'e', setting?: Setting) =>
  tex(child(element, name), setting)
    .trim()
    .replace(/(?<!\\)\\$/, '');
const group = (element: XmlElement, name = 'e') => `{${part(element, name)}}`;

const script = (element: XmlElement, name: string, sign: '_' | '^') => texScript(sign, part(element, name));
const scripts = (element: XmlElement) => script(element, 'sub', '_') + script(element, 'sup', '^');

/** What a script is attached to, in braces unless it is a single token or ends in a delimiter. */
function base(element: XmlElement, setting: Setting): string {
  const content = part(element, 'e', setting);
  return /^(?:[^\s^_]|\d+|\\[a-z]+)$|[)\]|]$/iu.test(content) ? content : `{${content}}`;
}

function run(element: XmlElement, setting: Setting): string {
  const text = plainLetters(elements(element, 't').map(textOf).join(''));
  if (!text) return tex(child(element, 'ins'), setting);
  const style = option(element, 'sty');
  const isName = /^[a-z]{2,}$/i.test(text) && (style === 'p' || setting === 'name');
  if (isName) return texFunction(text) ?? `${setting === 'name' ? '\\operatorname' : '\\mathrm'}{${text}}`;
  const isWords = style === 'p' && /^[\p{L} ]+$/u.test(text) && text.includes(' ');
  if (hasFlag(element, 'nor') || isWords) return texText(text);

  const content = setting === 'array' ? text.split('&').map(terms).join('&') : terms(text);
  const alphabet = ALPHABETS.get(option(element, 'scr') ?? '') ?? ALPHABETS.get(style ?? '');
  const alignment = setting === 'array' && hasFlag(element, 'aln') ? '&' : '';
  return alignment + (alphabet && /[\p{L}\d]/u.test(text) && !text.includes('&') ? `${alphabet}{${content}}` : content);
}

const symbols = (text: string) => joinTex(Array.from(text, (sign) => SPACES.get(sign) ?? texSymbols(sign)));

/** Authors type the names of functions as ordinary letters, and LaTeX would drop the spaces between words. */
function terms(text: string): string {
  const pieces = text.split(/([a-z]{2,})/i);
  const isWordGap = (piece: string, i: number) => piece === ' ' && i > 0 && i < pieces.length - 1;
  return joinTex(pieces.map((piece, i) => (isWordGap(piece, i) ? '\\ ' : (texFunction(piece) ?? symbols(piece)))));
}

function fraction(element: XmlElement): string {
  const [above, below] = [group(element, 'num'), group(element, 'den')];
  const type = option(element, 'type');
  if (type === 'noBar') return `{${above}\\atop${below}}`;
  return type === 'lin' || type === 'skw' ? `${above}/${below}` : `\\frac${above}${below}`;
}

function delimited(element: XmlElement): string {
  const [open, close] = [option(element, 'begChr') ?? '(', option(element, 'endChr') ?? ')'];
  const items = elements(element, 'e');
  const [only, other] = items.flatMap((item) => elements(item)).filter(({ local }) => !local.endsWith('Pr'));
  if (only && !other) {
    if (open === '{' && !close && only.local === 'eqArr') return texEnvironment('cases', arrayRows(only));
    if (open === '(' && close === ')' && only.local === 'f' && option(only, 'type') === 'noBar') {
      return `\\binom${group(only, 'num')}${group(only, 'den')}`;
    }
  }
  const separator = texSymbols(option(element, 'sepChr') ?? '|');
  const content = joinTex(items.flatMap((item, i) => [i > 0 ? separator : '', tex(item)]));
  const grows = TALL.test(content) && DELIMITER.test(open) && DELIMITER.test(close);
  return texFenced(open, content, close, grows);
}

/** Word sets what follows a `#` at the right margin, as the equation's number. */
const arrayRows = (element: XmlElement) =>
  elements(element, 'e').map((row) => tex(row, 'array').replace(/\\#(?=\()/, '\\qquad'));

function array(element: XmlElement): string {
  const rows = arrayRows(element);
  return rows.length === 1 && !rows[0]!.includes('&') ? rows[0]! : texEnvironment('aligned', rows);
}

function limit(element: XmlElement, setting: Setting, sign: '_' | '^'): string {
  const content = part(element, 'e', setting);
  const takesLimit = /^\\(?:under|over)brace/.test(content) || texFunction(content.replace(/^\\/, ''));
  if (takesLimit) return (content.startsWith('\\') ? content : `\\${content}`) + script(element, 'lim', sign);
  return `${sign === '_' ? '\\underset' : '\\overset'}${group(element, 'lim')}{${content}}`;
}

function groupSign(element: XmlElement): string {
  const sign = option(element, 'chr') ?? '⏟';
  const brace = texAccent(sign, 'under') ?? texAccent(sign, 'over');
  if (brace?.endsWith('brace')) return brace + group(element);
  return `${option(element, 'pos') === 'top' ? '\\overset' : '\\underset'}{${texSymbols(sign)}}${group(element)}`;
}

function accent(element: XmlElement): string {
  const sign = option(element, 'chr') ?? '\u0302';
  return (texAccent(sign, 'over') ?? `\\overset{${texSymbols(sign)}}`) + group(element);
}

function radical(element: XmlElement): string {
  const degree = hasFlag(element, 'degHide') ? '' : part(element, 'deg');
  return `\\sqrt${degree && `[${degree}]`}${group(element)}`;
}

const matrixRow = (row: XmlElement) =>
  elements(row, 'e')
    .map((cell) => tex(cell))
    .join(' & ');
const scripted = (element: XmlElement, setting: Setting) => base(element, setting) + scripts(element);

const WRITERS = new Map<string, (element: XmlElement, setting: Setting) => string>([
  ['r', run],
  ['t', (element) => texSymbols(plainLetters(textOf(element)))],
  ['f', fraction],
  ['d', delimited],
  ['rad', radical],
  ['acc', accent],
  ['groupChr', groupSign],
  ['sSub', scripted],
  ['sSup', scripted],
  ['sSubSup', scripted],
  ['sPre', (element) => `{}${scripts(element)}${group(element)}`],
  ['limLow', (element, setting) => limit(element, setting, '_')],
  ['limUpp', (element, setting) => limit(element, setting, '^')],
  ['nary', (element) => joinTex([texSymbols(option(element, 'chr') ?? '∫'), scripts(element), part(element)])],
  ['func', (element) => joinTex([part(element, 'fName', 'name'), part(element)])],
  ['bar', (element) => (option(element, 'pos') === 'top' ? '\\overline' : '\\underline') + group(element)],
  ['borderBox', (element) => `\\boxed${group(element)}`],
  ['phant', (element) => (isOff(option(element, 'show')) ? `\\phantom${group(element)}` : part(element))],
  ['eqArr', array],
  ['m', (element) => texEnvironment('matrix', elements(element, 'mr').map(matrixRow))],
]);
