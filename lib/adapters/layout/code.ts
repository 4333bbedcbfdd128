/** Which lines are code, and their text with its indentation and blank lines. */

import { isContentsEntry } from './contents.js';
import { median, union, width } from './geometry.js';
import type { Line } from './lines.js';
import type { Body } from './look.js';
import { markerOf } from './markers.js';
import { endsSentence } from './patterns.js';
import { flatMap } from './tally.js';
import { pitch } from './wrapping.js';

/** Ems between the baselines of one listing or paragraph. */
const CLOSE = 1.55;
const LARGEST_SIZE = 1.15;
const MAX_SPACES = 200;
const MAX_BLANK_LINES = 2;

const COMMENT = /(?:^| )(?:#+|\/\/|--|%+|;+) /;

function isCode(line: Line, above: Line | undefined, below: Line | undefined, isUnderCode: boolean): boolean {
  if (!line.words[0]?.font.monospace || isContentsEntry(line) || markerOf(line)?.kind === 'bullet') return false;
  const isClose = above !== undefined && pitch(above, line) < CLOSE;
  // Comments may be in the body's type, and ideographs always are.
  const typed = line.words.slice(
    0,
    line.words.findIndex((word) => !word.font.monospace),
  );
  const isCommented = !line.look.monospace && COMMENT.test(`${typed.map((word) => word.text).join(' ')} `);
  if (isClose && isUnderCode) return isCommented || line.look.font.monospace;
  const endsProse = isClose && line.left < above.left + line.size / 2 && !endsSentence(above.text) && !above.look.bold;
  const startsListing = below !== undefined && below.look.monospace && pitch(line, below) < CLOSE;
  return (line.look.monospace || isCommented) && (startsListing || !endsProse);
}

/** A name on a line of its own, with its description set in just below. */
const isDefinedBy = (name: Line, below: Line | undefined) =>
  !!below && !below.look.font.monospace && pitch(name, below) < CLOSE && below.left > name.left + 2 * name.size;

/** Typewriter lines are code, unless a sentence only happens to fill one with a long name. */
export function codeLines(lines: readonly Line[], body: Body): Set<Line> {
  const code = new Set<Line>();
  if (body.font.monospace) return code;
  lines.forEach((line, i) => {
    const above = lines[i - 1];
    const isUnderCode = !!above && code.has(above);
    if (line.size > LARGEST_SIZE * body.size || !isCode(line, above, lines[i + 1], isUnderCode)) return;
    if (isUnderCode || !isDefinedBy(line, lines[i + 1])) code.add(line);
  });
  return code;
}

export function codeText(lines: readonly Line[]): string {
  const typed = flatMap(lines, (line) => line.words.filter((word) => word.font.monospace));
  const cell = median(typed.map((word) => width(word) / word.text.length)) || 1;
  const spaces = (gap: number) => ' '.repeat(Math.min(Math.max(Math.round(gap / cell), 0), MAX_SPACES));
  const steps = lines.slice(1).map((line, i) => line.baseline - (lines[i] as Line).baseline);
  const leading = steps.reduce((least, step) => Math.min(least, Math.max(step, 1)), 1.5 * (lines[0]?.size ?? 1));
  const { left } = union(lines);
  return lines
    .map((line, i) => {
      const skipped = Math.round((steps[i - 1] ?? 0) / leading) - 1;
      let text = '\n'.repeat(Math.min(Math.max(skipped, 0), MAX_BLANK_LINES)) + spaces(line.left - left);
      line.words.forEach((word, k) => {
        const before = line.words[k - 1];
        if (before) text += spaces(word.left - before.right) || (word.spaceBefore ? ' ' : '');
        text += word.text;
      });
      return text;
    })
    .join('\n');
}
