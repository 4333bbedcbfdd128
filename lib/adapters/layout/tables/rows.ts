/** Decides which lines of a table start a row and which only go on with wrapped cells. */

import { centreY, groupBy, median, overlapY, width } from '../geometry.js';
import { isRecognized } from '../look.js';
import type { Box } from '../page.js';
import { count, flatMap, splitWhere } from '../tally.js';
import { entriesOf, isDataLine, isDrawnAfter, isLabelled, type Entry, type PlacedLine } from './placed.js';
import { isBullet } from './text.js';
import { wrapTest, type WrapTest } from './wraps.js';

/** What holds for the whole of a table's body. */
interface Body {
  lines: number;
  bands: number;
  walled: boolean;
  /** It was drawn row by row, with each cell finished before the next was begun. */
  byCells: boolean;
  wrap: WrapTest;
}

/** A line, and what surrounds it when its row is decided. */
interface Step {
  line: PlacedLine;
  previous: PlacedLine;
  next: PlacedLine | undefined;
  /** The last phrase of each cell of the row so far, by column. */
  open: Map<number, Entry>;
  /** The usual distance from a line to the next, where that starts a row; 0 if unknown. */
  rowPitch: number;
}

/** Whether the line goes on with the open row; undefined if this kind of evidence does not tell. */
type Cue = (step: Step, body: Body) => boolean | undefined;

/** Extra space, in ems, that sets a row off from the lines within a cell. */
const ROW_SPACE = 0.18;
/** Lines of one cell lie no further apart than this many ems. */
const MAX_LEADING = 1.7;
/** Lines that overlap by this many ems are cells of different heights, centred in one row. */
const INTERLOCK = 0.25;

/** In a column of fewer ems than this, a line that fills it is no sign of a wrap. */
const NARROW = 7;
/** Between walls, this share of the lines must start afresh if each is to be a row. */
const FRESH_SHARE = 0.8;

const pitch = (above: Box, below: Box) => centreY(below) - centreY(above);
const interlock = (a: PlacedLine, b: PlacedLine) => overlapY(a, b) > INTERLOCK * b.size;

export function findRows(lines: PlacedLine[], columns: (Box | undefined)[], walled: boolean): PlacedLine[][] {
  const bands = splitWhere(lines, (line) => line.rules.length > 0);
  const body = {
    lines: lines.length,
    bands: bands.length,
    walled,
    byCells: isDrawnByCells(lines),
    wrap: wrapTest(lines, columns),
  };
  return flatMap(bands, (band) => (holdsRows(band, body) ? rowsOf(band, body) : partAtBlankLines(band)));
}

function isDrawnByCells(lines: PlacedLine[]): boolean {
  const drawn = entriesOf(lines).sort((a, b) => a.order - b.order);
  const returns = count(drawn.slice(1), (entry, i) => entry.first < drawn[i]!.first);
  const climbs = drawn.slice(1).some((entry, i) => entry.first > drawn[i]!.first && centreY(entry) < drawn[i]!.top);
  return climbs && !isRecognized(drawn[0]!.words) && returns >= Math.max(1, count(lines, isAcross) / 3);
}

const isAcross = (line: PlacedLine) => isLabelled(line) && line.entries.length > 1;

/** A line that starts a cell in the first column and another beside it. */
function isFresh(line: PlacedLine, above: PlacedLine | undefined, wrap: WrapTest): boolean {
  if (!isAcross(line)) return false;
  const over = new Map(above?.entries.map((entry) => [entry.first, entry]));
  const isWrapped = (entry: Entry) => over.has(entry.first) && wrap(over.get(entry.first)!, entry) === 'yes';
  return !line.entries.some((entry) => isBullet(entry.text[0]!) || isWrapped(entry));
}

/** Whether the lines between two rules are several rows. The more rules a table has, the more that takes. */
function holdsRows(band: PlacedLine[], { lines, bands, walled, wrap }: Body): boolean {
  if (band.length < 2) return false;
  if (bands === 1 && !walled) return true;
  const records = groupBy(
    band.filter(isDataLine).map((line) => line.entries[0]!),
    (entry) => entry.first,
  );
  if ([...records].some(([column, labels]) => labels.length > (column === 0 || !labels[0]!.value ? 1 : 2))) return true;
  const fresh = count(band, (line, i) => isFresh(line, band[i - 1], wrap));
  const isUnderHeading = (line: PlacedLine, i: number) =>
    i > 0 && isLabelled(line) && isDataLine(line) && band[i - 1]!.entries[0]!.bold && !line.entries[0]!.bold;
  if (!walled) return fresh >= (bands > 3 ? 3 : 2) || band.some(isUnderHeading);
  return fresh >= 3 && fresh >= FRESH_SHARE * band.length && band.length > lines / 2;
}

/** Between two rules, a blank line across all columns parts rows if all columns then start afresh. */
function partAtBlankLines(band: PlacedLine[]): PlacedLine[][] {
  const blocks = splitWhere(band, (line, above) => isAcross(line) && pitch(above, line) > MAX_LEADING * line.size);
  const widest = band.reduce((most, line) => Math.max(most, line.entries.length), 0);
  const tall = count(
    blocks,
    (block) => block.length > 1 && block[0]!.entries.length === widest && !isLabelled(block.at(-1)!),
  );
  return tall > 1 ? blocks : [band];
}

function rowsOf(band: PlacedLine[], body: Body): PlacedLine[][] {
  const rowPitch = median(
    flatMap(band.slice(1), (line, i) => (isFresh(line, band[i], body.wrap) ? [pitch(band[i]!, line)] : [])),
  );
  const open = new Map<number, Entry>();
  const rows = splitWhere([...band.keys()], (y) => {
    const step = { line: band[y]!, previous: band[y - 1]!, next: band[y + 1], open, rowPitch };
    for (const entry of step.previous.entries) open.set(entry.first, entry);
    const goesOn = CUES.reduce<boolean | undefined>((verdict, cue) => verdict ?? cue(step, body), undefined);
    if (!goesOn) open.clear();
    return !goesOn;
  });
  return rows.map((row) => row.map((y) => band[y]!));
}

/** The phrases of the line that have an open cell above them. */
const stackedIn = ({ line, open }: Step) =>
  line.entries.filter((entry) => open.has(entry.first)).map((entry) => ({ entry, above: open.get(entry.first)! }));

/** No cell holds two numbers. */
const byNumbers: Cue = (step) =>
  stackedIn(step).some(({ entry, above }) => entry.value && above.value) ? false : undefined;

const byDrawingOrder: Cue = (step, { byCells }) => {
  if (!byCells) return undefined;
  const { entries } = step.line;
  const latest = [...step.open.values()].reduce((a, b) => (b.order > a.order ? b : a));
  if (entries.every((entry) => entry.order > latest.order)) return entries[0]!.first < latest.first ? false : undefined;
  const stacked = stackedIn(step);
  return stacked.every(({ entry, above }) => isDrawnAfter(entry, above)) || undefined;
};

const byOverlap: Cue = ({ line, previous, next, open }) => {
  if (interlock(previous, line)) return true;
  const leadsNext = next && interlock(line, next) && next.entries.some(({ first }) => first > 0 && open.has(first));
  return leadsNext ? false : undefined;
};

/** Only text wraps, and only under text. */
const byPlace: Cue = (step) => {
  const stacked = stackedIn(step);
  return stacked.length === 0 || stacked.some(({ above }) => above.value && above.first > 0) ? false : undefined;
};

const bySpacing: Cue = (step, { wrap }) => {
  const { line, previous, rowPitch } = step;
  const distance = pitch(previous, line);
  if (distance > MAX_LEADING * Math.max(line.size, previous.size)) return false;
  if (rowPitch > 0 && distance > rowPitch + ROW_SPACE * line.size) return false;
  if (distance >= rowPitch - ROW_SPACE * line.size || isFresh(line, previous, wrap)) return undefined;
  const stacked = stackedIn(step);
  return stacked.length === line.entries.length || wrap(stacked[0]!.above, stacked[0]!.entry) !== 'no' || undefined;
};

const byWording: Cue = (step, { wrap }) => {
  const { line, next, open } = step;
  const stacked = stackedIn(step);
  const wraps = stacked.map(({ entry, above }) => wrap(above, entry));
  const { entry, above } = stacked[0]!;
  const [lone, allStacked] = [line.entries.length === 1, stacked.length === line.entries.length];
  if (wraps.includes('no')) return lone && entry.size < above.size - 0.5;
  if (entry.first > 0) return allStacked && (!lone || wraps[0] === 'yes' || width(above) > NARROW * above.size);
  if (wraps[0] === 'yes') return true;
  const hangs = entry.left > above.left + 1 && (next?.left ?? 0) < entry.left - 1;
  return hangs ? lone || open.size === 1 : allStacked && wraps.includes('yes');
};

/** The surest first. */
const CUES = [byNumbers, byDrawingOrder, byOverlap, byPlace, bySpacing, byWording];
