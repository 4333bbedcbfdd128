/** The text that a font's character codes stand for. */
import { privateSymbolText } from '../shared/symbols.js';
import type { FontProperties } from './core-types.js';
import { core } from './pdfjs.js';

/** Stands for a glyph whose meaning the file does not give. */
export const UNKNOWN = '\ufffd';

/** Names from TeX's mathematical fonts that Adobe's list lacks. */
const TEX_NAMES = new Map(
  Object.entries({
    ceilingleft: '⌈',
    ceilingright: '⌉',
    floorleft: '⌊',
    floorright: '⌋',
    flat: '♭',
    natural: '♮',
    sharp: '♯',
    negationslash: '\u0338',
    vector: '\u20d7',
  }),
);
/** What those fonts add to the name of a sign for its other shapes and sizes. */
const VARIANT_SUFFIX = /(?<=[a-z]{2})(?:1|low|stress|[bB]igg?|text|display)$/;
/** Some writers name a glyph by its place in the usual TrueType order, which follows ASCII at this distance. */
const [PLACE_NAME, PLACE_OFFSET] = [/^g([3-9]|[1-8]\d|9[0-7])$/, 29];

function textOfPart(part: string, known: Record<string, number | undefined>): string | undefined {
  const hex = /^(?:uni([\dA-F]{4})|u([\dA-F]{4,5}))$/.exec(part);
  const point = known[part] ?? (hex ? parseInt(hex[1] ?? hex[2]!, 16) : known[part.replace(VARIANT_SUFFIX, '')]);
  if (point) return String.fromCodePoint(point);
  const place = PLACE_NAME.exec(part)?.[1];
  return place ? String.fromCharCode(Number(place) + PLACE_OFFSET) : TEX_NAMES.get(part);
}

/** The text of a glyph name such as `eacute`, `f_f_i`, `a.sc` or `uni20AC`. */
function textOfName(name: string, known: Record<string, number | undefined>): string | undefined {
  const parts = name
    .replace(/(?<=.)\..*/, '')
    .split('_')
    .map((part) => textOfPart(part, known));
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** Where TeX's two text encodings keep what ASCII lacks. Its bitmap fonts name no glyphs. */
const TEX_CODES: Record<number, string> = {
  11: 'ff',
  12: 'fi',
  13: 'fl',
  14: 'ffi',
  15: 'ffl',
  16: '“',
  17: '”',
  21: '–',
  22: '—',
  27: 'ff',
  28: 'fi',
  29: 'fl',
  30: 'ffi',
  31: 'ffl',
  136: '•',
};

const isUsable = (text: string | undefined): text is string =>
  !!text && !/[\0-\b\v\f\x0e-\x1f\ufffd-\uffff]/.test(text);

function textOfSimpleCode(font: FontProperties, code: number): string | undefined {
  const builtIn = font.baseEncodingName ? undefined : font.builtInEncoding?.[code];
  const name = font.differences[code] ?? builtIn ?? font.defaultEncoding[code];
  const known = /dingbats/i.test(font.name) ? core.getDingbatsGlyphsUnicode() : core.getGlyphsUnicode();
  const named = name && textOfName(name, known);
  if (named) return named;
  // pdf.js reads names that spell out a code, such as `G41`.
  const spelled = font.differences[code] ? font.toUnicode.get(code) : undefined;
  if (isUsable(spelled)) return spelled;
  if (font.type === 'Type3' && TEX_CODES[code]) return TEX_CODES[code];
  // An unknown word for a name says that the glyph is not the letter at that code.
  if (name && /^[a-z]{4,}$/i.test(name)) return undefined;
  return (code >= 0x20 && code < 0x7f) || code >= 0xa0 ? String.fromCharCode(code) : undefined;
}

const PRESENTATION_FORMS = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g;
/** Word maps a mathematical letter to its character twice over. */
const DOUBLED_SIGN = /^([\u{1d400}-\u{1d7ff}])\1$/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** Adobe keeps small capitals and old-style figures at this distance from the plain ones. */
const ADOBE_VARIANT_OFFSET = 0xf700;

/** A glyph's text as words hold it: ligatures spelled out, in visual order, and without invisible characters. */
export function tidy(text: string): string {
  if (text.length === 1 && text > ' ' && text <= '~') return text;
  const plain = text
    .replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC').trim())
    .replace(/[\uf721-\uf77a]/g, (variant) => String.fromCharCode(variant.charCodeAt(0) - ADOBE_VARIANT_OFFSET))
    .replace(DOUBLED_SIGN, '$1')
    .replaceAll('\u00ad', '-')
    .replace(/[\0-\b\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .toWellFormed();
  return RIGHT_TO_LEFT.test(plain) ? Array.from(plain).reverse().join('') : plain;
}

/** The name under which Office knows a symbol font, whose signs it writes as private-use characters. */
function symbolFamilyOf(name: string): string | undefined {
  const [, family, number] = /(?:^|\+)(Symbol|Webdings|Wingdings)[ -]?([23])?/i.exec(name) ?? [];
  return number ? `${family} ${number}` : family;
}

export function textOfCode(font: FontProperties, code: number): string {
  const isMapped =
    font.hasIncludedToUnicodeMap || (font.composite && !(font.toUnicode instanceof core.IdentityToUnicodeMap));
  const mapped = isMapped ? font.toUnicode.get(code) : undefined;
  const text = isUsable(mapped) ? mapped : font.composite ? undefined : textOfSimpleCode(font, code);
  return text === undefined ? UNKNOWN : tidy(privateSymbolText(text, symbolFamilyOf(font.name)));
}
