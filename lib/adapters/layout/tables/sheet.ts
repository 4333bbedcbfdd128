/** A page as the table finders see it: its edges, and the words that no table has taken yet. */

import { centreX, centreY } from '../geometry.js';
import type { Box, PageContent, Word } from '../page.js';
import { edgesIn, edgesOf, type Edges } from './edges.js';
import { linesOf, partOf, withTurnedText, type TextLine } from './lines.js';
import { between } from './tally.js';

/** A part of the page that may be a table, and what suggests it. */
export interface Region {
  source: 'tags' | 'grid' | 'shading' | 'frame' | 'rules' | 'alignment';
  box: Box;
  lines: TextLine[];
}

/** A word's centre, and its place in the drawing order. */
interface Spot {
  word: Word;
  x: number;
  y: number;
  order: number;
}

/** Each index is built on first use, so that a page of prose pays for none. */
export class Sheet {
  readonly edges: Edges;
  readonly height: number;
  readonly #words: Word[];
  readonly #taken = new Set<Word>();
  #topDown: Spot[] | undefined;
  #order: Map<Word, number> | undefined;
  #freeLines: TextLine[] | undefined;

  constructor(page: PageContent) {
    this.edges = edgesOf(page);
    this.height = page.height;
    this.#words = page.words;
  }

  /** A word's place in the drawing order. */
  order(word: Word): number {
    if (!this.#order) {
      const order = (this.#order = new Map<Word, number>());
      this.#words.forEach((each, i) => order.set(each, i));
    }
    return this.#order.get(word)!;
  }

  take(words: Word[]): void {
    for (const word of words) this.#taken.add(word);
    const rest = (line: TextLine) => partOf(line, (word) => !this.#taken.has(word));
    this.#freeLines &&= this.#freeLines.map(rest).filter((line) => line !== undefined);
  }

  freeWords(): Word[] {
    return this.#taken.size > 0 ? this.#words.filter((word) => !this.#taken.has(word)) : this.#words;
  }

  /** The level lines of the whole page, top down. */
  freeLines(): TextLine[] {
    return (this.#freeLines ??= linesOf(this.freeWords(), this.edges.upright));
  }

  /** The free words whose centre lies in a box, in drawing order. */
  wordsIn({ left, top, right, bottom }: Box): Word[] {
    this.#topDown ??= this.#words
      .map((word, order) => ({ word, x: centreX(word), y: centreY(word), order }))
      .sort((a, b) => a.y - b.y);
    return between(this.#topDown, (spot) => spot.y, top, bottom)
      .filter(({ x, word }) => x >= left && x <= right && !this.#taken.has(word))
      .sort((a, b) => a.order - b.order)
      .map((spot) => spot.word);
  }

  linesIn(box: Box): TextLine[] {
    const words = this.wordsIn(box);
    return words.length > 0 ? withTurnedText(linesOf(words, edgesIn(this.edges, box).upright), words) : [];
  }
}
