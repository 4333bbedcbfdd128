import type { ColorSpace, Dict } from '../core-types.js';
import { asList, asName, lookUp, orElse } from '../objects.js';
import { core, type Pdf } from '../pdfjs.js';
import type { Scanner } from './scanner.js';

/** What a pattern or a gradient counts as: a grey that no plain fill is likely to have. */
export const PATTERN_FILL = 0x808081;
/** Spaces whose components are not plain grey, RGB or CMYK values. */
const INDIRECT_SPACES = new Set(['Separation', 'DeviceN', 'Indexed', 'Lab']);

const channel = (value: number) => Math.round(255 * Math.min(1, Math.max(0, value)));
const rgb = (red: number, green: number, blue: number) => (channel(red) << 16) | (channel(green) << 8) | channel(blue);

/** The colour that the current operands give, as 0xRRGGBB. Without a space, their count tells the model. */
export function colorOf(scanner: Scanner, space?: ColorSpace): number {
  const { numbers, numberCount } = scanner;
  if (numberCount === 0) return PATTERN_FILL;
  if (space) return orElse(0, () => parseInt(space.getRgbHex(numbers, 0).slice(1), 16));
  if (numberCount < 3) return rgb(numbers[0]!, numbers[0]!, numbers[0]!);
  if (numberCount === 3) return rgb(numbers[0]!, numbers[1]!, numbers[2]!);
  const white = 1 - numbers[3]!;
  return rgb((1 - numbers[0]!) * white, (1 - numbers[1]!) * white, (1 - numbers[2]!) * white);
}

/** What pdf.js needs to read a colour space. */
export const colorContext = ({ document, evaluator }: Pdf) => ({
  xref: document.xref,
  pdfFunctionFactory: evaluator._pdfFunctionFactory,
  globalColorSpaceCache: new core.GlobalColorSpaceCache(),
  localColorSpaceCache: new core.LocalColorSpaceCache(),
});

const parsed = new WeakMap<object, ColorSpace | undefined>();

/** The named colour space, if `colorOf` needs it. */
export function colorSpaceOf(name: string, resources: Dict, pdf: Pdf): ColorSpace | undefined {
  const cs = orElse(undefined, () => lookUp(resources, 'ColorSpace', name));
  if (!Array.isArray(cs) || !INDIRECT_SPACES.has(asName(asList(cs)[0]) ?? '')) return undefined;
  if (!parsed.has(cs)) {
    parsed.set(
      cs,
      orElse(undefined, () => core.ColorSpaceUtils.parse({ cs, resources, ...colorContext(pdf) })),
    );
  }
  return parsed.get(cs);
}
