/** The text that a font's character codes stand for. */
import type { FontProperties } from './core-types.js';
import { core } from './pdfjs.js';

/** Stands for a glyph whose meaning the file does not give. */
export const UNKNOWN = '\ufffd';

/** The code points of a glyph name such as `eacute`, `f_f_i`, `a.sc` or `uni20AC`. */
function textOfName(name: string, known: Record<string, number | undefined>): string | undefined {
  let text = '';
  for (const part of name.replace(/(?<=.)\..*/, '').split('_')) {
    const hex = /^(?:uni([\dA-F]{4})|u([\dA-F]{4,5}))$/.exec(part);
    const point = known[part] ?? (hex ? parseInt(hex[1] ?? hex[2]!, 16) : 0);
    if (!point) return undefined;
    text += String.fromCodePoint(point);
  }
  return text;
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
  return (code >= 0x20 && code < 0x7f) || code >= 0xa0 ? String.fromCharCode(code) : undefined;
}

const PRESENTATION_FORMS = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** Adobe keeps small capitals and old-style figures at this distance from the plain ones. */
const ADOBE_VARIANT_OFFSET = 0xf700;

/** A glyph's text as words hold it: ligatures spelled out, in visual order, and without invisible characters. */
export function tidy(text: string): string {
  if (text.length === 1 && text > ' ' && text <= '~') return text;
  const plain = text
    .replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC').trim())
    .replace(/[\uf721-\uf77a]/g, (variant) => String.fromCharCode(variant.charCodeAt(0) - ADOBE_VARIANT_OFFSET))
    .replaceAll('\u00ad', '-')
    .replace(/[\0-\b\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .toWellFormed();
  return RIGHT_TO_LEFT.test(plain) ? Array.from(plain).reverse().join('') : plain;
}

export function textOfCode(font: FontProperties, code: number): string {
  const isMapped =
    font.hasIncludedToUnicodeMap || (font.composite && !(font.toUnicode instanceof core.IdentityToUnicodeMap));
  const mapped = isMapped ? font.toUnicode.get(code) : undefined;
  const text = isUsable(mapped) ? mapped : font.composite ? undefined : textOfSimpleCode(font, code);
  return text === undefined ? UNKNOWN : tidy(text);
}
