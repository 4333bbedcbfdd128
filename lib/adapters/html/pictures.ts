/** Where a page's pictures are. */
import { createHash } from 'node:crypto';
import { unescape } from 'node:querystring';
import { assetUrl } from '../../document/tree.js';
import type { Picture } from '../adapter.js';
import type { XmlElement } from '../shared/xml.js';
import { eachElement } from './dom.js';

const DATA_IMAGE = /^data:(image\/([a-z]+)[\w.+-]*)([^,]*),/i;
const NAME_DIGITS = 8;
/** A picture no wider and no higher than this is a spacer or a tracker. */
const SPECK_PIXELS = 2;

export const isSpeck = ({ attributes: { width, height, alt } }: XmlElement) =>
  !alt && [width, height].some((side) => side && !side.endsWith('%') && parseFloat(side) <= SPECK_PIXELS);

/** The address of an `img` or SVG `image`. One that loads late keeps its real address beside a placeholder. */
export function sourceOf({ attributes }: XmlElement): string {
  const late = attributes['data-src'] ?? attributes['data-original'] ?? attributes['data-lazy-src'];
  const first = (attributes.srcset ?? attributes['data-srcset'])?.trim().split(/\s/, 1)[0]?.replace(/,$/, '');
  return (late || attributes.src || first || attributes.href || attributes['xlink:href'] || '').trim();
}

/** The name of a picture that a `data:` URL holds, made from its content. */
function dataName(url: string): string | undefined {
  const type = DATA_IMAGE.exec(url)?.[2];
  return type && `image-${createHash('sha256').update(url).digest('hex').slice(0, NAME_DIGITS)}.${type.toLowerCase()}`;
}

export function dataAssetUrl(url: string, prefix = ''): string | undefined {
  const name = dataName(url);
  return name && assetUrl(prefix + name);
}

/** The picture below `root` whose `data:` URL has the asset name `name`. */
export function dataAsset(root: XmlElement, name: string): Picture | undefined {
  let found: string | undefined;
  eachElement(root, (element) => {
    if (!found && /^(?:img|image)$/.test(element.local) && dataName(sourceOf(element)) === name) {
      found = sourceOf(element);
    }
  });
  if (!found) return undefined;
  const [head, mimeType, , parameters] = DATA_IMAGE.exec(found)!;
  const data = unescape(found.slice(head.length));
  return { mimeType: mimeType!, bytes: /;base64/i.test(parameters!) ? Buffer.from(data, 'base64') : Buffer.from(data) };
}
