/** An OpenDocument file, whether it is a ZIP package or one flat XML document. */
import type { DocumentInfo, Input } from '../adapter.js';
import { damaged, encrypted } from '../shared/errors.js';
import { SILENT, tolerate, type Reporter } from '../shared/report.js';
import { decodeUnicode } from '../shared/unicode.js';
import { attribute, child, descendants, elements, parseXml, textOf, type XmlElement } from '../shared/xml.js';
import { missingMember, openZip, type Zip } from '../shared/zip.js';

export type OdfFile = { zip: Zip; flat?: undefined } | { zip?: undefined; flat: XmlElement };

export const CONTENT = 'content.xml';
const STYLES = 'styles.xml';

const METADATA_KEYS: Record<string, string> = {
  'initial-creator': 'author',
  creator: 'last_modified_by',
  subject: 'subject',
  description: 'description',
  keyword: 'keywords',
  language: 'language',
  'creation-date': 'created',
  date: 'modified',
};

export async function openOdf({ bytes, name }: Input): Promise<OdfFile> {
  if (bytes.toString('latin1', 0, 2) !== 'PK') {
    const { decodeText } = await import('../shared/text.js');
    return { flat: parseXml(await decodeText({ bytes }, { markup: true }), name || 'The document') };
  }
  const zip = await openZip(bytes);
  if (isEncrypted(zip)) throw encrypted('The document');
  return { zip };
}

/** The members that the manifest lists. A package reads as well without one. */
function manifestEntries(zip: Zip): XmlElement[] {
  const manifest = tolerate('The manifest', SILENT, () => memberXml(zip, 'META-INF/manifest.xml'));
  return descendants(manifest, 'file-entry');
}

function isEncrypted(zip: Zip): boolean {
  const holdsContent = (entry: XmlElement) => [CONTENT, 'encrypted-package'].includes(attribute(entry, 'full-path')!);
  return manifestEntries(zip).some((entry) => holdsContent(entry) && child(entry, 'encryption-data'));
}

export const contentText = (zip: Zip): string => decodeUnicode(contentBytes(zip));

export function contentBytes(zip: Zip): Buffer {
  const bytes = zip.read(CONTENT);
  if (bytes) return bytes;
  throw missingMember(`its part ${CONTENT}`);
}

/** The root element of a member, if the package has it. */
export function memberXml(zip: Zip, name: string): XmlElement | undefined {
  const bytes = zip.read(name);
  return bytes?.length ? parseXml(decodeUnicode(bytes), name) : undefined;
}

/** The root that holds `office:body` and the body's automatic styles. */
export const readContent = ({ zip, flat }: OdfFile): XmlElement => flat ?? parseXml(contentText(zip), CONTENT);

/** The root that holds `office:styles` and the master pages. A package need not have one, unless it lists one. */
export function readStyleRoot({ zip, flat }: OdfFile, context: Reporter): XmlElement | undefined {
  if (flat) return flat;
  const root = memberXml(zip, STYLES);
  if (!root && manifestEntries(zip).some((entry) => attribute(entry, 'full-path') === STYLES)) {
    const message = `The file lacks its part ${STYLES}, so its styles, headers and footers are left out.`;
    context.warn('missing_member', message, { hint: 'Get a complete copy.' });
  }
  return root;
}

export const missingBody = (kind: string) => damaged(`The file has no OpenDocument ${kind} body.`);

/** The body's one child, which must be of `kind`, such as `text`. */
export function bodyOf(content: XmlElement, kind: string): XmlElement {
  const body = child(content, 'body', kind);
  if (body) return body;
  throw missingBody(kind);
}

export function readMetadata({ zip, flat }: OdfFile, context: Reporter): Pick<DocumentInfo, 'title' | 'metadata'> {
  const root = flat ?? tolerate("The document's title and author", context, () => memberXml(zip, 'meta.xml'));
  const meta = child(root, 'meta');
  const metadata: Record<string, string> = {};
  for (const [local, key] of Object.entries(METADATA_KEYS)) {
    const values = elements(meta, local).map((element) => textOf(element).trim());
    if (values.some(Boolean)) metadata[key] = values.filter(Boolean).join(', ');
  }
  return { title: textOf(child(meta, 'title')).trim() || undefined, metadata };
}
