/** XML parts and paths inside ZIP-based documents. */
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { parseXml, type XmlElement } from './xml.js';
import { missingMember, type Zip } from './zip.js';

/** The root element of a part, or undefined if the archive has no such part. */
export async function readXml(zip: Zip, name: string): Promise<XmlElement | undefined> {
  const bytes = zip.read(name);
  // Office files use this module too, and have no need of the legacy decoders.
  const { decodeText } = await import('./text.js');
  return bytes && parseXml(await decodeText({ bytes }, { markup: true }), name);
}

/** The root element of a part that the document cannot do without. */
export async function requireXml(zip: Zip, name: string): Promise<XmlElement> {
  const root = await readXml(zip, name);
  if (root) return root;
  throw missingMember(`its part ${name}`);
}

/** The member that a URL reference in the member `from` points to, without its fragment. */
export function resolveMember(from: string, reference: string): string {
  const path = unescape(reference.replace(/#.*/s, ''));
  return posix.resolve('/', posix.dirname(from), path).slice(1);
}
