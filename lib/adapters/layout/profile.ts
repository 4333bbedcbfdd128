/** What holds for a whole document, learned from a few fixed pages, so that no page depends on which others are read. */

import type { OutlineEntry } from '../adapter.js';
import { type EdgeRow, edgeRows, findFurniture, wordingOf } from './furniture.js';
import { area } from './geometry.js';
import { findHeadings } from './headings/index.js';
import { type Scale, scaleOf } from './headings/scale.js';
import { fragmentsOf, type Line } from './lines.js';
import { type Body, bodyOf } from './look.js';
import { readingOrder } from './order.js';
import { isLevel, mainDirection, turnPage } from './orientation.js';
import type { PageContent } from './page.js';
import { passagesOf } from './paragraphs.js';
import { isMarginal, placeOf } from './pictures.js';
import { wholeLines } from './tabs.js';
import { turnedTexts } from './turned.js';

export interface NumberedPage {
  /** From 0. */
  index: number;
  content: PageContent;
  /** The bookmarks that point at it, and one from the page before whose heading may have moved here. */
  bookmarks?: readonly OutlineEntry[];
}

export interface Profile {
  body: Body;
  scale: Scale;

  edges: EdgeRow[];
  /** The first page with each wording of turned or outermost text. */
  stamps: Map<string, number>;
  /** The places of pictures that several pages share. */
  logos: Set<string>;
  /** Words that are spelled with a hyphen within a line, in lower case. */
  compounds: Set<string>;
}

interface Sample {
  index: number;
  page: PageContent;
  bookmarks?: readonly OutlineEntry[];
  lines: Line[];
}

/** The opening pages, which a preview reads anyway, and two facing pairs from further in. */
export function samplePages(pageCount: number): number[] {
  const [third, twoThirds] = [Math.floor(pageCount / 3), Math.floor((2 * pageCount) / 3)];
  const pages = new Set([0, 1, 2, third, third + 1, twoThirds, twoThirds + 1]);
  return [...pages].filter((index) => index < pageCount).sort((a, b) => a - b);
}

export function compoundsIn(lines: readonly Line[]): Set<string> {
  const hyphenated = lines.filter(({ text }) => text.includes('-'));
  return new Set(hyphenated.flatMap(({ text }) => text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []));
}

function logosOf(samples: readonly Sample[]): Set<string> {
  const counts = new Map<string, number>();
  for (const { page } of samples) {
    const small = page.images.filter((image) => area(image) < 0.04 * page.width * page.height);
    const marginal = new Set(page.images.filter((image) => isMarginal(image, page)).map(placeOf));
    for (const place of new Set([...small.map(placeOf), ...marginal])) {
      counts.set(place, (counts.get(place) ?? 0) + (marginal.has(place) ? 2 : 1));
    }
  }
  return new Set([...counts].flatMap(([place, count]) => (count >= 4 ? [place] : [])));
}

function stampsOf(samples: readonly Sample[], edges: readonly EdgeRow[], body: Body): Map<string, number> {
  const turned = samples.flatMap(({ index, page }) =>
    turnedTexts(
      page.words.filter((word) => !isLevel(word)),
      body,
    ).map(({ text }) => ({ page: index, wording: wordingOf(text) })),
  );
  return new Map([...turned, ...edges].sort((a, b) => b.page - a.page).map(({ wording, page }) => [wording, page]));
}

export function profileDocument(pages: readonly NumberedPage[]): Profile {
  const samples = pages.map(({ index, content, bookmarks }): Sample => {
    const page = turnPage(content, mainDirection(content.words));
    return { index, page, bookmarks, lines: fragmentsOf(page.words.filter(isLevel)) };
  });
  const allLines = samples.flatMap(({ lines }) => lines);
  const body = bodyOf(allLines);

  const edges = samples.flatMap(({ index, page, lines }) => edgeRows(lines, index, page.height));
  const headings = samples.flatMap(({ index, page, lines, bookmarks = [] }) => {
    const { content } = findFurniture(lines, [], { index, height: page.height, body, sample: edges });
    const pieces = passagesOf(readingOrder(wholeLines(content), { em: body.size }), { body, starts: () => false });
    return [
      ...findHeadings(pieces, {
        body,
        pageIndex: index,
        bookmarks,
        isPlain: false,
      }).headings.values(),
    ];
  });
  return {
    body,
    scale: scaleOf(headings, body),
    edges,
    stamps: stampsOf(samples, edges, body),
    logos: logosOf(samples),
    compounds: compoundsIn(allLines),
  };
}
