import { storageOf } from '../ole/objects.js';
import { bitmapFile } from '../odraw/pictures.js';
import type { Compound } from '../shared/compound.js';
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

const COMPOUND_SIGNATURE = Buffer.from('d0cf11e0', 'hex');

function dataOf({ items }: Group): Buffer {
  const digits = items.filter((item) => typeof item === 'string').join('');
  return Buffer.from(digits.replace(/\s/g, ''), 'hex');
}

/** The streams of an `\object` group. Its data has a header, and then a compound file. */
export function objectStreams(object: Group): Compound {
  const data = groups(object, 'objdata').map(dataOf)[0] ?? Buffer.alloc(0);
  return storageOf(data.subarray(data.indexOf(COMPOUND_SIGNATURE)));
}

/** The picture in a `\pict` group, unless it is in a format that belongs to one device. */
export function pictureOf(pict: Group): StoredPicture | undefined {
  const extension = Object.entries(EXTENSIONS).find(([word]) => valueOf(pict, word) !== undefined)?.[1];
  const bytes = () => (extension === 'bmp' ? bitmapFile(dataOf(pict)) : dataOf(pict));
  return extension ? { extension, bytes } : undefined;
}

/** The value of a shape's named property, such as `wzDescription`. */
export function shapeProperty(shape: Group | undefined, name: string): Group | undefined {
  const isNamed = (property: Group) =>
    groups(property, 'sn')[0]?.items.some((item) => typeof item === 'string' && item.trim() === name);
  return groups(groups(shape, 'sp').find(isNamed), 'sv')[0];
}
