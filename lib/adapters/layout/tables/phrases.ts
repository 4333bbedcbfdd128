/** Cuts a baseline into phrases: runs of words set so close that they belong to one cell. */

import { firstWhere } from '../../shared/sorted.js';
import { centreY, gapBetween } from '../geometry.js';
import type { Box, Word } from '../page.js';
import { flatten, share, splitWhere } from '../tally.js';
import { edgesBetween, spans, type Edge, type Edges } from './edges.js';
import { cellTag } from './tagged.js';
import { countWords, isBullet, isCurrencySign, isValue, startsLower } from './text.js';

/** What cutting needs to know of the page. */
export interface Setting {
  edges: Edges;
  /** Its words are parted by space characters, and not by gaps alone. */
  spaced: boolean;
  order(word: Word): number;
}

/** Gaps, in ems, that part two phrases. */
const GAP = { words: 0.75, monospace: 1.1, numbers: 0.38 };
/** A narrower gap, in ems, lies within a word. */
const SPACE = 0.12;
/** Words that overlap by this many ems are printed over one another. */
const OVERPRINT = 0.3;
/** Justification stretches no space beyond this many ems, and shows in this many equal spaces in a row. */
const STRETCH = { ems: 2.2, spaces: 4 };
const PROSE = { words: 5, ems: 10 };

/** Its text is spelled only when it is asked for, which for most lines of a page it never is. */
export class Phrase implements Box {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  readonly size: number = 0;
  #text: string | undefined;
  #value: boolean | undefined;

  constructor(readonly words: Word[]) {
    for (const word of words) {
      this.left = Math.min(this.left, word.left);
      this.top = Math.min(this.top, word.top);
      this.right = Math.max(this.right, word.right);
      this.bottom = Math.max(this.bottom, word.bottom);
      this.size = Math.max(this.size, word.size);
    }
  }

  get text(): string {
    return (this.#text ??= this.words.reduce(
      (text, word, i) => text + (i > 0 && gapBetween(this.words[i - 1]!, word) > SPACE ? ' ' : '') + word.text,
      '',
    ));
  }

  /** It is a number, or stands in for one. */
  get value(): boolean {
    return (this.#value ??= isValue(this.text));
  }

  get bold(): boolean {
    return this.words[0]!.font.bold && this.words[this.words.length >> 1]!.font.bold;
  }
}

export const isProse = (phrase: Box & Pick<Phrase, 'size' | 'text'>) =>
  phrase.right - phrase.left >= PROSE.ems * phrase.size && countWords(phrase.text, PROSE.words) >= PROSE.words;

/** `words` run from left to right. No phrase crosses an upright edge. */
export function cutIntoPhrases(words: Word[], setting: Setting): Phrase[] {
  const y = centreY(words[0]!);
  const walls = edgesBetween(setting.edges.upright, words[0]!.left, words.at(-1)!.right).filter((edge) =>
    spans(edge, y),
  );
  if (walls.length === 0) return cutAtGaps(words, setting);
  const drawn = walls.filter((wall) => wall.drawn);
  const overprinted = words.some((word, i) => i > 0 && gapBetween(words[i - 1]!, word) < -OVERPRINT);
  const overflows = overprinted && words.some((word) => edgesBetween(drawn, word.left + 1, word.right - 1).length > 0);
  const bays = overflows
    ? penStrokes(words, setting)
    : splitWhere(words, (word, previous) => isWalledOff(previous, word, walls));
  const phrases: Phrase[] = [];
  for (const bay of bays) for (const phrase of cutAtGaps(bay, setting)) phrases.push(clipped(phrase, drawn));
  return phrases.sort((a, b) => a.left - b.left);
}

/** A rule parts two words even if the first overruns it; the edge of some shading only if it lies in a real gap. */
function isWalledOff(before: Word, after: Word, walls: Edge[]): boolean {
  const gap = gapBetween(before, after);
  const from = Math.min(before.left + before.size / 2, (before.left + before.right) / 2);
  for (let i = firstWhere(walls, ({ at }) => at >= from); i < walls.length && walls[i]!.at <= after.left + 1; i++) {
    const { drawn, at } = walls[i]!;
    if (drawn ? gap > -OVERPRINT : gap > GAP.numbers && at > before.right - 1) return true;
  }
  return false;
}

/** Where a cell overflows into the next, only the pen's jump back tells their words apart. */
function penStrokes(words: Word[], setting: Setting): Word[][] {
  const drawn = words.toSorted((a, b) => setting.order(a) - setting.order(b));
  return splitWhere(drawn, (word, previous) => gapBetween(previous, word) < -SPACE);
}

/** A phrase that overflows a wall still belongs to the cell that it starts in. */
function clipped(phrase: Phrase, walls: Edge[]): Phrase {
  const wall = edgesBetween(walls, phrase.left + phrase.size, phrase.right)[0];
  if (wall) phrase.right = wall.at - 1;
  return phrase;
}

function cutAtGaps(words: Word[], { spaced }: Setting): Phrase[] {
  let stretched: Set<Word> | undefined;
  const phrases: Phrase[] = [];
  let start = 0;
  for (let i = 1; i < words.length; i++) {
    const before = words[i - 1]!;
    const after = words[i]!;
    const retagged = before.tag !== after.tag && cellTag(before) !== cellTag(after) && !isAmount(before, after);
    const abuts = spaced && i - start === 1 && startsNextCell(before, after);
    if (
      retagged ||
      abuts ||
      (isSetOff(before, after, i - start === 1) && !(stretched ??= afterStretchedSpaces(words)).has(after))
    ) {
      phrases.push(new Phrase(words.slice(start, (start = i))));
    }
  }
  phrases.push(new Phrase(start > 0 ? words.slice(start) : words));
  return phrases;
}

/** In a printed sheet a number ends at its cell's edge and the next cell's text starts there, with no space typed. */
const startsNextCell = (number: Word, after: Word) =>
  !after.spaceBefore &&
  after.size === number.size &&
  gapBetween(number, after) > SPACE &&
  /[\d%]$/.test(number.text) &&
  isValue(number.text);

const isAmount = (sign: Word, number: Word) => isCurrencySign(sign.text) && isValue(number.text);

/** A bullet or currency sign that is `alone` so far stays with what follows it, however far off that is. */
function isSetOff(before: Word, after: Word, alone: boolean): boolean {
  const gap = gapBetween(before, after);
  if (gap <= GAP.numbers) return false;
  if (alone && (isBullet(before.text) || isAmount(before, after))) return false;
  if (gap > (before.font.monospace && after.font.monospace ? GAP.monospace : GAP.words)) return true;
  return (
    alone && /\d%?$/.test(before.text) && /^[-−\p{Sc}]?\.?\d/u.test(after.text) && isValue(before.text + after.text)
  );
}

/** The words of justified prose, whose spaces are wide but all alike. */
function afterStretchedSpaces(words: Word[]): Set<Word> {
  if (words.length <= STRETCH.spaces) return new Set();
  const spaces = words.slice(1).map((word, i) => ({ word, ems: gapBetween(words[i]!, word) }));
  const alike = splitWhere(
    spaces.filter(({ ems }) => ems > SPACE),
    ({ ems }, previous) => Math.abs(ems - previous.ems) > 0.1 * ems,
  );
  const justified = alike.filter(
    (run) =>
      run.length >= STRETCH.spaces &&
      run[0]!.ems > GAP.numbers &&
      run[0]!.ems < STRETCH.ems &&
      share(run, ({ word }) => startsLower(word.text)) > 0.5,
  );
  return new Set(flatten(justified).map(({ word }) => word));
}
