/** The pictures inside a ZIP-based document, under the short names that asset URLs use. */
import { posix } from 'node:path';
import { assetUrl } from '../../document/tree.js';
import type { Picture } from '../adapter.js';
import type { Zip } from './zip.js';

const MAX_STEM = 40;
const SUBTYPES = new Map([
  ['jpg', 'jpeg'],
  ['jpe', 'jpeg'],
  ['jfif', 'jpeg'],
  ['tif', 'tiff'],
  ['svg', 'svg+xml'],
]);

/** The media type of a picture, by its name's extension. */
export function pictureType(name: string): string {
  const extension = posix.extname(name).slice(1).toLowerCase();
  return `image/${SUBTYPES.get(extension) ?? extension}`;
}

export class Assets {
  readonly #zip: Zip;
  /** By the member's name in lower case. */
  readonly #names = new Map<string, string>();
  readonly #members = new Map<string, string>();

  constructor(zip: Zip) {
    this.#zip = zip;
  }

  /** The asset URL of a member, or undefined if there is none such. */
  url(member: string): string | undefined {
    this.#index();
    const name = this.#names.get(member.toLowerCase());
    return name && assetUrl(name);
  }

  /** What an adapter's `asset` returns. */
  read(name: string): Picture | undefined {
    this.#index();
    const member = this.#members.get(name);
    const bytes = member && this.#zip.read(member);
    return bytes ? { bytes, mimeType: pictureType(name) } : undefined;
  }

  /** Names every member at once, so that a name does not depend on which parts were read before. */
  #index(): void {
    if (this.#names.size > 0) return;
    this.#zip.entries.forEach(({ name: member }, place) => {
      if (/\.(?:xml|rels)$/i.test(member)) return;
      const { name: stem, ext } = posix.parse(member.replace(/[^\w./-]+/g, '_'));
      let name = stem.slice(-MAX_STEM) + (ext || '.bin');
      while (this.#members.has(name)) name = `${place}-${name}`;
      this.#members.set(name, member);
      this.#names.set(member.replace(/^\/+/, '').toLowerCase(), name);
    });
  }
}
