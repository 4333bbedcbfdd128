/** Fonts as text extraction needs them: each code's text and width. Glyph outlines are never read. */
import type { Font } from '../layout/page.js';
import type { CMap, Dict, Evaluator, FontProperties } from './core-types.js';
import { styleOf } from './font-style.js';
import { textOfCode } from './glyph-text.js';
import { asDict, asName, asNumber, asStream, bytesOf, numbersAt, orElse } from './objects.js';
import { core } from './pdfjs.js';

export interface Glyph {
  readonly text: string;
  /** How far it advances, as a share of the font size that the page sets. */
  readonly width: number;
  /** The combining form of a spacing accent, else empty. */
  readonly accent: string;
}

const COMBINING_ACCENTS: Record<string, string> = {
  '`': '\u0300',
  ˋ: '\u0300',
  '´': '\u0301',
  ˊ: '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¯': '\u0304',
  ˉ: '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
  '¸': '\u0327',
  '˛': '\u0328',
};

const GLYPH_UNIT = 0.001;
const SYMBOLIC_FLAG = 4;
const NONSYMBOLIC_FLAG = 32;
/** The width of a usual letter, in ems, and the range in which a Type 3 font's own em is believed. */
const USUAL_WIDTH = 0.52;
const [LEAST_USUAL_WIDTH, MOST_USUAL_WIDTH] = [0.25, 1.3];

export class PdfFont {
  readonly style: Font;
  readonly vertical: boolean;
  /** Splits strings into codes. Without one, each byte is a code. */
  readonly cMap: CMap | undefined;
  /** The real size of the type over the size that the page sets. Only Type 3 fonts differ from 1. */
  readonly em: number;
  readonly #glyphs = new Array<Glyph | undefined>(256).fill(undefined);
  readonly #wideGlyphs = new Map<number, Glyph>();

  constructor(
    private readonly properties: FontProperties,
    descriptor: Dict,
    private readonly unit: number,
  ) {
    this.cMap = properties.cMap;
    this.vertical = properties.vertical ?? false;
    this.em = properties.type === 'Type3' ? this.#guessEm() : 1;
    this.style = styleOf(properties, descriptor, (code) => textOfCode(properties, code));
  }

  glyph(code: number): Glyph {
    if (code < 256) return (this.#glyphs[code] ??= this.#describe(code));
    let glyph = this.#wideGlyphs.get(code);
    if (!glyph) this.#wideGlyphs.set(code, (glyph = this.#describe(code)));
    return glyph;
  }

  #describe(code: number): Glyph {
    const { widths, defaultWidth, vmetrics, defaultVMetrics } = this.properties;
    const mapped = this.cMap?.lookup(code) ?? code;
    const id = typeof mapped === 'number' ? mapped : Buffer.from(mapped, 'latin1').reduce((sum, b) => sum * 256 + b, 0);
    const width = defaultVMetrics ? -(vmetrics?.[id] ?? defaultVMetrics)[0] : (widths[id] ?? defaultWidth);
    const text = textOfCode(this.properties, code);
    const accent = text.length === 1 && !this.style.monospace ? (COMBINING_ACCENTS[text] ?? '') : '';
    return { text, width: width * this.unit, accent };
  }

  #guessEm(): number {
    const widths = this.properties.widths.filter((width): width is number => !!width).sort((a, b) => a - b);
    const usual = Math.abs((widths[widths.length >> 1] ?? 0) * this.unit);
    return !usual || (usual >= LEAST_USUAL_WIDTH && usual <= MOST_USUAL_WIDTH) ? 1 : usual / USUAL_WIDTH;
  }
}

/** A Type 1 program may hold the only names that its codes have. */
function readBuiltInEncoding(properties: FontProperties, descriptor: Dict): void {
  const { file, composite, hasIncludedToUnicodeMap, baseEncodingName } = properties;
  if (!file || composite || hasIncludedToUnicodeMap || baseEncodingName || descriptor.has('FontFile2')) return;
  const program = bytesOf(file);
  if (descriptor.has('FontFile3')) {
    const scratch = { ...properties };
    new core.CFFFont(new core.Stream(program), scratch);
    properties.builtInEncoding = scratch.builtInEncoding;
    return;
  }
  const header = program.subarray(0, Buffer.from(program.buffer, program.byteOffset, program.length).indexOf('eexec'));
  new core.Type1Parser(new core.Stream(header), false, false).extractFontHeader(properties);
}

async function load(font: Dict, evaluator: Evaluator): Promise<PdfFont> {
  const { dict, baseDict, descriptor: described, ...parts } = evaluator.preEvaluateFont(font);
  const descriptor = asDict(described) ?? core.Dict.empty;
  const name = asName(dict.get('BaseFont')) ?? asName(descriptor.get('FontName')) ?? parts.type;
  const cMap = parts.composite
    ? await core.CMapFactory.create({
        encoding: baseDict.get('Encoding'),
        fetchBuiltInCMap: evaluator._fetchBuiltInCMapBound,
      })
    : undefined;
  const properties = await evaluator.extractDataStructures(dict, {
    ...parts,
    name,
    flags: asNumber(descriptor.get('Flags')) ?? (/symbol|dingbats/i.test(name) ? SYMBOLIC_FLAG : NONSYMBOLIC_FLAG),
    file: orElse(undefined, () => asStream(descriptor.get('FontFile', 'FontFile2', 'FontFile3'))),
    cMap,
    vertical: cMap?.vertical,
  });
  evaluator.extractWidths(dict, descriptor, properties);
  orElse(undefined, () => readBuiltInEncoding(properties, descriptor));
  const unit = (parts.type === 'Type3' && numbersAt(dict, 'FontMatrix', 6)?.[0]) || GLYPH_UNIT;
  return new PdfFont(properties, descriptor, unit);
}

/** The fonts of one document, each read once. */
export class Fonts {
  readonly #fonts = new Map<Dict, PdfFont | Promise<PdfFont>>();

  constructor(private readonly evaluator: Evaluator) {}

  /** A font that is missing or damaged is read as Helvetica, as viewers do. */
  get(value: unknown): PdfFont | Promise<PdfFont> {
    const dict = asDict(value) ?? core.PartialEvaluator.fallbackFontDict;
    let font = this.#fonts.get(dict);
    if (!font) this.#fonts.set(dict, (font = this.#load(dict)));
    return font;
  }

  async #load(dict: Dict): Promise<PdfFont> {
    const font = await load(dict, this.evaluator).catch(() => this.get(undefined));
    this.#fonts.set(dict, font);
    return font;
  }
}
