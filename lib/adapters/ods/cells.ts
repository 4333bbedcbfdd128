/** A cell of an OpenDocument spreadsheet, which holds its displayed text beside its value. */
import type { CellValue, Inline, Marks } from '../../document/tree.js';
import { inlineText } from '../../document/walk.js';
import { readRuns } from '../odf/runs.js';
import { points, type Style, type Styles } from '../odf/styles.js';
import { child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';
import { general, serialOf } from '../sheet/formats.js';
import { isBlank, makeCell, type Font, type Remark, type SheetCell } from '../sheet/model.js';

const DURATION = /^(-)?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;
const SECONDS_PER_DAY = 86_400;

export const fontOf = ({ marks, properties }: Style): Font => ({
  bold: marks.bold === true,
  strike: marks.strike === true,
  size: points(properties['font-size']) ?? 0,
});

/** Bold and italic are left out of cells, as they are in Excel's formats. */
function meaningfulMarks({ marks: { sup, sub, strike } }: Style): Marks {
  return { ...(sup && { sup }), ...(sub && { sub }), ...(strike && { strike }) };
}

const isPlain = (inline: Inline) =>
  inline.type === 'break' || (inline.type === 'text' && !inline.sup && !inline.sub && !inline.strike);

function inlinesIn(paragraphs: XmlElement[], styles: Styles): Inline[] {
  const inlines: Inline[] = [];
  for (const paragraph of paragraphs) {
    if (paragraph !== paragraphs[0]) inlines.push({ type: 'break' });
    for (const run of readRuns(paragraph, { styles, marks: meaningfulMarks })) inlines.push(run);
  }
  return inlines;
}

export function readCell(element: XmlElement, column: number, font: Font, styles: Styles): SheetCell | undefined {
  const paragraphs = elements(element).filter(({ local }) => local === 'p' || local === 'h');
  const inlines = inlinesIn(paragraphs, styles);
  const value = valueOf(element);
  const text = paragraphs.length > 0 ? inlineText(inlines) : storedText(element, value);
  if (isBlank(text)) return undefined;
  const cell = makeCell(column, text, Number.isNaN(value) ? null : value, font);
  if (!inlines.every(isPlain)) cell.inlines = inlines;
  return cell;
}

/** Dates and times count days, as in Excel. */
function valueOf({ attributes }: XmlElement): CellValue {
  switch (attributes['office:value-type']) {
    case 'float':
    case 'percentage':
    case 'currency':
      return Number(attributes['office:value']);
    case 'boolean':
      return attributes['office:boolean-value'] === 'true';
    case 'date':
      return serialOf(attributes['office:date-value'] ?? '');
    case 'time':
      return daysOf(attributes['office:time-value'] ?? '');
    default:
      return null;
  }
}

function daysOf(duration: string): number {
  const [all, minus, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(duration) ?? [];
  const total = Number(days) + ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) / SECONDS_PER_DAY;
  return all ? (minus ? -total : total) : NaN;
}

/** Programs that generate a file may write only the value. */
function storedText({ attributes }: XmlElement, value: CellValue): string {
  const written =
    attributes['office:string-value'] ?? attributes['office:date-value'] ?? attributes['office:time-value'];
  if (written !== undefined || value === null || Number.isNaN(value)) return written ?? '';
  return typeof value === 'number' ? general(value) : String(value).toUpperCase();
}

export const readRemark = (annotation: XmlElement, styles: Styles): Remark => ({
  author: textOf(child(annotation, 'creator')).trim() || undefined,
  text: inlineText(inlinesIn(descendants(annotation, 'p'), styles)),
});
