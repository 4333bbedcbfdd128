/** A page as the table finders see it: its edges, and the words that no table has taken yet. */

import { BoxGrid } from '../../shared/box-grid.js';
import { isRecognized } from '../look.js';
import type { Box, PageContent, Word } from '../page.js';
import { share } from '../tally.js';
import { edgesOf, type Edges } from './edges.js';
import { linesOf, partOf, withTurnedText, type TextLine } from './lines.js';
import type { Setting } from './phrases.js';

/** A part of the page that may be a table, and what suggests it. */
export interface Region {
  source: 'tags' | 'grid' | 'shading' | 'frame' | 'rules' | 'alignment';
  box: Box;
  lines: TextLine[];
}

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
  #grid: BoxGrid<Word> | undefined;
  #order: Map<Word, number> | undefined;
  /** The lines that were left when so many words were taken. */
  #free: { lines: TextLine[]; taken: number } | undefined;
  #typewritten: boolean | undefined;

  constructor(page: PageContent) {
    this.edges = edgesOf(page);
    this.height = page.height;
    this.scanned = isRecognized(page.words);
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
  wordsIn(box: Box): Word[] {
    return (this.#grid ??= new BoxGrid(this.#words)).within(box).filter((word) => !this.#taken.has(word));
  }

  linesIn(box: Box): TextLine[] {
    const words = this.wordsIn(box);
    return words.length > 0 ? withTurnedText(linesOf(words, this), words) : [];
  }
}
