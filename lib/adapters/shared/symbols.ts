import type * as Dingbats from 'dingbat-to-unicode';
import { require } from './require.js';

let library: typeof Dingbats | undefined;
const dingbats = () => (library ??= require('dingbat-to-unicode') as typeof Dingbats);

/** Office stores a symbol font's byte either as it is or added to this private-use code point. */
const PRIVATE_BASE = 0xf000;

/** Everyday characters for the exact ones that few fonts have. */
const FAMILIAR = new Map(
  Object.entries({
    '🡨': '←',
    '🡪': '→',
    '🡩': '↑',
    '🡫': '↓',
    '🡸': '←',
    '🡺': '→',
    '🞎': '☐',
    '🞏': '☐',
    '🗹': '☑',
    '🗷': '☒',
  }),
);

export const isSymbolFont = (font: string | undefined): font is string =>
  font !== undefined && /^(?:symbol|webdings|wingdings(?: [23])?)$/i.test(font);

/** What text set in Symbol, Wingdings or Webdings shows. Text in any other font is returned as it is. */
export function symbolText(text: string, font: string | undefined): string {
  if (!isSymbolFont(font)) return text;
  return text.replace(/[!-\xff\uf020-\uf0ff]/g, (sign) => {
    const shown = dingbats().codePoint(font, sign.charCodeAt(0) % PRIVATE_BASE)?.string ?? sign;
    return FAMILIAR.get(shown) ?? shown;
  });
}

/** As `symbolText`, for a font that applies only to the private-use characters of `text`. */
export const privateSymbolText = (text: string, font: string | undefined): string =>
  isSymbolFont(font) ? text.replace(/[\uf020-\uf0ff]+/g, (signs) => symbolText(signs, font)) : text;

/** Whether a bullet is a ticked box (true), an empty box (false) or no box at all. */
export function checkState(bullet: string): boolean | undefined {
  if (bullet === '☐') return false;
  return bullet === '☑' || bullet === '☒' ? true : undefined;
}

export const checkbox = (checked: boolean) => (checked ? '☒' : '☐');
