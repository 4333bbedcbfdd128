/** Finds the columns of a table from its upright edges and from the white space between its phrases. */

import { firstWhere } from '../../shared/sorted.js';
import { centreX, centreY, gapBetween, groupBy, median, union, width } from '../geometry.js';
import type { Box } from '../page.js';
import { flatMap, share, splitWhere, times } from '../tally.js';
import { coverage, REACH, spans, type Edge } from './edges.js';
import { textLine, phrasesOf, type TextLine } from './lines.js';
import { Phrase } from './phrases.js';
import { isValue, startsLower } from './text.js';

/** The boundary between two columns. */
export interface Cut {
  x: number;
  /** The edges that mark it; none if it is only white space. */
  walls: Edge[];
}

/** The first and last column of something. */
export interface Range {
  first: number;
  last: number;
}

interface Valley {
  left: number;
  right: number;
  /** The phrases that lie across it. */
  cover: number;
}

/** Points by which text may overhang its column. */
const OVERHANG = 1.5;
/** The least width of a gutter, in ems. */
const MIN_GUTTER = 0.12;
/** Points by which a word may miss the side of a column and be flush with it. */
const FLUSH = 0.5;
/** The widest plain space, in ems. */
const WORD_SPACE = 0.3;
/** Between walls, a further gutter must part this share of the lines. */
const WALLED_SUPPORT = 0.6;
/** Spanning heads lie in tiers no deeper than this. */
const MAX_TIERS = 12;

export const columnAt = (cuts: Cut[], x: number) => firstWhere(cuts, (cut) => cut.x > x);

export function rangeOf(cuts: Cut[], box: Box): Range {
  const slack = Math.min(OVERHANG, width(box) / 2);
  return { first: columnAt(cuts, box.left + slack), last: columnAt(cuts, box.right - slack) };
}

export const isWalled = (cut: Cut, y: number) => cut.walls.some((wall) => spans(wall, y));

export function findCuts(lines: TextLine[], upright: Edge[]): Cut[] {
  const size = median(lines.map((line) => line.size));
  const walls = wallCuts(lines, upright, size);
  const rows = lines.filter((line) => line.phrases.length > 1);
  const bays = groupBy(phrasesOf(rows), (phrase) => {
    const { first, last } = rangeOf(walls, phrase);
    return first === last ? first : -1;
  });
  bays.delete(-1);
  const lineNumbers = new Map<Phrase, number>();
  rows.forEach((line, i) => line.phrases.forEach((phrase) => lineNumbers.set(phrase, i)));
  const holdsPairs = (phrases: Phrase[]) =>
    phrases.some((phrase, i) => i > 0 && lineNumbers.get(phrase) === lineNumbers.get(phrases[i - 1]!));
  const gutters = [...bays.values()].filter(holdsPairs).flatMap((phrases) => {
    const found = separating(valleys(phrases, size, 0), phrases, lineNumbers);
    return walls.length > 0 ? found.filter((valley) => isClear(valley, phrases, lineNumbers)) : found;
  });
  const loose = phrasesOf(lines.filter((line) => line.phrases.length === 1));
  return walls.concat(gutters.map((valley) => ({ x: clearestX(valley, loose), walls: [] }))).sort((a, b) => a.x - b.x);
}

/** One cut for each upright line with a column of text on both sides. */
function wallCuts(lines: TextLine[], upright: Edge[], size: number): Cut[] {
  if (upright.length === 0) return [];
  const phrases = phrasesOf(lines);
  const all = splitWhere(upright, (edge, previous) => edge.at - previous.at > REACH)
    .map((walls) => ({ x: median(walls.map((wall) => wall.at)), walls }))
    .filter((cut) => lines.some((line) => isWalled(cut, centreY(line))));
  const ranges = phrases.map((phrase) => rangeOf(all, phrase));
  const used = new Set(ranges.filter(({ first, last }) => first === last).map(({ first }) => first));
  const firstUsed = Math.min(...used);
  const lastUsed = Math.max(...used);
  const groups = splitWhere([...all.keys()], (index) => used.has(index));

  return groups
    .filter((group) => group[0]! >= firstUsed && group[0]! < lastUsed)
    .map((group) => {
      const cuts = group.map((index) => all[index]!);
      const { x } = cuts.reduce((best, cut) => (coverage(cut.walls) > coverage(best.walls) ? cut : best));
      return { x, walls: cuts.filter((cut) => Math.abs(cut.x - x) < 2 * size).flatMap((cut) => cut.walls) };
    });
}

/** For each stretch between two ends of phrases, how many phrases lie across it. */
function profile(phrases: Phrase[]): Valley[] {
  const lefts = new Float64Array(phrases.map((phrase) => phrase.left)).sort();
  const rights = new Float64Array(phrases.map((phrase) => phrase.right)).sort();
  const stretches: Valley[] = [];
  let [begun, ended, left] = [1, 0, lefts[0]!];
  while (ended < rights.length) {
    const cover = begun - ended;
    const right = begun < lefts.length && lefts[begun]! <= rights[ended]! ? lefts[begun++]! : rights[ended++]!;
    stretches.push({ left, right, cover });
    left = right;
  }
  return stretches;
}

/** Gutters from left to right. The emptiest come first; the phrases across them span, and hide no further ones. */
function valleys(phrases: Phrase[], size: number, tier: number): Valley[] {
  if (phrases.length < 2 || tier > MAX_TIERS) return [];
  const stretches = profile(phrases);
  const peaks = (list: Valley[]) => {
    let peak = 0;
    return list.map(({ cover }) => (peak = Math.max(peak, cover)));
  };
  const before = peaks(stretches);
  const after = peaks(stretches.toReversed()).reverse();
  const dips = stretches.filter(
    ({ left, right, cover }, i) =>
      right - left >= MIN_GUTTER * size &&
      cover < (stretches[i - 1]?.cover ?? 0) &&
      cover < (stretches[i + 1]?.cover ?? 0) &&
      2 * cover < Math.min(before[i]!, after[i]!),
  );
  if (dips.length === 0) return [];
  const least = dips.reduce((lowest, dip) => Math.min(lowest, dip.cover), Infinity);
  const found = dips.filter((dip) => dip.cover === least);
  const sides = sortedInto(found, phrases);
  return flatMap(sides, (side, i) => valleys(side, size, tier + 1).concat(found[i] ?? []));
}

/** The phrases before, between and after gutters, less those across one. */
function sortedInto(gutters: Valley[], phrases: Phrase[]): Phrase[][] {
  const columns = times(gutters.length + 1, (): Phrase[] => []);
  for (const phrase of phrases) {
    const column = firstWhere(gutters, (gutter) => gutter.left >= phrase.right);
    if (column === 0 || phrase.left >= gutters[column - 1]!.right) columns[column]!.push(phrase);
  }
  return columns;
}

/**
 * Drops each gutter whose two sides never share a line, as between a head and the numbers under it. Numbers lie to
 * the right of their head, so pairs are made from the right. Then a stray phrase joins the nearer column.
 */
function separating(gutters: Valley[], phrases: Phrase[], lineNumbers: Map<Phrase, number>): Valley[] {
  const columns = sortedInto(gutters, phrases).map((column) => column.map((phrase) => lineNumbers.get(phrase)!));
  const lastHeadLine = lineNumbers.get(phrases[0]!)! + 2;
  const isLong = columns.some((lines) => lines.length > 4);
  const isStray = (x: number) => isLong && columns[x]!.length === 1 && columns[x]![0]! > lastHeadLine;
  const breadth = (i: number) => (gutters[i] ? gutters[i].right - gutters[i].left : Infinity);
  const kept: Valley[] = [];
  let right = new Set(columns.at(-1));
  for (let i = gutters.length - 1; i >= 0; i--) {
    const holdsStray = (isStray(i) && breadth(i) < breadth(i - 1)) || (isStray(i + 1) && breadth(i) <= breadth(i + 1));
    if (!holdsStray && columns[i]!.some((line) => right.has(line))) {
      kept.push(gutters[i]!);
      right = new Set();
    }
    for (const line of columns[i]!) right.add(line);
  }
  return kept.reverse();
}

/** Whether a gutter between two walls is more than the chance gaps of justified text. */
function isClear(gutter: Valley, phrases: Phrase[], lineNumbers: Map<Phrase, number>): boolean {
  const lines = [...groupBy(phrases, (phrase) => lineNumbers.get(phrase)).values()];
  const parted = lines.filter((line) => line[0]!.right <= gutter.left && line.at(-1)!.left >= gutter.right);
  const rightSides = parted.map((line) => line.find((phrase) => phrase.left >= gutter.right)!);
  const numbers = share(rightSides, (phrase) => phrase.value && !phrase.text.startsWith('(')) > WALLED_SUPPORT;
  return parted.length >= Math.max(2, WALLED_SUPPORT * lines.length) && (numbers || 4 * gutter.cover <= parted.length);
}

/** The middle of what is left of a gutter by lone lines that reach into it. */
function clearestX(gutter: Valley, loose: Phrase[]): number {
  const left = loose.reduce((x, { right }) => (right > x && right < gutter.right ? right : x), gutter.left);
  const right = loose.reduce((x, phrase) => (phrase.left < x && phrase.left > left ? phrase.left : x), gutter.right);
  return (left + right) / 2;
}

/** The box around the phrases that lie wholly in each column. */
export function columnBoxes(lines: TextLine[], cuts: Cut[]): (Box | undefined)[] {
  const columns = times(cuts.length + 1, (): Phrase[] => []);
  for (const phrase of phrasesOf(lines)) {
    const { first, last } = rangeOf(cuts, phrase);
    if (first === last) columns[first]!.push(phrase);
  }
  return columns.map((phrases) => (phrases.length > 0 ? union(phrases) : undefined));
}

/** Parts the phrases that hold several closely set cells. */
export function partCrowded(lines: TextLine[], cuts: Cut[]): TextLine[] {
  const boxes = columnBoxes(lines, cuts);
  const isAt = (x: number, edge: number | undefined) => edge !== undefined && Math.abs(x - edge) < FLUSH;
  const part = (phrase: Phrase): Phrase[] => {
    const { first, last } = rangeOf(cuts, phrase);
    if (first === last || phrase.words[0]!.angle !== 0) return [phrase];
    const pieces = splitWhere(phrase.words, (word, previous) => {
      const column = columnAt(cuts, centreX(word));
      const gap = gapBetween(previous, word);
      if (column === first || gap < MIN_GUTTER) return false;
      if (isValue(word.text) && isValue(previous.text) && column !== columnAt(cuts, centreX(previous))) return true;
      const flush = isAt(word.left, boxes[column]?.left) || isAt(previous.right, boxes[column - 1]?.right);
      return flush && (gap > WORD_SPACE || !startsLower(word.text));
    });
    // One word that is flush with a column, after a plain space, is chance.
    const isChance =
      pieces.length === 2 &&
      gapBetween(pieces[0]!.at(-1)!, pieces[1]![0]!) <= WORD_SPACE &&
      !phrase.words.some((word) => isValue(word.text));
    return pieces.length > 1 && !isChance ? pieces.map((words) => new Phrase(words)) : [phrase];
  };
  return lines.map((line) => {
    const phrases = flatMap(line.phrases, part);
    return phrases.length > line.phrases.length ? textLine(phrases, line.leaders) : line;
  });
}
