/** What XLSX and XLSB workbooks, which are packaged alike, read in the same way. */
import type { Part } from '../ooxml/package.js';
import { missingMember } from '../shared/zip.js';
import type { Sheet } from '../sheet/model.js';
import type { AnnotationSource } from './annotations.js';

const OBJECTS = ['oleObject', 'package'];
const ANNOTATIONS = ['comments', 'threadedComment', 'drawing'];

export function requireSheet(workbook: Part, id: string | undefined): Part {
  const part = workbook.related(id);
  if (part) return part;
  throw missingMember("the sheet's cells");
}

/** The start of a part, without unpacking the rest. */
export async function headOf({ owner, name }: Part): Promise<Buffer> {
  for await (const chunk of owner.zip.stream(name)) return chunk;
  return Buffer.alloc(0);
}

/** A sheet's comments and figures. Most sheets have none, and do not load their readers. */
export async function annotationsOf(source: AnnotationSource): Promise<Pick<Sheet, 'comments' | 'figures'>> {
  source.part.reportLosses(source.context);
  const has = (type: string) => source.part.first(type) !== undefined;
  if (OBJECTS.some(has)) source.context.warn('embedded_object', 'An object embedded in the sheet is left out.');
  return ANNOTATIONS.some(has) ? (await import('./annotations.js')).readAnnotations(source) : {};
}

/** The address of a hyperlink that leaves the workbook. */
export function linkUrl(sheet: Part, id: string | undefined, place: string | undefined): string | undefined {
  const url = sheet.url(id);
  if (!url || url.startsWith('#')) return undefined;
  return place ? `${url}#${place}` : url;
}
