/** The pictures and embedded objects of an OpenDocument file: members of its package, or parts of its XML. */
import type { Picture } from '../adapter.js';
import { Assets } from '../shared/assets.js';
import { Gallery } from '../shared/gallery.js';
import { resolveMember } from '../shared/package.js';
import { attribute, child, descendants, elements, textOf, type XmlElement } from '../shared/xml.js';
import { CONTENT, memberXml, type OdfFile } from './package.js';

/** By how a picture's bytes start in Base64. */
const EXTENSIONS = Object.entries({
  iVBOR: 'png',
  '/9j/': 'jpg',
  R0lGO: 'gif',
  Qk: 'bmp',
  SUkq: 'tiff',
  TU0A: 'tiff',
  UklGR: 'webp',
  PD94: 'svg',
  PHN2: 'svg',
  AQAAA: 'emf',
  '183Gm': 'wmf',
});

export type MediaSource = Pick<Media, 'imageUrl' | 'object' | 'member' | 'inner'>;

export class Media {
  readonly #file: OdfFile;
  readonly #assets: Assets | undefined;
  readonly #gallery = new Gallery();
  readonly #inlineUrls = new Map<XmlElement | undefined, string>();

  constructor(file: OdfFile) {
    this.#file = file;
    this.#assets = file.zip && new Assets(file.zip);
    descendants(file.flat, 'binary-data').forEach((data, i) => {
      const encoded = textOf(data).trimStart();
      const extension = EXTENSIONS.find(([start]) => encoded.startsWith(start))?.[1] ?? 'bin';
      this.#inlineUrls.set(data, this.#gallery.add(i + 1, { extension, bytes: () => Buffer.from(encoded, 'base64') }));
    });
  }

  /** The URL of a `draw:image`. One that lies outside the file keeps its own. */
  imageUrl(image: XmlElement): string | undefined {
    const reference = attribute(image, 'xlink:href');
    if (!reference) return this.#inlineUrls.get(child(image, 'binary-data'));
    const isOutside = !this.#assets || /^(?:[a-z][a-z\d+.-]*:|\.\.\/|\/)/i.test(reference);
    return isOutside ? reference : this.#assets?.url(resolveMember(CONTENT, reference));
  }

  /** The root element of a `draw:object`. */
  object(object: XmlElement): XmlElement | undefined {
    const reference = attribute(object, 'xlink:href');
    if (!reference) return elements(object).find(({ local }) => local === 'math' || local === 'document');
    const { zip } = this.#file;
    return zip && memberXml(zip, `${resolveMember(CONTENT, reference)}/${CONTENT}`);
  }

  /** The bytes that an element refers to or holds. */
  member(element: XmlElement): Buffer | undefined {
    const reference = attribute(element, 'xlink:href');
    return reference ? this.#file.zip?.read(resolveMember(CONTENT, reference)) : Buffer.from(textOf(element), 'base64');
  }

  /** The media of an embedded object. It has no objects of its own, since one could name itself. */
  inner(): MediaSource {
    return {
      imageUrl: (image) => this.#inlineUrls.get(child(image, 'binary-data')),
      object: () => undefined,
      member: () => undefined,
      inner: () => this.inner(),
    };
  }

  asset(name: string): Picture | undefined {
    return this.#assets?.read(name) ?? this.#gallery.read(name);
  }
}
