import { inputError } from '../document/diagnostics.js';
import { plural } from '../document/excerpt.js';

/** The 0-based parts that `3-5,9` or `7-` names, in document order. A range may run past the end, but not start there. */
export function parsePages(pages: string, count: number, unit: string): number[] {
  const hint = `The document has ${plural(count, unit)}; give numbers from 1 to ${count}, as in "1-3,7".`;
  const chosen = new Uint8Array(count);
  for (const item of pages.split(',')) {
    const found = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(item);
    const first = Number(found?.[1]);
    const last = found?.[2] ? Number(found[3] || Infinity) : first;
    if (!(first >= 1 && last >= first)) {
      throw inputError('bad_selection', `pages: ${JSON.stringify(item)} is not a number or a rising range.`, hint);
    }
    if (first > count) throw inputError('bad_selection', `pages: there is no ${unit} ${first}.`, hint);
    chosen.fill(1, first - 1, Math.min(last, count));
  }
  return [...chosen.keys()].filter((part) => chosen[part]);
}

/** Numbers as `pages` takes them. */
export function formatPages(numbers: Iterable<number>): string {
  const ranges: [number, number][] = [];
  for (const number of [...new Set(numbers)].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
}
