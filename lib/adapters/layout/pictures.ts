/** Which pictures are content, and where they stand. */

import { assetUrl } from '../../document/tree.js';
import { area, contains, groupBy, height, holdsCentre, width } from './geometry.js';
import type { Line } from './lines.js';
import { solidOf } from './order.js';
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

/** It lies wholly in the top or bottom margin. */
export const isMarginal = (image: Box, page: PageContent) =>
  image.bottom < 0.16 * page.height || image.top > 0.84 * page.height;

const isLarge = (image: PlacedImage) =>
  Math.min(width(image), height(image)) >= SHORTEST_SIDE && (area(image) >= SMALLEST_AREA || !!image.alt);

/** A frame or a shadow, which another picture all but covers. */
const isBackingOf = (image: PlacedImage, next?: PlacedImage) =>
  next !== undefined && contains(image, next, 1) && area(next) > 0.75 * area(image);

function isBackground(image: PlacedImage, page: PageContent, lines: readonly Line[]): boolean {
  const covered = lines.reduce((sum, line) => sum + (holdsCentre(image, line) ? line.text.length : 0), 0);
  return covered > (area(image) > PAGE_FILLING * page.width * page.height ? 0 : LABEL_CHARS);
}

/** Why a picture's size or place shows it to be no content. */
function reasonFromPlace(image: PlacedImage, page: PageContent, logos: ReadonlySet<string>): string | undefined {
  if (!isLarge(image)) return 'Icon: too small to be a figure';
  if (logos.has(placeOf(image))) return 'Logo: other pages have a picture in the same place';
  return isMarginal(image, page) && !image.alt ? 'Decoration: in the top or bottom margin' : undefined;
}

/** The pictures that are content, and the names of the others by why they are none. */
export function picturesOf(page: PageContent, lines: readonly Line[], logos: ReadonlySet<string>) {
  const reasons = new Map(page.images.map((image) => [image, reasonFromPlace(image, page, logos)]));
  const figures = page.images.filter((image) => !reasons.get(image)).sort((a, b) => area(b) - area(a));
  const largest = figures.slice(0, MAX_PICTURES);
  for (const image of figures.slice(MAX_PICTURES)) {
    reasons.set(image, `Mosaic: the page has ${MAX_PICTURES} larger pictures`);
  }
  largest.forEach((image, i) => {
    if (isBackground(image, page, lines)) reasons.set(image, 'Background: text is set on top');
    else if (isBackingOf(image, largest[i + 1])) reasons.set(image, 'Frame: all but covered by another picture');
  });
  const solids = largest
    .filter((image) => !reasons.get(image))
    .map((image) => solidOf(image, { type: 'image', alt: image.alt ?? '', url: assetUrl(image.name) }));
  const leftOut = [...groupBy(page.images, (image) => reasons.get(image))].flatMap(([reason, images]) =>
    reason ? { reason, names: images.map(({ name }) => name) } : [],
  );
  return { solids, leftOut };
}
