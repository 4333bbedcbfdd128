/** Typewriter lines to text, with their indentation and blank lines. */

import { median, union, width } from './geometry.js';
import type { Line } from './lines.js';

const MAX_SPACES = 200;
const MAX_BLANK_LINES = 2;

export function codeText(lines: readonly Line[]): string {
  const typed = lines.flatMap((line) => line.words.filter((word) => word.font.monospace));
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
