import { assetUrl } from '../../document/tree.js';
import type { Picture } from '../adapter.js';
import { pictureType } from './assets.js';

/** A picture that is unpacked only when it is asked for. */
export interface StoredPicture {
  extension: string;
  bytes(): Buffer;
}

/** The pictures of a format that gives them no names. */
export class Gallery {
  readonly #pictures = new Map<string, StoredPicture>();

  /** The picture's URL. `key` must be the same on each reading of the file. */
  add(key: string | number, picture: StoredPicture): string {
    const name = `image${key}.${picture.extension}`;
    this.#pictures.set(name, picture);
    return assetUrl(name);
  }

  read(name: string): Picture | undefined {
    const picture = this.#pictures.get(name);
    return picture && { bytes: picture.bytes(), mimeType: pictureType(name) };
  }
}
