import { bitmapFile } from '../odraw/pictures.js';
import type { StoredPicture } from '../shared/gallery.js';
import { groups, valueOf, type Group } from './groups.js';

const EXTENSIONS = {
  pngblip: 'png',
  jpegblip: 'jpg',
  emfblip: 'emf',
  wmetafile: 'wmf',
  macpict: 'pict',
  dibitmap: 'bmp',
};

/** The picture in a `\pict` group, unless it is in a format that belongs to one device. */
export function pictureOf(pict: Group): StoredPicture | undefined {
  const extension = Object.entries(EXTENSIONS).find(([word]) => valueOf(pict, word) !== undefined)?.[1];
  const bytes = () => {
    const digits = pict.items.filter((item) => typeof item === 'string').join('');
    const stored = Buffer.from(digits.replace(/\s/g, ''), 'hex');
    return extension === 'bmp' ? bitmapFile(stored) : stored;
  };
  return extension ? { extension, bytes } : undefined;
}

/** The value of a shape's named property, such as `wzDescription`. */
export function shapeProperty(shape: Group | undefined, name: string): Group | undefined {
  const isNamed = (property: Group) =>
    groups(property, 'sn')[0]?.items.some((item) => typeof item === 'string' && item.trim() === name);
  return groups(groups(shape, 'sp').find(isNamed), 'sv')[0];
}
