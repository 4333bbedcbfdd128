/** Parts a region that holds several tables with the same columns, one under the other. */

import { union } from '../geometry.js';
import { splitWhere } from '../tally.js';
import { hasGap, type TextLine } from './lines.js';
import type { Region } from './sheet.js';

const spelled = (line: TextLine) => line.phrases.map((phrase) => phrase.text).join('\t');

/** A table ends where its heads come again. What stands alone between the two tables belongs to neither. */
export function partAtRepeatedHeads(region: Region): Region[] {
  const [first] = region.lines;
  if (!first || region.source === 'tags' || region.source === 'grid') return [region];
  if (first.phrases.some((phrase) => phrase.value) || !(hasGap(first) || first.left > region.box.left + first.size)) {
    return [region];
  }
  const heads = spelled(first);
  const parts = splitWhere(region.lines, (line, _, part) => part.length > 2 && spelled(line) === heads);
  if (parts.length === 1) return [region];
  return parts.map((part, i) => {
    const end = part.findLastIndex((line) => hasGap(line) || line.left > region.box.left + 2 * line.size) + 1;
    const lines = i < parts.length - 1 ? part.slice(0, end) : part;
    return { ...region, lines, box: { ...union(lines), left: region.box.left, right: region.box.right } };
  });
}
