/** A page's content by OCR. Loading this module loads the native picture libraries. */
import type { ReadContext } from '../adapter.js';

import { area, centreX, centreY, height, holdsCentre, width } from '../layout/geometry.js';
import type { Box, PageContent, Word } from '../layout/page.js';
import { greyOfOpaque, largestScale } from '../ocr/grey.js';
import { readScan, type Scan } from '../ocr/scan.js';
import { BoxGrid } from '../shared/box-grid.js';
import { asNumber } from './objects.js';
import type { ReadPage } from './page.js';
import type { Pdf } from './pdfjs.js';
import { drawPage } from './pictures.js';
import type { Verdict } from './text-layer.js';

/** In pixels to the point. A scan is drawn at its own resolution within these bounds. */
const [COARSEST, USUAL, FINEST] = [150 / 72, 250 / 72, 300 / 72];
/** A picture that covers this share of a page is the page. */
const PAGE_COVER = 0.5;
/** A scan this many pixels wide needs no enlarging, even on a page that gives each of them a point. */
const WIDE_SCAN = 1000;
/** A text layer that only looked scrambled, such as a table of codes, has this share of the words that OCR reads. */
const CONFIRMING_SHARE = 0.5;

function scaleOf({ content, images }: ReadPage): number {
  const scan = images.find(({ box }) => area(box) >= PAGE_COVER * content.width * content.height);
  const side = (key: string) => asNumber(scan?.stream.dict.get(key)) ?? 0;
  const own = scan && Math.sqrt((side('Width') * side('Height')) / area(scan.box));

  const wanted = own ? Math.min(FINEST, Math.max(own, own * content.width > WIDE_SCAN ? 0 : COARSEST)) : USUAL;
  return Math.min(wanted, largestScale(content));
}

/** Moves a box of the page to where it lies once the scan is turned upright. */
function onScan<T extends Box & { angle?: number }>(box: T, page: PageContent, { content, turn }: Scan): T {
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  const [dx, dy] = [centreX(box) - page.width / 2, centreY(box) - page.height / 2];
  const [x, y] = [content.width / 2 + dx * cos - dy * sin, content.height / 2 + dx * sin + dy * cos];
  const quarters = Math.round(turn / 90);
  const [across, down] = quarters % 2 ? [height(box) / 2, width(box) / 2] : [width(box) / 2, height(box) / 2];
  const angle = ((box.angle ?? 0) + 90 * quarters) % 360;
  return { ...box, left: x - across, top: y - down, right: x + across, bottom: y + down, angle };
}

/** The page as OCR reads it, or undefined if OCR did not run or found nothing. */
export async function scanPage(
  pdf: Pdf,
  index: number,
  page: ReadPage,
  verdict: Verdict,
  context: ReadContext,
): Promise<PageContent | undefined> {
  const scale = scaleOf(page);
  const isForced = context.options.ocr === 'force';
  const load = async () => greyOfOpaque(await drawPage(pdf, index, scale));
  const reason = verdict.text === 'usable' ? 'OCR is forced' : verdict.reason;
  const spelled = new Set(page.content.words.map((word) => word.text));
  const enough = verdict.text === 'broken' ? CONFIRMING_SHARE : 1;
  const isKnown = (words: readonly Word[]) =>
    !isForced && words.filter((word) => spelled.has(word.text)).length >= enough * words.length;
  const scan = await readScan(
    { where: { page_no: index + 1 }, reason, load, pointsPerPixel: 1 / scale, isKnown },
    context,
  );
  if (!scan || scan.content.words.length === 0) return undefined;

  // What the page spells out itself, such as a stamp, is more exact than its reading.
  const own =
    verdict.text === 'missing' && !isForced ? page.content.words.map((word) => onScan(word, page.content, scan)) : [];
  const grid = new BoxGrid(scan.content.words);
  const repeated = new Set(
    own.filter((word) => word.angle % 90 === 0).flatMap((word) => grid.within(word, word.size / 2, 0)),
  );
  const words = scan.content.words.filter((word) => !repeated.has(word));
  if (words.length === 0) return undefined;
  const images = page.content.images
    .map((image) => onScan(image, page.content, scan))
    .filter((image) => !words.some((word) => holdsCentre(image, word)));
  return { ...scan.content, words: words.concat(own), images };
}
