/** What XLSX and XLSB workbooks, which are packaged alike, read in the same way. */
import { ConversionError } from '../../document/diagnostics.js';
import type { ReadContext } from '../adapter.js';
import type { Part } from '../ooxml/package.js';
import type { Figure } from '../sheet/model.js';

export function requireSheet(workbook: Part, id: string | undefined): Part {
  const part = workbook.related(id);
  if (part) return part;
  throw new ConversionError('ZipError', 'missing_member', "The file lacks the sheet's cells.", 'Get a complete copy.');
}

/** A sheet's text boxes, pictures and charts. Most sheets have none, and do not load their readers. */
export async function readFigures(sheet: Part, context: ReadContext): Promise<Figure[]> {
  if (sheet.first('oleObject') ?? sheet.first('package')) {
    context.warn('embedded_object', 'An object embedded in the sheet is left out.');
  }
  const drawing = sheet.first('drawing');
  return drawing ? (await import('./drawing.js')).readDrawing(drawing, context) : [];
}

/** The address of a hyperlink that leaves the workbook. */
export function linkUrl(sheet: Part, id: string | undefined, place: string | undefined): string | undefined {
  const url = sheet.url(id);
  if (!url || url.startsWith('#')) return undefined;
  return place ? `${url}#${place}` : url;
}
