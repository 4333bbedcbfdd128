import type { Box, Word } from './page.js';

export const width = (box: Box) => box.right - box.left;
export const height = (box: Box) => box.bottom - box.top;
export const area = (box: Box) => width(box) * height(box);
export const centreX = (box: Box) => (box.left + box.right) / 2;
export const centreY = (box: Box) => (box.top + box.bottom) / 2;

/** The shared width, or minus the gap between the two. */
export const overlapX = (a: Box, b: Box) => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The shared height, or minus the gap between the two. */
export const overlapY = (a: Box, b: Box) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export const contains = (outer: Box, inner: Box, slack = 0) =>
  inner.left >= outer.left - slack &&
  inner.right <= outer.right + slack &&
  inner.top >= outer.top - slack &&
  inner.bottom <= outer.bottom + slack;

export function holdsCentre(outer: Box, inner: Box): boolean {
  const x = centreX(inner);
  const y = centreY(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export const grownBy = ({ left, top, right, bottom }: Box, across: number, down = across): Box => ({
  left: left - across,
  top: top - down,
  right: right + across,
  bottom: bottom + down,
});

/** The space between two words of a line, in ems. */
export const gapBetween = (before: Word, after: Word) =>
  (after.left - before.right) / Math.max(before.size, after.size);

/** Grows `box` to take in `other`. */
export function extend(box: Box, { left, top, right, bottom }: Box): void {
  if (left < box.left) box.left = left;
  if (top < box.top) box.top = top;
  if (right > box.right) box.right = right;
  if (bottom > box.bottom) box.bottom = bottom;
}

export function union(boxes: readonly Box[]): Box {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) extend(all, box);
  return all;
}

export const byLeft = (a: Box, b: Box) => a.left - b.left;
export const byTop = (a: Box, b: Box) => a.top - b.top;

/** The upper median, or 0 of nothing. */
export const median = (values: readonly number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** The key whose items weigh most in all, or that has the most items. */
export function commonest<T, K>(items: readonly T[], keyOf: (item: T) => K, weightOf: (item: T) => number = () => 1) {
  const tallies = new Map<K, { key: K; total: number }>();
  let tally: { key: K; total: number } | undefined;
  let best: K | undefined;
  let most = -1;
  for (const item of items) {
    const key = keyOf(item);
    if (!tally || tally.key !== key) tally = tallies.get(key);
    if (!tally) tallies.set(key, (tally = { key, total: 0 }));
    tally.total += weightOf(item);
    if (tally.total > most) {
      best = key;
      most = tally.total;
    }
  }
  return best;
}

/** Keys come in the order of their first items. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T, index: number) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    const key = keyOf(item, index);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

type Run<T> = [T, ...T[]];

/** Cuts a sequence into runs. An item joins the run before it if `continues` says so. */
export function runsOf<T>(items: readonly T[], continues: (last: T, item: T, run: Run<T>) => boolean): Run<T>[] {
  const runs: Run<T>[] = [];
  let run: Run<T> | undefined;
  for (let i = 0; i < items.length; i++) {
    const item = items[i] as T;
    if (run && continues(items[i - 1] as T, item, run)) run.push(item);
    else runs.push((run = [item]));
  }
  return runs;
}

export const tenths = (value: number) => Math.round(value * 10) / 10;

export const percent = (part: number) => `${Math.round(100 * part)}%`;

export const toBbox = (box: Box): [number, number, number, number] => [
  tenths(box.left),
  tenths(box.top),
  tenths(box.right),
  tenths(box.bottom),
];
