import type { DocumentInfo, PartInfo } from '../adapter.js';
import type { CoreDocument } from './core-types.js';
import { asDict, asName, asNumber, asText, catalogOf, lookUp, orElse } from './objects.js';
import { core } from './pdfjs.js';

/** Our keys, each with its name in the information dictionary and in XMP. */
const PROPERTIES = [
  ['title', 'Title', 'dc:title'],
  ['author', 'Author', 'dc:creator'],
  ['subject', 'Subject', 'dc:description'],
  ['keywords', 'Keywords', 'pdf:keywords'],
  ['creator', 'Creator', 'xmp:creatortool'],
  ['producer', 'Producer', 'pdf:producer'],
  ['created', 'CreationDate', 'xmp:createdate'],
  ['modified', 'ModDate', 'xmp:modifydate'],
] as const;

const PDF_DATE = /^(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?)?/;

function isoDate(date: string): string {
  const [, year, month, day, hour, minute, second = '00', utc, zone, zoneMinutes = '00'] = PDF_DATE.exec(date) ?? [];
  if (!year) return date;
  const time = hour ? `T${hour}:${minute}:${second}${utc ?? (zone ? `${zone}:${zoneMinutes}` : '')}` : '';
  return `${year}-${month}-${day}${time}`;
}

function propertiesOf({ xref, catalog }: CoreDocument): Record<string, string> {
  const info = asDict(xref.trailer.get('Info'));
  // PDF 2.0 files may have XMP alone.
  const xmp = info?.has('Title') || info?.has('Author') ? undefined : catalog.metadata?.parsedData;
  const found: Record<string, string> = {};
  for (const [key, infoKey, xmpKey] of PROPERTIES) {
    const value = asText(info?.get(infoKey))?.trim() || [xmp?.get(xmpKey) ?? []].flat().join(', ');
    if (value) found[key] = infoKey.endsWith('Date') ? isoDate(value) : value;
  }
  const language = asText(catalogOf(xref).get('Lang'));
  return language ? { ...found, language } : found;
}

/** Roman numerals and letters grow with the number, so a false start would make each label megabytes long. */
const LAST_LETTERED_START = 10_000;

function labelsOf({ xref, catalog }: CoreDocument): string[] | null {
  const ranges = [...new core.NumberTree(catalogOf(xref).getRaw('PageLabels'), xref).getAll().values()];
  const isHuge = (range: unknown) =>
    asName(lookUp(range, 'S')) !== 'D' && (asNumber(lookUp(range, 'St')) ?? 1) > LAST_LETTERED_START;
  return ranges.some(isHuge) ? null : catalog.pageLabels;
}

export function infoOf(document: CoreDocument): DocumentInfo {
  const { title, ...metadata } = orElse<Record<string, string>>({}, () => propertiesOf(document));
  const labels = orElse(null, () => labelsOf(document));
  const parts = Array.from({ length: document.numPages }, (_, index): PartInfo => {
    const [page_no, page_label] = [index + 1, labels?.[index]?.trim()];
    return { provenance: page_label && page_label !== String(page_no) ? { page_no, page_label } : { page_no } };
  });
  return { title, metadata, unit: 'page', parts, encrypted: Boolean(document.xref.encrypt) };
}
