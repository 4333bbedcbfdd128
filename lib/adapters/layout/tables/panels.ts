/** Parts a page at the gutters between its columns of prose, so that no table is looked for across one. */

import { between, firstWhere } from '../../shared/sorted.js';
import type { Word } from '../page.js';
import { count, countTurns, flatten, share } from '../tally.js';
import { spaceBetween } from './gaps.js';
import { hasGap, partOf, phrasesOf, type TextLine } from './lines.js';
import { isProse, type Phrase } from './phrases.js';
import type { Sheet } from './sheet.js';

/** White space that runs down from line `start` to just before line `end`. */
interface Gutter {
  left: number;
  right: number;
  start: number;
  end: number;
}

const MIN_GUTTER_EMS = 0.7;
/** White space across the page, in ems, that ends all gutters. */
const MAX_SPACE = 5;
const MIN_LINES = 3;
/** Baselines this many ems apart are level. */
const LEVEL = 0.15;
/** The share of a side's lines that are prose if it is a column of the page. */
const PROSE_SHARE = 0.3;
const MOST = 0.7;
const MAX_DEPTH = 6;
/** Only this many of the longest gutters are tried. */
const MAX_TRIED = 24;

export function panelsOf(lines: TextLine[], sheet: Sheet, depth = 0): TextLine[][] {
  if (count(lines, hasGap) < 2) return [];
  const gutters = depth < MAX_DEPTH && count(lines, hasGap) >= MIN_LINES ? guttersOf(lines) : [];
  for (const gutter of gutters.sort((a, b) => b.end - b.start - (a.end - a.start)).slice(0, MAX_TRIED)) {
    const beside = lines.slice(gutter.start, gutter.end);
    const left = side(beside, (word) => word.left < gutter.left);
    const right = side(beside, (word) => word.left >= gutter.left);
    if (!partsColumns(left, right, sheet)) continue;
    return [lines.slice(0, gutter.start), left, right, lines.slice(gutter.end)].flatMap((panel) =>
      panelsOf(panel, sheet, depth + 1),
    );
  }
  return [lines];
}

const side = (lines: TextLine[], holds: (word: Word) => boolean) =>
  lines.map((line) => partOf(line, holds)).filter((line) => line !== undefined);

function guttersOf(lines: TextLine[]): Gutter[] {
  const ended: Gutter[] = [];
  let open: Gutter[] = [];
  lines.forEach(({ phrases, size }, y) => {
    const gaps = phrases.map((phrase, i) => ({ left: i > 0 ? phrases[i - 1]!.right : -Infinity, right: phrase.left }));
    gaps.push({ left: phrases.at(-1)!.right, right: Infinity });
    if (y > 0 && spaceBetween(lines[y - 1]!, lines[y]!) > MAX_SPACE) {
      for (const gutter of open.splice(0)) ended.push(gutter);
    }
    const next: Gutter[] = [];
    const continued = new Set<number>();
    for (const gutter of open) {
      const before = next.length;
      for (let i = firstWhere(gaps, (gap) => gap.right > gutter.left); gaps[i] && gaps[i]!.left < gutter.right; i++) {
        const left = Math.max(gutter.left, gaps[i]!.left);
        const right = Math.min(gutter.right, gaps[i]!.right);
        if (right - left < MIN_GUTTER_EMS * size) continue;
        next.push({ left, right, start: gutter.start, end: y + 1 });
        continued.add(i);
      }
      if (next.length === before) ended.push(gutter);
    }
    gaps.forEach(({ left, right }, i) => continued.has(i) || next.push({ left, right, start: y, end: y + 1 }));
    open = next;
  });
  return ended.concat(open).filter(({ left, right, start, end }) => end - start >= MIN_LINES && isFinite(right - left));
}

/** Whether the two sides of a gutter are columns of the page, not of one table. */
function partsColumns(left: TextLine[], right: TextLine[], sheet: Sheet): boolean {
  if (left.length === 0 || right.length === 0) return false;
  const inner = [left.map((line) => line.phrases.at(-1)!), right.map((line) => line.phrases[0]!)];
  const level = areLevel(left, right);
  const apart = sheet.scanned ? !level : areDrawnApart(inner, sheet);
  if (!apart) return isSolidProse(left) && isSolidProse(right);
  // Some reports draw a table column by column, and then numbers stand level with each line of text.
  const isNumberColumn = (lines: TextLine[]) =>
    lines.length >= MIN_LINES && holdsNumbers(phrasesOf(lines)) && !isTable(lines, sheet);
  if (inner.some(isRunning)) return !(level && [left, right].some(isNumberColumn));
  if (Math.min(left.length, right.length) < MIN_LINES) return false;
  if (!level) return isTable(left, sheet) || isTable(right, sheet);
  return !holdsNumbers(inner[1]!) && (isTable(left, sheet) || (isTable(right, sheet) && share(left, hasGap) > 0.5));
}

const holdsNumbers = (phrases: Phrase[]) => share(phrases, (phrase) => phrase.value) >= 0.5;

const isRunning = (phrases: Phrase[]) => count(phrases, isProse) >= Math.max(MIN_LINES, PROSE_SHARE * phrases.length);

const isSolidProse = (lines: TextLine[]) => share(lines, (line) => !hasGap(line) && isProse(line.phrases[0]!)) >= MOST;

/** Lines with gaps that were written one line after the other. */
function isTable(lines: TextLine[], sheet: Sheet): boolean {
  const rows = lines.filter(hasGap);
  const columns = [0, 1].map((i) => rows.map((row) => row.phrases[i]!));
  return rows.length >= MIN_LINES && (sheet.scanned || !areDrawnApart(columns, sheet));
}

/** Whether two columns of phrases were written one after the other, not line by line. */
function areDrawnApart(columns: Phrase[][], sheet: Sheet): boolean {
  const drawn = columns.map((phrases, column) =>
    phrases.map((phrase) => ({ column, order: sheet.order(phrase.words[0]!) })),
  );
  return countTurns(flatten(drawn)) <= 2 + Math.min(columns[0]!.length, columns[1]!.length) / 8;
}

/** Whether the lines of the shorter side lie on baselines of the longer. */
function areLevel(left: TextLine[], right: TextLine[]): boolean {
  const [fewer, more] = left.length < right.length ? [left, right] : [right, left];
  const isMatched = ({ bottom, size }: TextLine) =>
    between(more, (line) => line.bottom, bottom - LEVEL * size, bottom + LEVEL * size).length > 0;
  return share(fewer, isMatched) > MOST;
}
