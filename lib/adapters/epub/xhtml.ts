import { isUtf8 } from 'node:buffer';
import type { Reporter } from '../shared/report.js';
import { decodeText } from '../shared/text.js';
import { parseXml, type XmlElement } from '../shared/xml.js';
import { missingMember, type Zip } from '../shared/zip.js';

const ENDING = /<\/(?:\w+:)?(?:html|body|svg|ncx)\s*>/i;

/** A content document. One that is not well-formed XML, or uses HTML's entities, is read as reading apps read it. */
export async function readXhtml(zip: Zip, member: string, context?: Reporter): Promise<XmlElement> {
  const bytes = zip.read(member);
  if (!bytes) throw missingMember(`its part ${member}`);
  // EPUB allows only Unicode, so a declaration counts only in a book that breaks that rule.
  const source = await decodeText({ bytes }, { markup: !isUtf8(bytes) });
  try {
    return parseXml(source, member);
  } catch {
    if (!ENDING.test(source)) {
      context?.warn('truncated', `${member} stops before its end, so text may be missing.`, {
        hint: 'Get a complete copy.',
      });
    }
    const { parseHtml } = await import('../html/parse.js');
    return parseHtml(source, true);
  }
}
