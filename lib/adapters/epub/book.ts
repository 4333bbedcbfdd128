/** A book's package: its metadata and the files of its reading order. */
import { ConversionError, inputError } from '../../document/diagnostics.js';
import type { DocumentInfo } from '../adapter.js';
import { squeeze } from '../html/dom.js';
import { readXml, requireXml, resolveMember } from '../shared/package.js';
import { attribute, child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';
import type { Zip } from '../shared/zip.js';

export interface Item {
  member: string;
  type: string;
}

export interface Book extends Pick<DocumentInfo, 'title' | 'metadata'> {
  zip: Zip;
  spine: Item[];
  /** The EPUB 3 navigation document, or else the EPUB 2 NCX. */
  contents?: Item;
}

const METADATA = Object.entries({
  author: 'creator',
  language: 'language',
  publisher: 'publisher',
  created: 'date',
  identifier: 'identifier',
  keywords: 'subject',
  description: 'description',
  rights: 'rights',
});
const READABLE = /html|^image\/|^$/;
/** Shops put HTML in descriptions and titles. Other angle brackets, as in `List<T>`, are text. */
const MARKUP =
  /<\/?(?:p|div|span|br|hr|a|b|i|u|em|strong|cite|su[bp]|font|h[1-6]|[ou]l|li|blockquote)(?:[\s/][^<>]*)?>/gi;
export const NCX = 'application/x-dtbncx+xml';

export async function readBook(zip: Zip): Promise<Book> {
  const container = await requireXml(zip, 'META-INF/container.xml');
  const path = resolveMember('', descendants(container, 'rootfile')[0]?.attributes['full-path'] ?? 'content.opf');
  const opf = await requireXml(zip, path);
  const manifest = elements(child(opf, 'manifest'), 'item');
  const byId = new Map(manifest.map((item) => [item.attributes.id, item]));
  const itemOf = ({ attributes }: XmlElement): Item => ({
    member: resolveMember(path, attributes.href ?? ''),
    type: attributes['media-type'] ?? '',
  });
  const spine = elements(child(opf, 'spine'), 'itemref').map(({ attributes: { idref = '' } }) => {
    const item = byId.get(idref);
    const fallback = item && !READABLE.test(itemOf(item).type) && item.attributes.fallback;
    return item ? itemOf((fallback && byId.get(fallback)) || item) : { member: idref, type: '' };
  });
  if (spine.length === 0) {
    throw inputError('empty_book', `The book's spine in ${path} lists no chapter.`, 'Get a complete copy.');
  }
  await refuseDrm(zip, spine);
  const contents =
    manifest.find(({ attributes }) => attributes.properties?.split(' ').includes('nav')) ??
    manifest.find(({ attributes }) => attributes['media-type'] === NCX);
  return { zip, spine, contents: contents && itemOf(contents), ...describe(child(opf, 'metadata')) };
}

function describe(source: XmlElement | undefined): Pick<Book, 'title' | 'metadata'> {
  const values = (name: string) =>
    descendants(source, name)
      .map((element) => squeeze(textOf(element).replace(MARKUP, ' ')))
      .filter(Boolean);
  const metadata: Record<string, string> = {};
  for (const [key, name] of METADATA) {
    const all = values(name);
    if (all.length > 0) metadata[key] = name === 'creator' || name === 'subject' ? all.join('; ') : all[0]!;
  }
  return { title: values('title')[0], metadata };
}

/** Books without DRM list encrypted files too, but only their fonts. */
async function refuseDrm(zip: Zip, spine: Item[]): Promise<void> {
  const references = descendants(await readXml(zip, 'META-INF/encryption.xml'), 'CipherReference');
  const encrypted = new Set(references.map((reference) => resolveMember('', attribute(reference, 'URI') ?? '')));
  const count = spine.filter(({ member }) => encrypted.has(member)).length;
  if (count === 0) return;
  throw new ConversionError(
    'UnsupportedFeatureError',
    'drm',
    `The book is protected by DRM: ${count} of its ${spine.length} chapters are encrypted.`,
    "Read it in its seller's app, or get a copy without DRM.",
  );
}
