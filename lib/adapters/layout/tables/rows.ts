/** Decides which lines of a table start a row and which only go on with wrapped cells. */

import { centreX, centreY, median, overlapY, width } from '../geometry.js';
import type { Box } from '../page.js';
import type { Range } from './columns.js';
import type { Edge } from './edges.js';
import type { Phrase } from './phrases.js';
import { count, groupBy, splitWhere } from './tally.js';
import { countWords, endsOpen, isBullet, isYear, startsLower } from './text.js';

export interface Entry extends Phrase, Range {
  /** The place of its first word in the drawing order. */
  order: number;
}

/** A line whose phrases know their columns. */
export interface PlacedLine extends Box {
  entries: Entry[];
  size: number;
  /** The level edges between it and the line above. */
  rules: Edge[];
}

/** How sure it is that a phrase is the rest of the one above it. */
type Wrap = 'no' | 'maybe' | 'yes';

/** Extra space, in ems, that sets a row off from the lines within a cell. */
const ROW_SPACE = 0.18;
/** Lines of one cell lie no further apart than this many ems. */
const MAX_LEADING = 1.7;
/** Lines that overlap by this many ems are cells of different height centred in one row. */
const INTERLOCK = 0.25;

export const isFigure = (entry: Entry) => entry.value && !isYear(entry.text) && !entry.text.startsWith('(');

/** A line with a label and, further right, a number. */
export const isDataLine = (line: PlacedLine) => line.entries.some((entry, i) => i > 0 && isFigure(entry));

/** Whether one phrase was drawn straight after another. */
export const isDrawnAfter = (entry: Entry, before: Entry) => entry.order === before.order + before.words.length;

const pitch = (above: Box, below: Box) => centreY(below) - centreY(above);

export class RowFinder {
  readonly #lines: PlacedLine[];
  readonly #columns: (Box | undefined)[];
  readonly #walled: boolean;
  /** The table was drawn row by row, with each cell finished before the next was begun. */
  readonly #byCells: boolean;
  /** The columns whose cells seldom start in lower case. */
  readonly #capitalised = new Set<number>();

  constructor(lines: PlacedLine[], columns: (Box | undefined)[], walled: boolean) {
    this.#lines = lines;
    this.#columns = columns;
    this.#walled = walled;
    this.#byCells = isDrawnByCells(lines);
    const keyed = lines.filter((line) => line.entries[0]!.first === 0).flatMap((line) => line.entries);
    for (const [column, entries] of groupBy(keyed, (entry) => entry.first)) {
      if (count(entries, (entry) => startsLower(entry.text)) <= 0.6 * entries.length) this.#capitalised.add(column);
    }
  }

  rows(): PlacedLine[][] {
    const bands = splitWhere(this.#lines, (line) => line.rules.length > 0);
    return bands.flatMap((band) => (this.#holdsRows(band, bands.length) ? this.#split(band) : [band]));
  }

  /** Whether the lines between two rules are several rows. */
  #holdsRows(band: PlacedLine[], bands: number): boolean {
    if (band.length < 2) return false;
    if (bands === 1 && !this.#walled) return true;
    const starts = groupBy(band.filter(isDataLine), (line) => line.entries[0]!.first);
    const labelled = (lines: PlacedLine[]) => lines[0]!.entries[0]!.first === 0 || !lines[0]!.entries[0]!.value;
    if ([...starts.values()].some((lines) => lines.length > (labelled(lines) ? 1 : 2))) return true;
    const fresh = count(band, (line, i) => this.#isFresh(line, band[i - 1]));
    if (!this.#walled) return fresh >= (bands > 3 ? 3 : 2);
    return fresh >= 3 && fresh >= 0.8 * band.length && band.length > this.#lines.length / 2;
  }

  /** A line that starts a cell in the first column and another beside it. */
  #isFresh(line: PlacedLine, above: PlacedLine | undefined): boolean {
    if (line.entries.length < 2 || line.entries[0]!.first > 0) return false;
    return line.entries.every((entry) => {
      const before = above?.entries.find(({ first }) => first === entry.first);
      return !isBullet(entry.text[0]!) && (!before || this.#wrap(before, entry) !== 'yes');
    });
  }

  #split(band: PlacedLine[]): PlacedLine[][] {
    const steps = band.slice(1).flatMap((line, i) => (this.#isFresh(line, band[i]) ? pitch(band[i]!, line) : []));
    const rowPitch = steps.length > 0 ? median(steps) : 0;
    const following = new Map(band.map((line, i) => [line, band[i + 1]]));
    const open = new Map<number, Entry>();
    return splitWhere(band, (line, previous) => {
      for (const entry of previous.entries) open.set(entry.first, entry);
      const starts = !this.#continues(line, previous, following.get(line), open, rowPitch);
      if (starts) open.clear();
      return starts;
    });
  }

  /** `open` holds the last phrase of each cell of the row so far. */
  #continues(
    line: PlacedLine,
    previous: PlacedLine,
    next: PlacedLine | undefined,
    open: Map<number, Entry>,
    rowPitch: number,
  ): boolean {
    const pairs = line.entries.map((entry) => ({ entry, above: open.get(entry.first) }));
    if (pairs.some(({ entry, above }) => entry.value && above?.value)) return false;
    if (this.#byCells) {
      const drawn = drawnInRow(pairs, open);
      if (drawn !== undefined) return drawn;
    }
    if (overlapY(previous, line) > INTERLOCK * line.size) return true;
    const leadsOn = next && overlapY(line, next) > INTERLOCK * line.size;
    if (leadsOn && next.entries.some((entry) => entry.first > 0 && open.has(entry.first))) return false;
    const step = pitch(previous, line);
    if (step > MAX_LEADING * Math.max(line.size, previous.size)) return false;
    const stacked = pairs.flatMap(({ entry, above }) => (above ? { entry, above } : []));
    if (stacked.length === 0 || stacked.some(({ above }) => above.value && above.first > 0)) return false;
    const wraps = stacked.map(({ entry, above }) => this.#wrap(above, entry));
    const { entry, above } = stacked[0]!;
    if (step < rowPitch - ROW_SPACE * line.size && !this.#isFresh(line, previous)) {
      if (stacked.length === pairs.length || wraps[0] !== 'no') return true;
    }
    if (step > rowPitch + ROW_SPACE * line.size && rowPitch > 0) return false;

    if (entry.first > 0) return stacked.length === pairs.length && !wraps.includes('no');
    if (wraps.includes('no')) return pairs.length === 1 && entry.size < above.size - 0.5;
    if (wraps[0] === 'yes') return true;
    const hangs = entry.left > above.left + 1 && (next?.left ?? 0) < entry.left - 1;
    return hangs ? pairs.length === 1 || open.size === 1 : stacked.length === pairs.length && wraps.includes('yes');
  }

  #wrap(above: Entry, below: Entry): Wrap {
    if (above.value || above.bold !== below.bold || above.text.endsWith(':')) return 'no';
    if (endsOpen(above.text)) return 'yes';
    const lower = startsLower(below.text) && this.#capitalised.has(below.first);
    const column = this.#columns[below.first] ?? above;
    const indent = Math.min(above.left - column.left, 2 * above.size);
    const needed = indent + width(above) + width(below.words[0]!) + above.size;
    if (needed < (lower ? 0.7 : 1) * width(column)) return 'no';
    if (lower && (countWords(above.text) > 1 || !startsLower(above.text))) return 'yes';
    const aligned = below.left >= above.left - 1 || Math.abs(centreX(above) - centreX(below)) < 1 || below.first > 0;
    return countWords(above.text) > 1 && aligned && !below.value ? 'maybe' : 'no';
  }
}

function isDrawnByCells(lines: PlacedLine[]): boolean {
  const drawn = lines.flatMap((line) => line.entries).sort((a, b) => a.order - b.order);
  const returns = count(drawn, (entry, i) => i > 0 && entry.first < drawn[i - 1]!.first);
  const climbs = count(
    drawn,
    (entry, i) => i > 0 && entry.first > drawn[i - 1]!.first && centreY(entry) < drawn[i - 1]!.top,
  );
  const labels = count(lines, (line) => line.entries.length > 1 && line.entries[0]!.first === 0);
  return climbs > 0 && returns >= Math.max(1, labels / 3);
}

/** In a table drawn cell by cell: whether a line goes on with the open row, if the drawing order settles that. */
function drawnInRow(pairs: { entry: Entry; above?: Entry }[], open: Map<number, Entry>): boolean | undefined {
  const latest = [...open.values()].reduce((a, b) => (b.order > a.order ? b : a));
  if (
    pairs.every(({ entry, above }) => !above || isDrawnAfter(entry, above)) &&
    pairs.some(({ entry }) => entry.order < latest.order)
  )
    return true;
  const goesBack = pairs.every(({ entry }) => entry.order > latest.order) && pairs[0]!.entry.first < latest.first;
  return goesBack ? false : undefined;
}
