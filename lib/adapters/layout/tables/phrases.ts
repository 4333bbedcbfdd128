/** Cuts baselines into phrases: runs of words set so close that they belong to one cell. */

import { byLeft, centreX, centreY, overlapY, union, width } from '../geometry.js';
import { wordRows } from '../lines.js';
import { directionOf } from '../orientation.js';
import type { Box, Word } from '../page.js';
import { edgesBetween, spans, type Edge } from './edges.js';
import { cellTag } from './tagged.js';
import { firstWhere, share, splitWhere } from './tally.js';
import {
  countWords,
  isBullet,
  isCaption,
  isCurrencySign,
  isLeader,
  isNote,
  isTypedRule,
  isValue,
  startsLower,
} from './text.js';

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
/** Justification stretches no space beyond this many ems, and shows in this many equal spaces in a row. */
const STRETCH = { ems: 2.2, spaces: 4 };
const LEADER_DOTS = 4;
const PROSE = { words: 5, ems: 10 };

export const isProse = (phrase: Phrase) =>
  width(phrase) >= PROSE.ems * phrase.size && countWords(phrase.text) >= PROSE.words;

/** A caption or a note, which stays outside its table. */
export function isTitle({ phrases }: TextLine): boolean {
  const text = phrases.map((phrase) => phrase.text).join(' ');
  return phrases.length <= 2 && (isCaption(text) || isNote(text));
}

export const hasGap = (line: TextLine) => line.phrases.length > 1;

export const phrasesOf = (lines: TextLine[]) => lines.flatMap((line) => line.phrases);

export const wordsOf = (lines: TextLine[]) =>
  lines.flatMap((line) => line.phrases.flatMap((phrase) => phrase.words).concat(line.leaders));

export function phraseOf(words: Word[]): Phrase {
  let text = '';
  let size = 0;
  words.forEach((word, i) => {
    text += i > 0 && gapBetween(words[i - 1]!, word) > SPACE ? ` ${word.text}` : word.text;
    size = Math.max(size, word.size);
  });
  const { left, top, right, bottom } = union(words);
  return {
    left,
    top,
    right,
    bottom,
    words,
    text,
    size,
    bold: words[0]!.font.bold && words[words.length >> 1]!.font.bold,
    value: isValue(text),
  };
}

export function textLine(phrases: Phrase[], leaders: Word[] = []): TextLine {
  const { left, top, right, bottom } = union(phrases);
  const size = phrases.reduce((largest, phrase) => Math.max(largest, phrase.size), 0);
  return { left, top, right, bottom, phrases, size, leaders };
}

/** The lines of the level words among some, top down. No phrase crosses one of the `walls`. */
export function linesOf(words: Word[], walls: Edge[]): TextLine[] {
  return wordRows(words.filter((word) => directionOf(word) === 0)).flatMap((row) => {
    const leaders = leadersIn(row);
    const text = leaders.size > 0 ? row.filter((word) => !leaders.has(word)) : row;
    return text.length > 0 ? textLine(cutIntoPhrases(text, walls), [...leaders]) : [];
  });
}

/** Adds turned text, such as slanted column heads. Each run stands on the line at its foot, as wide as its start. */
export function withTurnedText(lines: TextLine[], words: Word[]): TextLine[] {
  const turned = words.filter((word) => directionOf(word) !== 0);
  const result = [...lines];
  for (const run of splitWhere(turned, (word, previous) => !follows(word, previous))) {
    const phrase = { ...phraseOf(run), value: false };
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

/** In ems. */
const gapBetween = (before: Word, after: Word) => (after.left - before.right) / Math.max(before.size, after.size);

const isFiller = (word: Word) => isLeader(word.text) || isTypedRule(word.text);

function leadersIn(words: Word[]): Set<Word> {
  if (!words.some(isFiller)) return new Set();
  const runs = splitWhere(
    words,
    (word, previous) => !isFiller(word) || !isFiller(previous) || gapBetween(previous, word) > 1,
  );
  const dots = (run: Word[]) => run.reduce((sum, word) => sum + word.text.replaceAll('…', '...').length, 0);
  return new Set(runs.filter((run) => isFiller(run[0]!) && dots(run) >= LEADER_DOTS).flat());
}

function cutIntoPhrases(words: Word[], walls: Edge[]): Phrase[] {
  let stretched: Set<Word> | undefined;
  const parted = (word: Word, previous: Word, run: Word[]) =>
    isFenced(previous, word, walls) ||
    (isSetOff(previous, word, run.length === 1) && !(stretched ??= afterStretchedSpaces(words)).has(word));
  return splitWhere(words, parted).map(phraseOf);
}

/** A wall, or the end of a tagged cell, lies between the two. */
function isFenced(before: Word, after: Word, walls: Edge[]): boolean {
  if (before.tag !== after.tag && cellTag(before) !== cellTag(after)) return true;
  if (walls.length === 0 || gapBetween(before, after) <= SPACE) return false;
  return edgesBetween(walls, before.right - 1, after.left + 1).some((wall) => spans(wall, centreY(after)));
}

/** A bullet or currency sign that is `alone` so far stays with what follows it, however far off that is. */
function isSetOff(before: Word, after: Word, alone: boolean): boolean {
  const gap = gapBetween(before, after);
  if (gap <= GAP.numbers) return false;
  if (alone && (isBullet(before.text) || (isCurrencySign(before.text) && isValue(after.text)))) return false;
  if (gap > (before.font.monospace && after.font.monospace ? GAP.monospace : GAP.words)) return true;
  return (
    alone && /\d%?$/.test(before.text) && /^[-−\p{Sc}]?\.?\d/u.test(after.text) && isValue(before.text + after.text)
  );
}

/** The words of justified prose, whose spaces are wide but all alike. */
function afterStretchedSpaces(words: Word[]): Set<Word> {
  const spaces = words.slice(1).map((word, i) => ({ word, ems: gapBetween(words[i]!, word) }));
  const alike = splitWhere(
    spaces.filter(({ ems }) => ems > SPACE),
    ({ ems }, previous) => Math.abs(ems - previous.ems) > 0.1 * ems,
  );
  const justified = alike.filter(
    (run) =>
      run.length >= STRETCH.spaces &&
      run[0]!.ems < STRETCH.ems &&
      share(run, ({ word }) => startsLower(word.text)) > 0.5,
  );
  return new Set(justified.flat().map(({ word }) => word));
}
