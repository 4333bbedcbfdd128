/** An OpenDocument file, whether it is a ZIP package or one flat XML document. */
import { ConversionError, inputError } from '../../document/diagnostics.js';
import type { DocumentInfo, Input } from '../adapter.js';
import { readXml, requireXml } from '../shared/package.js';
import { decodeText } from '../shared/text.js';
import { attribute, child, descendants, elements, parseXml, textOf, type XmlElement } from '../shared/xml.js';
import { openZip, type Zip } from '../shared/zip.js';

export type OdfFile = { zip: Zip; flat?: undefined } | { zip?: undefined; flat: XmlElement };

export const CONTENT = 'content.xml';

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
    return { flat: parseXml(await decodeText({ bytes }, { markup: true }), name || 'The document') };
  }
  const zip = await openZip(bytes);
  if (await isEncrypted(zip)) {
    throw inputError(
      'encrypted',
      'The document is encrypted.',
      'Open it with its password and save a copy without one.',
    );
  }
  return { zip };
}

async function isEncrypted(zip: Zip): Promise<boolean> {
  const entries = descendants(await readXml(zip, 'META-INF/manifest.xml'), 'file-entry');
  const holdsContent = (entry: XmlElement) => [CONTENT, 'encrypted-package'].includes(attribute(entry, 'full-path')!);
  return entries.some((entry) => holdsContent(entry) && child(entry, 'encryption-data'));
}

/** The root that holds `office:body` and the body's automatic styles. */
export const readContent = async ({ zip, flat }: OdfFile): Promise<XmlElement> => flat ?? requireXml(zip, CONTENT);

/** The root that holds `office:styles` and the master pages. */
export const readStyleRoot = async ({ zip, flat }: OdfFile): Promise<XmlElement | undefined> =>
  flat ?? readXml(zip, 'styles.xml');

/** The body's one child, which must be of one of `kinds`, such as `text`. */
export function bodyOf(content: XmlElement, ...kinds: string[]): XmlElement {
  const body = elements(child(content, 'body')).find(({ local }) => kinds.includes(local));
  if (body) return body;
  const message = `The file has no OpenDocument ${kinds[0]} body.`;
  throw new ConversionError('ConversionFailed', 'damaged', message, 'Open it in its own program and save it again.');
}

export async function readMetadata({ zip, flat }: OdfFile): Promise<Pick<DocumentInfo, 'title' | 'metadata'>> {
  const meta = child(flat ?? (await readXml(zip, 'meta.xml')), 'meta');
  const metadata: Record<string, string> = {};
  for (const [local, key] of Object.entries(METADATA_KEYS)) {
    const values = elements(meta, local).map((element) => textOf(element).trim());
    if (values.some(Boolean)) metadata[key] = values.filter(Boolean).join(', ');
  }
  return { title: textOf(child(meta, 'title')).trim() || undefined, metadata };
}
