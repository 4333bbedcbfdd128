/** Lines whose phrases know their columns: what the stages that find rows and heads work on. */

import { centreY, width } from '../geometry.js';
import type { Box } from '../page.js';
import { flatMap } from '../tally.js';
import { isWalled, rangeOf, type Cut, type Range } from './columns.js';
import { coverage, edgesBetween, length, type Edge } from './edges.js';
import type { TextLine } from './lines.js';
import type { Phrase } from './phrases.js';
import type { Sheet } from './sheet.js';
import { isYear } from './text.js';

export interface Entry extends Box, Range, Pick<Phrase, 'words' | 'text' | 'size' | 'bold' | 'value'> {
  /** The place of its first word in the drawing order. */
  order: number;
}

export interface PlacedLine extends Box {
  entries: Entry[];
  size: number;
  /** The level edges between it and the line above. */
  rules: Edge[];
  /** An upright edge runs through it. */
  walled: boolean;
}

/** Points by which an underline may outreach its text. */
const UNDERLINE_SLACK = 2;

/** A number that is neither a year, which may be a head, nor a gloss in brackets. */
export const isFigure = (entry: Entry) => entry.value && !isYear(entry.text) && !entry.text.startsWith('(');

/** A line with some text and, further right, a figure. */
export const isDataLine = (line: PlacedLine) => line.entries.some((entry, i) => i > 0 && isFigure(entry));

export const isLabelled = (line: PlacedLine) => line.entries[0]!.first === 0;

export const isDrawnAfter = (entry: Entry, before: Entry) => entry.order === before.order + before.words.length;

export function placeLines(lines: TextLine[], cuts: Cut[], level: Edge[], box: Box, sheet: Sheet): PlacedLine[] {
  return lines.map((line, i) => {
    const { left, top, right, bottom, size } = line;
    const entries = line.phrases.map((phrase) => entryOf(phrase, rangeOf(cuts, phrase), sheet.order(phrase.words[0]!)));
    const rules = i > 0 ? rulesBetween(lines[i - 1]!, line, level, box) : [];
    return { left, top, right, bottom, size, entries, rules, walled: cuts.some((cut) => isWalled(cut, centreY(line))) };
  });
}

function entryOf(phrase: Phrase, { first, last }: Range, order: number): Entry {
  const { left, top, right, bottom, words, text, size, bold, value } = phrase;
  return { left, top, right, bottom, words, text, size, bold, value, first, last, order };
}

export const entriesOf = (lines: PlacedLine[]) => flatMap(lines, (line) => line.entries);

/** Underlines part no rows, and nor does the end of some shading in a column or two. */
function rulesBetween(above: TextLine, below: TextLine, level: Edge[], table: Box): Edge[] {
  const isUnderline = ({ at, from, to }: Edge) =>
    above.phrases.some(
      ({ left, right, bottom, size }) =>
        at < bottom + 0.2 * size && from > left - UNDERLINE_SLACK && to < right + UNDERLINE_SLACK,
    );
  const edges = edgesBetween(level, centreY(above), centreY(below)).filter(
    (edge) => length(edge) > below.size && !isUnderline(edge),
  );
  return coverage(edges) > width(table) / 3 ? edges : edges.filter((edge) => edge.drawn);
}
