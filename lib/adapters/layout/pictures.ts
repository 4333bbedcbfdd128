/** Which pictures are content, and where they stand. */

import { assetUrl } from '../../document/tree.js';
import { area, contains, height, holdsCentre, width } from './geometry.js';
import type { Line } from './lines.js';
import { type Solid, solidOf } from './order.js';
import type { Box, PageContent, PlacedImage } from './page.js';

/** Points. Smaller pictures are icons, rules and formulas' signs. */
const SHORTEST_SIDE = 24;
const SMALLEST_AREA = 64 * 64;
/** A picture with more characters than this on top of it is a background. */
const LABEL_CHARS = 150;
const PAGE_FILLING = 0.8;
/** A page with more pictures than this is a mosaic, of which the largest are kept. */
const MAX_PICTURES = 40;

/** Names a picture's place, so that a logo on every page can be recognized. */
export const placeOf = (box: Box) => [box.left, box.top, box.right, box.bottom].map(Math.round).join();

/** Small pictures in the top or bottom margin. */
export const marginPictures = (page: PageContent) =>
  page.images.filter((image) => image.bottom < 0.16 * page.height || image.top > 0.84 * page.height);

const isLarge = (image: PlacedImage) =>
  Math.min(width(image), height(image)) >= SHORTEST_SIDE && (area(image) >= SMALLEST_AREA || !!image.alt);

/** A frame or a shadow, which another picture all but covers. */
const isBackingOf = (image: PlacedImage, next?: PlacedImage) =>
  next !== undefined && contains(image, next, 1) && area(next) > 0.75 * area(image);

export function picturesOf(page: PageContent, lines: readonly Line[], logos: ReadonlySet<string>): Solid[] {
  const marginal = new Set(marginPictures(page));
  const largest = page.images
    .filter((image) => isLarge(image) && !logos.has(placeOf(image)) && (!marginal.has(image) || image.alt))
    .sort((a, b) => area(b) - area(a))
    .slice(0, MAX_PICTURES);
  const isBackground = (image: PlacedImage) => {
    const covered = lines.reduce((sum, line) => sum + (holdsCentre(image, line) ? line.text.length : 0), 0);
    return covered > (area(image) > PAGE_FILLING * page.width * page.height ? 0 : LABEL_CHARS);
  };
  return largest
    .filter((image, i) => !isBackground(image) && !isBackingOf(image, largest[i + 1]))
    .map((image) => solidOf(image, { type: 'image', alt: image.alt ?? '', url: assetUrl(image.name) }));
}
