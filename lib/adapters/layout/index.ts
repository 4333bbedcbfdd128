/** Page layout: from positioned words to blocks. Every function is pure. */

import type { Block } from '../../document/tree.js';
import type { OutlineEntry } from '../adapter.js';
import { commonest, runsOf, tenths, toBbox, union } from './geometry.js';
import { linesToInlines } from './inlines.js';
import { fragmentsOf } from './lines.js';
import type { Box, PageContent, Word } from './page.js';

export interface NumberedPage {
  /** From 0. */
  index: number;
  content: PageContent;
}

export interface Profile {
  bodySize: number;
  outline: readonly OutlineEntry[];
}

export interface Dropped {
  text: string;
  reason: string;
  box: Box;
  words: Word[];
}

export interface PageLayout {
  blocks: Block[];
  dropped: Dropped[];
}

/** The opening pages, which a preview reads anyway, and two facing pairs from further in. */
export function samplePages(pageCount: number): number[] {
  const [third, twoThirds] = [Math.floor(pageCount / 3), Math.floor((2 * pageCount) / 3)];
  const pages = new Set([0, 1, 2, third, third + 1, twoThirds, twoThirds + 1]);
  return [...pages].filter((index) => index < pageCount).sort((a, b) => a - b);
}

export function profileDocument(samples: readonly NumberedPage[], outline: readonly OutlineEntry[]): Profile {
  const words = samples.flatMap((page) => page.content.words);
  return {
    bodySize:
      commonest(
        words,
        (word) => tenths(word.size),
        (word) => word.text.length,
      ) ?? 0,
    outline,
  };
}

export function layoutPage({ content }: NumberedPage, profile: Profile): PageLayout {
  const paragraphs = runsOf(
    fragmentsOf(content.words),
    (last, line) => Math.abs(line.top - last.bottom) < profile.bodySize / 2,
  );
  const blocks = paragraphs.map((lines): Block => ({
    type: 'paragraph',
    inlines: linesToInlines(lines),
    provenance: { bbox: toBbox(union(lines)) },
  }));
  return { blocks, dropped: [] };
}
