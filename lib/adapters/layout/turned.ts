/** Text that runs across the page's main direction: axis labels, stamps in the margin and watermarks. */

import { paragraph } from '../../document/tree.js';
import { wordingOf } from './furniture.js';
import { overlapX, union } from './geometry.js';
import { linesToInlines } from './inlines.js';
import { fragmentsOf, type Line } from './lines.js';
import type { Body } from './look.js';
import { readingOrder, type Solid, solidOf } from './order.js';
import { byDirection, levelled } from './orientation.js';
import type { Box, Word } from './page.js';
import { isPassage, passagesOf, plainText } from './paragraphs.js';

export interface TurnedText extends Box {
  direction: number;
  /** Levelled. */
  lines: Line[];
  text: string;
}

/** Slanted type this many times the size of the body is a watermark. */
const WATERMARK_SIZE = 2.5;
const SIDE_MARGIN = 0.1;
const WEB_ADDRESS = /https?:|www\.|\b[a-z]{2,}\.[a-z]{2,}\.[a-z]{2,3}\b/;

export function turnedTexts(words: readonly Word[], body: Body): TurnedText[] {
  return [...byDirection(words)].flatMap(([direction, group]) => {
    const originals = new Map(group.map((word) => [levelled(word), word]));
    const columns = readingOrder(fragmentsOf([...originals.keys()]), { em: body.size });
    return passagesOf(columns, { body, starts: () => false })
      .filter(isPassage)
      .map((passage) => {
        const own = passage.lines.flatMap((line) => line.words.map((word) => originals.get(word) ?? word));
        return { direction, lines: passage.lines, text: plainText(passage), ...union(own) };
      });
  });
}

/** Whether it is a watermark, or stands in a side margin clear of `textArea`. */
export function isStamp(turned: TurnedText, textArea: Box, pageWidth: number, body: Body): boolean {
  if (turned.direction % 90 !== 0) return (turned.lines[0]?.size ?? 0) > WATERMARK_SIZE * body.size;
  const isMarginal = turned.right < SIDE_MARGIN * pageWidth || turned.left > (1 - SIDE_MARGIN) * pageWidth;
  return isMarginal && overlapX(turned, textArea) < 0;
}

/** Why a stamp can go. `seen` has the first sampled page of each stamp's and running line's wording. */
export function stampReason({ text }: TurnedText, pageIndex: number, seen: ReadonlyMap<string, number>) {
  const first = seen.get(wordingOf(text));
  if (first !== undefined && first < pageIndex) return `Stamp: turned text that page ${first + 1} also has`;
  return WEB_ADDRESS.test(text) ? 'Stamp: a web address turned into the side margin' : undefined;
}

export const turnedSolid = (turned: TurnedText): Solid => solidOf(turned, paragraph(linesToInlines(turned.lines)));
