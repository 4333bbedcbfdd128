/** A page as the table finders see it: its edges, and the words that no table has taken yet. */

import type { Box, PageContent, Word } from '../page.js';
import { edgesOf, type Edges } from './edges.js';
import { linesOf, partOf, withTurnedText, type TextLine } from './lines.js';
import type { Setting } from './phrases.js';
import { share, times } from '../tally.js';

/** A part of the page that may be a table, and what suggests it. */
export interface Region {
  source: 'tags' | 'grid' | 'shading' | 'frame' | 'rules' | 'alignment';
  box: Box;
  lines: TextLine[];
}

/** A word's centre, and its place in the drawing order. */
interface Spot {
  x: number;
  y: number;
  order: number;
  word: Word;
}

/** Words are looked up by the level strip of the page that they lie in. */
const STRIPS = 128;
/** The share of words after a space character that shows that a page has them. */
const SPACED = 0.02;
const TYPEWRITTEN = 0.9;

/** Each index is built on first use, so that a page of prose pays for none. */
export class Sheet implements Setting {
  readonly edges: Edges;
  readonly height: number;
  readonly spaced: boolean;
  /** It was read by OCR, so the order of its words is a guess. */
  readonly scanned: boolean;
  readonly #words: Word[];
  readonly #taken = new Set<Word>();
  /** The words whose centre lies in each strip. */
  #strips: Spot[][] | undefined;
  #order: Map<Word, number> | undefined;
  /** The lines that were left when so many words were taken. */
  #free: { lines: TextLine[]; taken: number } | undefined;
  #typewritten: boolean | undefined;

  constructor(page: PageContent) {
    this.edges = edgesOf(page);
    this.height = page.height;
    this.scanned = page.words[0]?.confidence !== undefined;
    this.spaced = share(page.words, (word) => word.spaceBefore) > SPACED;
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
  }

  /** Nearly all of the page is in a fixed-width font, which then marks no code. */
  get typewritten(): boolean {
    return (this.#typewritten ??= share(this.#words, (word) => word.font.monospace) > TYPEWRITTEN);
  }

  /** In drawing order. */
  freeWords(): Word[] {
    return this.#taken.size > 0 ? this.#words.filter((word) => !this.#taken.has(word)) : this.#words;
  }

  /** The level lines of the whole page, top down. */
  freeLines(): TextLine[] {
    const isFree = (word: Word) => !this.#taken.has(word);
    if (!this.#free) this.#free = { lines: linesOf(this.freeWords(), this), taken: this.#taken.size };
    else if (this.#free.taken < this.#taken.size) {
      const lines = this.#free.lines.map((line) => partOf(line, isFree)).filter((line) => line !== undefined);
      this.#free = { lines, taken: this.#taken.size };
    }
    return this.#free.lines;
  }

  /** The free words whose centre lies in a box, in drawing order. */
  wordsIn({ left, top, right, bottom }: Box): Word[] {
    const strips = (this.#strips ??= this.#index());
    const found: Spot[] = [];
    for (let strip = this.#stripAt(top); strip <= this.#stripAt(bottom); strip++) {
      for (const spot of strips[strip]!) {
        const { x, y, word } = spot;
        if (x >= left && x <= right && y >= top && y <= bottom && !this.#taken.has(word)) found.push(spot);
      }
    }
    return found.sort((a, b) => a.order - b.order).map(({ word }) => word);
  }

  #index(): Spot[][] {
    const strips = times(STRIPS + 1, (): Spot[] => []);
    this.#words.forEach((word, order) => {
      const spot = { x: (word.left + word.right) / 2, y: (word.top + word.bottom) / 2, order, word };
      strips[this.#stripAt(spot.y)]!.push(spot);
    });
    return strips;
  }

  #stripAt(y: number): number {
    return Math.floor(STRIPS * Math.min(1, Math.max(0, y / this.height))) || 0;
  }

  linesIn(box: Box): TextLine[] {
    const words = this.wordsIn(box);
    return words.length > 0 ? withTurnedText(linesOf(words, this), words) : [];
  }
}
