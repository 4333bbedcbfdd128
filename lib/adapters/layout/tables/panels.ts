/** Parts a page at the gutters between its columns of prose, so that no table is looked for across one. */

import { isProse, lineOf, type Phrase, type TextLine } from './phrases.js';
import type { Sheet } from './sheet.js';
import { count, firstWhere } from './tally.js';

/** White space that runs down from line `start` to just before line `end`. */
interface Gutter {
  left: number;
  right: number;
  start: number;
  end: number;
}

const MIN_GUTTER_EMS = 0.7;
const MIN_LINES = 3;
const MAX_DEPTH = 6;
/** Only this many of the longest gutters are tried. */
const MAX_TRIED = 24;

export function panelsOf(lines: TextLine[], sheet: Sheet, depth = 0): TextLine[][] {
  if (count(lines, (line) => line.phrases.length > 1) < 2) return [];
  const gutters = depth < MAX_DEPTH ? guttersOf(lines) : [];
  for (const gutter of gutters.sort((a, b) => b.end - b.start - (a.end - a.start)).slice(0, MAX_TRIED)) {
    const beside = lines.slice(gutter.start, gutter.end);
    const left = side(beside, (box) => box.left < gutter.left);
    const right = side(beside, (box) => box.left >= gutter.left);
    if (!partsColumns(left, right, sheet)) continue;
    return [lines.slice(0, gutter.start), left, right, lines.slice(gutter.end)].flatMap((panel) =>
      panelsOf(panel, sheet, depth + 1),
    );
  }
  return [lines];
}

function side(lines: TextLine[], holds: (box: { left: number }) => boolean): TextLine[] {
  return lines.flatMap((line) => {
    const phrases = line.phrases.filter(holds);
    return phrases.length > 0 ? lineOf(phrases, line.leaders.filter(holds)) : [];
  });
}

function guttersOf(lines: TextLine[]): Gutter[] {
  const ended: Gutter[] = [];
  let open: Gutter[] = [];
  lines.forEach(({ phrases, size }, y) => {
    const gaps = [...phrases, undefined].map((phrase, i) => ({
      left: phrases[i - 1]?.right ?? -Infinity,
      right: phrase?.left ?? Infinity,
    }));
    const next: Gutter[] = [];
    const continued = new Set<number>();
    for (const gutter of open) {
      const before = next.length;
      for (let i = firstWhere(gaps, (gap) => gap.right > gutter.left); gaps[i] && gaps[i]!.left < gutter.right; i++) {
        const [left, right] = [Math.max(gutter.left, gaps[i]!.left), Math.min(gutter.right, gaps[i]!.right)];
        if (right - left < MIN_GUTTER_EMS * size) continue;
        next.push({ left, right, start: gutter.start, end: y + 1 });
        continued.add(i);
      }
      if (next.length === before) ended.push(gutter);
    }
    gaps.forEach((gap, i) => continued.has(i) || next.push({ ...gap, start: y, end: y + 1 }));
    open = next;
  });
  return ended.concat(open).filter(({ left, right, start, end }) => end - start >= MIN_LINES && isFinite(right - left));
}

/** Prose on one side, and the two sides written one after the other; or prose on both. */
function partsColumns(left: TextLine[], right: TextLine[], sheet: Sheet): boolean {
  if (left.length === 0 || right.length === 0) return false;
  const inner = [left.map((line) => line.phrases.at(-1)!), right.map((line) => line.phrases[0]!)];
  const isRunning = (phrases: Phrase[]) => count(phrases, isProse) >= Math.max(MIN_LINES, 0.3 * phrases.length);
  const drawn = inner
    .flatMap((phrases, at) => phrases.map((phrase) => ({ at, order: sheet.order(phrase.words[0]!) })))
    .sort((a, b) => a.order - b.order);
  const crossings = count(drawn, ({ at }, i) => i > 0 && at !== drawn[i - 1]!.at);
  const apart = crossings <= 2 + Math.min(left.length, right.length) / 8;
  if (apart && inner.some(isRunning)) return true;
  const solid = (lines: TextLine[]) =>
    count(lines, (line) => line.phrases.length === 1 && isProse(line.phrases[0]!)) >= 0.7 * lines.length;
  return solid(left) && solid(right);
}
