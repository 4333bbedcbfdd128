import { isUtf8 } from 'node:buffer';
import { ConversionError } from '../../document/diagnostics.js';
import { decodeText } from '../shared/text.js';
import { parseXml, type XmlElement } from '../shared/xml.js';
import type { Zip } from '../shared/zip.js';

/** A content document. One that is not well-formed XML, or uses HTML's entities, is read as reading apps read it. */
export async function readXhtml(zip: Zip, member: string): Promise<XmlElement> {
  const bytes = zip.read(member);
  if (!bytes) {
    throw new ConversionError(
      'ZipError',
      'missing_member',
      `The book lacks its file ${member}.`,
      'Get a complete copy.',
    );
  }
  // EPUB allows only Unicode, so a declaration counts only in a book that breaks that rule.
  const source = await decodeText({ bytes }, { markup: !isUtf8(bytes) });
  try {
    return parseXml(source, member);
  } catch {
    const { parseHtml } = await import('../html/parse.js');
    return parseHtml(source, true);
  }
}
