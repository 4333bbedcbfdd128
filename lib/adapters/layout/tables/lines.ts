/** Baselines as rows of phrases. */

import { firstWhere } from '../../shared/sorted.js';
import { byLeft, centreX, centreY, gapBetween, median, overlapY } from '../geometry.js';
import { wordRows } from '../lines.js';
import { directionOf, isLevel } from '../orientation.js';
import type { Box, Word } from '../page.js';
import { isCaption, isSourceNote } from '../patterns.js';
import { flatMap, flatten, splitWhere } from '../tally.js';
import { cutIntoPhrases, Phrase, type Setting } from './phrases.js';
import { isLeader, isPageNumber, isTypedRule } from './text.js';

export interface TextLine extends Box {
  /** From left to right; never empty. */
  phrases: Phrase[];
  size: number;
  /** Dot leaders, which lead the eye and say nothing. */
  leaders: Word[];
}

const LEADER_DOTS = 4;
/** Where the margins that hold running heads begin, as shares of the page's height. */
const MARGIN = { top: 0.16, bottom: 0.92 };
/** Turned text this much larger than a table's lies over it and is no part of it. */
const WATERMARK_SIZE = 1.6;
/** Further runs of turned text are left to the page. */
const MAX_TURNED_RUNS = 1000;

export const hasGap = (line: TextLine) => line.phrases.length > 1;

export const phrasesOf = (lines: TextLine[]) => flatMap(lines, (line) => line.phrases);

export const wordsOf = (lines: TextLine[]) =>
  flatMap(phrasesOf(lines), (phrase) => phrase.words).concat(flatMap(lines, (line) => line.leaders));

/** A caption or a note, which stays outside its table. */
export function isTitle({ phrases }: TextLine): boolean {
  if (phrases.length > 2) return false;
  const text = phrases.map((phrase) => phrase.text).join(' ');
  return isCaption(text) || isSourceNote(text);
}

/** A short line in the page's top or bottom margin with a page number at one end. */
export function mayBeRunningHead({ top, phrases }: TextLine, pageHeight: number): boolean {
  const inMargin = top < MARGIN.top * pageHeight || top > MARGIN.bottom * pageHeight;
  return inMargin && phrases.length <= 3 && [phrases[0]!, phrases.at(-1)!].some(({ text }) => isPageNumber(text));
}

export function textLine(phrases: Phrase[], leaders: Word[] = []): TextLine {
  const line = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, phrases, size: 0, leaders };
  for (const phrase of phrases) {
    line.left = Math.min(line.left, phrase.left);
    line.top = Math.min(line.top, phrase.top);
    line.right = Math.max(line.right, phrase.right);
    line.bottom = Math.max(line.bottom, phrase.bottom);
    line.size = Math.max(line.size, phrase.size);
  }
  return line;
}

/** What is left of a line with only the words that it `keeps`. */
export function partOf(line: TextLine, keeps: (word: Word) => boolean): TextLine | undefined {
  if (line.phrases.every(({ words }) => words.every(keeps)) && line.leaders.every(keeps)) return line;
  const phrases: Phrase[] = [];
  for (const phrase of line.phrases) {
    const words = phrase.words.filter(keeps);
    if (words.length > 0) phrases.push(words.length < phrase.words.length ? new Phrase(words) : phrase);
  }
  return phrases.length > 0 ? textLine(phrases, line.leaders.filter(keeps)) : undefined;
}

/** The lines of the level words among some in drawing order, top down. */
export function linesOf(words: Word[], setting: Setting): TextLine[] {
  const lines: TextLine[] = [];
  for (const row of wordRows(words.filter(isLevel))) {
    const { text, leaders } = partLeaders(row);
    if (text.length > 0) lines.push(textLine(cutIntoPhrases(text, setting), leaders));
  }
  return lines;
}

/** OCR reads a piece of a rule as a bar or a tilde. */
const isMisreadRule = (word: Word) => word.confidence !== undefined && /^[|~]+$/.test(word.text);

const isFiller = (word: Word) => isLeader(word.text) || isTypedRule(word.text) || isMisreadRule(word);

function isLeaderRun(run: Word[]): boolean {
  if (!isFiller(run[0]!)) return false;
  const dots = run.slice(0, LEADER_DOTS).reduce((sum, word) => sum + word.text.replaceAll('…', '...').length, 0);
  return dots >= LEADER_DOTS || isMisreadRule(run[0]!);
}

function partLeaders(row: Word[]): { text: Word[]; leaders: Word[] } {
  if (!row.some((word, i) => isFiller(word) && (word.text !== '.' || row[i + 1]?.text === '.'))) {
    return { text: row, leaders: [] };
  }
  const runs = splitWhere(
    row,
    (word, previous) => !isFiller(word) || !isFiller(previous) || gapBetween(previous, word) > 1,
  );
  return { text: flatten(runs.filter((run) => !isLeaderRun(run))), leaders: flatten(runs.filter(isLeaderRun)) };
}

/** Adds turned text, such as slanted column heads. Each run stands on the line at its foot, as wide as its start. */
export function withTurnedText(lines: TextLine[], words: Word[]): TextLine[] {
  if (words.every(isLevel)) return lines;
  const largest = WATERMARK_SIZE * median(lines.map((line) => line.size));
  const turned = words.filter((word) => !isLevel(word) && word.size <= largest);
  const result = [...lines];
  for (const run of splitWhere(turned, (word, previous) => !follows(word, previous)).slice(0, MAX_TURNED_RUNS)) {
    const phrase = new Phrase(run);
    phrase.top = phrase.bottom - phrase.size;
    if (directionOf(run[0]!) % 90 !== 0) phrase.right = phrase.left + phrase.size;
    const at = firstWhere(result, (line) => line.bottom > centreY(phrase));
    const host = result[at] && result[at].top < centreY(phrase) ? result[at] : undefined;
    result.splice(at, host ? 1 : 0, textLine([...(host?.phrases ?? []), phrase].sort(byLeft), host?.leaders));
  }
  return result;
}

function follows(word: Word, previous: Word): boolean {
  const turn = (word.angle * Math.PI) / 180;
  const [dx, dy] = [centreX(word) - centreX(previous), centreY(word) - centreY(previous)];
  const aside = Math.abs(dy * Math.cos(turn) - dx * Math.sin(turn));
  return word.angle === previous.angle && aside < word.size / 2 && overlapY(word, previous) > -word.size;
}
