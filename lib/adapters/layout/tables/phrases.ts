/** Cuts baselines into phrases: runs of words set so close that they belong to one cell. */

import { centreX, centreY, union, width } from '../geometry.js';
import { rowsOf } from '../lines.js';
import type { Box, Word } from '../page.js';
import { edgesBetween, spans, type Edge } from './edges.js';
import { cellTag } from './tagged.js';
import { firstWhere, splitWhere } from './tally.js';
import { countWords, isBullet, isCurrencySign, isLeader, isTypedRule, isValue } from './text.js';

export interface Phrase extends Box {
  words: Word[];
  text: string;
  size: number;
  bold: boolean;
  /** It is a number, or stands in for one. */
  value: boolean;
}

/** The phrases of one baseline, from left to right. */
export interface TextLine extends Box {
  phrases: Phrase[];
  size: number;
  /** Dot leaders, which lead the eye and say nothing. */
  leaders: Word[];
}

/** Gaps, in ems, that part two phrases. */
const GAP = { words: 0.75, monospace: 1.1, numbers: 0.38 };
/** A narrower gap, in ems, lies within a word. */
const SPACE = 0.12;
const LEADER_DOTS = 4;
const PROSE_WORDS = 5;
const PROSE_EMS = 10;

export const isProse = (phrase: Phrase) =>
  width(phrase) >= PROSE_EMS * phrase.size && countWords(phrase.text) >= PROSE_WORDS;

export const wordsOf = (lines: TextLine[]) =>
  lines.flatMap((line) => line.phrases.flatMap((phrase) => phrase.words).concat(line.leaders));

export const phrasesOf = (lines: TextLine[]) => lines.flatMap((line) => line.phrases);

export function phraseOf(words: Word[]): Phrase {
  let text = '';
  let size = 0;
  words.forEach((word, i) => {
    text += i > 0 && word.left - words[i - 1]!.right > SPACE * word.size ? ` ${word.text}` : word.text;
    size = Math.max(size, word.size);
  });
  const { left, top, right, bottom } = union(words);
  return { left, top, right, bottom, words, text, size, bold: words[0]!.font.bold, value: isValue(text) };
}

export function lineOf(phrases: Phrase[], leaders: Word[] = []): TextLine {
  const { left, top, right, bottom } = union(phrases);
  const size = phrases.reduce((largest, phrase) => Math.max(largest, phrase.size), 0);
  return { left, top, right, bottom, phrases, size, leaders };
}

/** The lines of some words, top down. No phrase crosses one of the `walls`. */
export function linesOf(words: Word[], walls: Edge[]): TextLine[] {
  return rowsOf(words.filter((word) => word.angle === 0)).flatMap((row) => {
    const leaders = leadersIn(row.words);
    const text = leaders.size > 0 ? row.words.filter((word) => !leaders.has(word)) : row.words;
    if (text.length === 0) return [];
    const runs = splitWhere(text, (word, previous, run) => parted(previous, word, run.length === 1, walls));
    return [lineOf(runs.map(phraseOf), [...leaders])];
  });
}

/** Adds turned text, such as slanted column heads. Each run stands on the line at its foot, as wide as its start. */
export function withTurnedText(lines: TextLine[], words: Word[]): TextLine[] {
  const turned = words.filter((word) => word.angle !== 0);
  const result = [...lines];
  for (const run of splitWhere(turned, (word, previous) => !follows(word, previous))) {
    const phrase = { ...phraseOf(run), value: false };
    phrase.top = phrase.bottom - phrase.size;
    if (run[0]!.angle % 90 !== 0) phrase.right = phrase.left + phrase.size;
    const at = firstWhere(result, (line) => line.bottom > centreY(phrase));
    const host = result[at] && result[at].top < centreY(phrase) ? result[at] : undefined;
    const phrases = [...(host?.phrases ?? []), phrase].sort((a, b) => a.left - b.left);
    result.splice(at, host ? 1 : 0, lineOf(phrases, host?.leaders));
  }
  return result;
}

function follows(word: Word, previous: Word): boolean {
  const turn = (word.angle * Math.PI) / 180;
  const [dx, dy] = [centreX(word) - centreX(previous), centreY(word) - centreY(previous)];
  const aside = Math.abs(dy * Math.cos(turn) - dx * Math.sin(turn));
  const apart = Math.max(word.top - previous.bottom, previous.top - word.bottom);
  return word.angle === previous.angle && aside < word.size / 2 && apart < word.size;
}

function leadersIn(words: Word[]): Set<Word> {
  const isFiller = (word: Word) => isLeader(word.text) || isTypedRule(word.text);
  if (!words.some(isFiller)) return new Set();
  const runs = splitWhere(
    words,
    (word, previous) => !isFiller(word) || !isFiller(previous) || word.left - previous.right > word.size,
  );
  const dots = (run: Word[]) => run.reduce((sum, word) => sum + word.text.replaceAll('…', '...').length, 0);
  return new Set(runs.filter((run) => isFiller(run[0]!) && dots(run) >= LEADER_DOTS).flat());
}

function parted(before: Word, after: Word, alone: boolean, walls: Edge[]): boolean {
  const gap = (after.left - before.right) / Math.max(before.size, after.size);
  if (gap <= SPACE) return false;
  if (walls.length > 0) {
    const y = centreY(after);
    if (edgesBetween(walls, before.right - 1, after.left + 1).some((wall) => spans(wall, y))) return true;
  }
  if (before.tag !== after.tag && cellTag(before) !== cellTag(after)) return true;
  if (gap <= GAP.numbers) return false;
  if (isCurrencySign(after.text) && isValue(before.text)) return gap > GAP.words;
  if (alone && (isBullet(before.text) || (isCurrencySign(before.text) && isValue(after.text)))) return false;
  if (gap > (before.font.monospace && after.font.monospace ? GAP.monospace : GAP.words)) return true;
  return (
    alone && /\d%?$/.test(before.text) && /^[-−\p{Sc}]?\.?\d/u.test(after.text) && isValue(before.text + after.text)
  );
}
