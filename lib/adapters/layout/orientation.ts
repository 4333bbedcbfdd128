/** Turns text upright, so that every other stage sees level lines that follow each other downwards. */

import { centreX, centreY, commonest, groupBy, height, width } from './geometry.js';
import type { Box, PageContent, Word } from './page.js';

/** Text that leans less than this many degrees, as on a scan, is level. */
const LEAN = 4;

/** A word's direction from 0 to 359, snapped to a right angle if it is near one. */
export function directionOf({ angle }: Word): number {
  if (angle === 0) return 0;
  const square = Math.round(angle / 90) * 90;
  return ((Math.abs(angle - square) <= LEAN ? square : angle) + 720) % 360;
}

export const isLevel = (word: Word) => directionOf(word) === 0;

export const mainDirection = (words: readonly Word[]) =>
  words.every((word) => word.angle === 0) ? 0 : (commonest(words, directionOf, (word) => word.text.length) ?? 0);

/** Where `box` lies once a page of the given size has been turned anticlockwise by a right angle or several. */
export function turnBox(box: Box, degrees: number, page: { width: number; height: number }): Box {
  const { left, top, right, bottom } = box;
  const { width: w, height: h } = page;
  if (degrees === 90) return { left: top, top: w - right, right: bottom, bottom: w - left };
  if (degrees === 180) return { left: w - right, top: h - bottom, right: w - left, bottom: h - top };
  if (degrees === 270) return { left: h - bottom, top: left, right: h - top, bottom: right };
  return { left, top, right, bottom };
}

export function turnPage(page: PageContent, degrees: number): PageContent {
  if (degrees === 0) return page;
  const sideways = degrees !== 180;
  const turned = <T extends Box>(box: T): T => ({ ...box, ...turnBox(box, degrees, page) });
  return {
    ...page,
    width: sideways ? page.height : page.width,
    height: sideways ? page.width : page.height,
    words: page.words.map((word) => ({ ...turned(word), angle: (directionOf(word) - degrees + 360) % 360 })),
    rules: page.rules.map((rule) => ({ ...turned(rule), horizontal: rule.horizontal !== sideways })),
    shapes: page.shapes.map(turned),
    images: page.images.map(turned),
  };
}

/** A copy of a word at any angle, turned about the page's corner until it is level. */
export function levelled(word: Word): Word {
  const radians = (directionOf(word) * Math.PI) / 180;
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  const x = centreX(word) * cos + centreY(word) * sin;
  const y = centreY(word) * cos - centreX(word) * sin;
  // The box encloses the slanted word, so its sides add up to (length + size) * (|cos| + |sin|).
  const length = Math.max(0, (width(word) + height(word)) / (Math.abs(cos) + Math.abs(sin)) - word.size);
  const half = word.size / 2;
  return { ...word, angle: 0, left: x - length / 2, right: x + length / 2, top: y - half, bottom: y + half };
}

/** The words of each direction, in the order in which the directions first appear. */
export const byDirection = (words: readonly Word[]) => groupBy(words, directionOf);
