/** Whether a font is bold, italic or monospaced, from its name, its descriptor and its widths. */
import type { Font } from '../layout/page.js';
import type { Dict, FontProperties } from './core-types.js';
import { asNumber, bytesOf, orElse } from './objects.js';

const ITALIC_FLAG = 1 << 6;
const FORCE_BOLD_FLAG = 1 << 18;
const BOLD_WEIGHT = 600;
const ITALIC_DEGREES = 5;

const BOLD_NAME = /bold|black|heavy|demi(?!light)|Rom.*-Medi|黑体|SimHei/i;
const BOLD_SUFFIX = /(?:[-,.]|LT|MT|Std|Pro)(?:Bd|Blk?|Hv|Sb|Smbd|SemiBd|XBd|B)(?:It?|Cn|Ob?l?)*$|-W[6-9]\b/;
const BOLD_TEX =
  /^(?:CM|EC|SF|CS|TC)(?:SS)?(?:BX|B\d|SX|RB|BI|MIB|BSY|SO)|^Lin(?:Libertine|Biolinum)[TO]?[BZ]|^r?[tp]xb/i;
const ITALIC_NAME = /ital|oblique|slant|kursiv|cursiv/i;
const ITALIC_SUFFIX = /(?:It|Obli?)(?:MT)?$|[-,.]B?I$|^Lin(?:Libertine|Biolinum)[TO]?[BZ]?I/;
const ITALIC_TEX = /^(?:CM|EC|SF|CS)(?:BX|SS)?(?:TI|SL|MI|BI|I\d|ITT)/i;
const MONOSPACE_NAME =
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|lettergothic|(?:source|fira|cascadia)code|NimbusMon|Cursor/i;
const MONOSPACE_TEX = /^(?:CM|EC|SF|CS)(?:SL|I)?TT|^(?:t1|r)?[tp]?xb?tt/i;
/** Fonts of symbols, whose slant or single width says nothing about emphasis or code. */
const SYMBOL_NAME = /symbol|dings|dingbats|^CM(?:B?SY|EX)|^MS[AB]M|GlyphLess/i;
/** Printer drivers number their fonts instead of naming them. */
const ANONYMOUS_NAME = /^(?:CIDFont\+)?(?:F|T|TT|Font)[\dA-F_]+(?:[to]00)?$/;

const NARROW_LETTERS = /[fijlrtI.,:;()]/;
const WIDE_LETTERS = /[abdeghmnopquwA-HK-Z]/;
const IDEOGRAPHS = /[\u2e80-\ud7af]/;
/** Enough codes to meet the Latin letters of any font. */
const CODES_SAMPLED = 256;

/** Whether narrow and wide letters share one width. The FixedPitch flag is no guide: writers set it on any subset of one width. */
function hasOneWidth(widths: FontProperties['widths'], textOf: (code: number) => string): boolean {
  let shared: number | undefined;
  let [narrow, wide] = [false, false];
  for (let code = 0; code < CODES_SAMPLED; code++) {
    const width = widths[code];
    const text = width ? textOf(code) : '';
    if (IDEOGRAPHS.test(text)) return false;
    const [isNarrow, isWide] = [NARROW_LETTERS.test(text), WIDE_LETTERS.test(text)];
    if (text.length !== 1 || !(isNarrow || isWide)) continue;
    if (Math.abs((shared ??= width!) / width! - 1) > 0.01) return false;
    narrow ||= isNarrow;
    wide ||= isWide;
  }
  return narrow && wide;
}

const MAC_BOLD = 1;
const MAC_ITALIC = 2;

/** The style bits in the `head` table of a TrueType font. */
function macStyleOf(program: Uint8Array): number {
  const file = Buffer.from(program.buffer, program.byteOffset, program.length);
  for (let table = 0; table < file.readUInt16BE(4); table++) {
    const entry = 12 + 16 * table;
    if (file.toString('latin1', entry, entry + 4) === 'head') {
      return file.readUInt16BE(file.readUInt32BE(entry + 8) + 44);
    }
  }
  return 0;
}

export function styleOf(properties: FontProperties, descriptor: Dict, textOf: (code: number) => string): Font {
  const { flags, file, composite } = properties;
  const name = properties.name.replace(/^[A-Z]{6}\+/, '');
  if (SYMBOL_NAME.test(name)) return { name, bold: false, italic: false, monospace: false };
  const named = (...patterns: RegExp[]) => patterns.some((pattern) => pattern.test(name));
  const macStyle = file && named(ANONYMOUS_NAME) ? orElse(0, () => macStyleOf(bytesOf(file))) : 0;
  return {
    name,
    bold:
      named(BOLD_NAME, BOLD_SUFFIX, BOLD_TEX) ||
      (asNumber(descriptor.get('FontWeight')) ?? 0) >= BOLD_WEIGHT ||
      Boolean(flags & FORCE_BOLD_FLAG || macStyle & MAC_BOLD),
    italic:
      named(ITALIC_NAME, ITALIC_SUFFIX, ITALIC_TEX) ||
      Math.abs(asNumber(descriptor.get('ItalicAngle')) ?? 0) >= ITALIC_DEGREES ||
      Boolean(flags & ITALIC_FLAG || macStyle & MAC_ITALIC),
    // Chinese and Japanese text fonts have Latin letters of one width too, so a composite font must have more to show.
    monospace: named(MONOSPACE_NAME, MONOSPACE_TEX) || (!composite && hasOneWidth(properties.widths, textOf)),
  };
}
