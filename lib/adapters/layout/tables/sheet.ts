/** A page as the table finders see it: its edges, and the words that no table has taken yet. */

import { centreX, centreY } from '../geometry.js';
import type { Box, PageContent, Word } from '../page.js';
import { edgesIn, edgesOf, type Edges } from './edges.js';
import { linesOf, withTurnedText, type TextLine } from './phrases.js';
import { between } from './tally.js';

/** A part of the page that may be a table, and what suggests it. */
export interface Region {
  source: 'tags' | 'grid' | 'shading' | 'frame' | 'rules' | 'alignment';
  box: Box;
  lines: TextLine[];
}

export class Sheet {
  readonly edges: Edges;
  readonly #words: Word[];
  readonly #taken = new Set<Word>();
  #topDown: Word[] | undefined;
  #order: Map<Word, number> | undefined;

  constructor(page: PageContent) {
    this.edges = edgesOf(page);
    this.#words = page.words;
  }

  /** A word's place in the drawing order. */
  order(word: Word): number {
    this.#order ??= new Map(this.#words.map((each, i) => [each, i]));
    return this.#order.get(word)!;
  }

  take(words: Word[]): void {
    for (const word of words) this.#taken.add(word);
  }

  freeWords(): Word[] {
    return this.#words.filter((word) => !this.#taken.has(word));
  }

  wordsIn({ left, top, right, bottom }: Box): Word[] {
    this.#topDown ??= this.#words.toSorted((a, b) => centreY(a) - centreY(b));
    return between(this.#topDown, centreY, top, bottom).filter(
      (word) => centreX(word) >= left && centreX(word) <= right && !this.#taken.has(word),
    );
  }

  inDrawingOrder(box: Box): Word[] {
    return this.wordsIn(box).sort((a, b) => this.order(a) - this.order(b));
  }

  linesIn(box: Box): TextLine[] {
    const words = this.inDrawingOrder(box);
    return withTurnedText(linesOf(words, edgesIn(this.edges, box).upright), words);
  }
}
