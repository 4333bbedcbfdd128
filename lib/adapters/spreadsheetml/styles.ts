import { isOn } from '../ooxml/markup.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import type { StyleSource } from '../sheet/cells.js';
import { formatCode, GENERAL } from '../sheet/formats.js';
import { PLAIN_FONT } from '../sheet/model.js';

/** The formats that go by a name, as the numbers of their built-in twins or as codes. */
const NAMED = new Map<string, number | string>([
  ['General Number', 0],
  ['Fixed', 2],
  ['Standard', 4],
  ['Currency', 7],
  ['Percent', 10],
  ['Scientific', 11],
  ['Short Date', 14],
  ['Medium Date', 15],
  ['Medium Time', 18],
  ['Long Time', 19],
  ['Short Time', 20],
  ['General Date', 22],
  ['Long Date', 'dddd, mmmm d, yyyy'],
  ['Euro Currency', '[$€-2] #,##0.00_);([$€-2] #,##0.00)'],
  ['Yes/No', '"Yes";"Yes";"No"'],
  ['True/False', '"True";"True";"False"'],
  ['On/Off', '"On";"On";"Off"'],
]);

export const DEFAULT_STYLE = 'Default';

function codeOf(format: string): string {
  const named = NAMED.get(format) ?? format;
  return typeof named === 'number' ? formatCode(named) : named;
}

/** The styles by their ids. A style's parent comes before it. */
export function readStyles(workbook: XmlElement): Map<string | undefined, StyleSource> {
  const styles = new Map<string | undefined, StyleSource>();
  for (const style of elements(child(workbook, 'Styles'))) {
    const parent = styles.get(attribute(style, 'ss:Parent') ?? DEFAULT_STYLE);
    const [font, format] = [child(style, 'Font'), child(style, 'NumberFormat')];
    const look = (name: string) => attribute(font, `ss:${name}`);
    styles.set(attribute(style, 'ss:ID'), {
      code: format ? codeOf(attribute(format, 'ss:Format') ?? GENERAL) : (parent?.code ?? GENERAL),
      font: font
        ? { bold: isOn(look('Bold')), strike: isOn(look('StrikeThrough')), size: Number(look('Size')) || 0 }
        : (parent?.font ?? PLAIN_FONT),
    });
  }
  return styles;
}
