/** Tells from its text and its length whether a phrase is the rest of the one above it. */

import { centreX, groupBy, width } from '../geometry.js';
import type { Box } from '../page.js';
import { share } from '../tally.js';
import { entriesOf, isLabelled, type Entry, type PlacedLine } from './placed.js';
import { countWords, endsOpen, isFieldLabel, startsLower } from './text.js';

export type Wrap = 'no' | 'maybe' | 'yes';

export type WrapTest = (above: Entry, below: Entry) => Wrap;

/** Where more cells than this start in lower case, that says nothing about wrapping. */
const LOWER_CASE_COLUMN = 0.6;
/** The share of its column that a line fills at least, if a line in lower case is to go on with it. */
const NEARLY_FULL = 0.7;

export function wrapTest(lines: PlacedLine[], columns: (Box | undefined)[]): WrapTest {
  const starts = groupBy(entriesOf(lines.filter(isLabelled)), (entry) => entry.first);
  const inLowerCase = columns.map(
    (_, x) => share(starts.get(x) ?? [], (entry) => startsLower(entry.text)) > LOWER_CASE_COLUMN,
  );
  return (above, below) => {
    if (above.value || above.bold !== below.bold || isFieldLabel(above.text)) return 'no';
    if (endsOpen(above.text)) return 'yes';
    const lower = startsLower(below.text) && !inLowerCase[below.first];
    const column = columns[below.first] ?? above;
    const indent = Math.min(above.left - column.left, 2 * above.size);
    const withNextWord = indent + width(above) + above.size + width(below.words[0]!);
    if (withNextWord < (lower ? NEARLY_FULL : 1) * width(column)) return 'no';
    const several = countWords(above.text) > 1;
    if (lower && (several || !startsLower(above.text))) return 'yes';
    const inLine = below.first > 0 || below.left >= above.left - 1 || Math.abs(centreX(above) - centreX(below)) < 1;
    return several && inLine && !below.value ? 'maybe' : 'no';
  };
}
