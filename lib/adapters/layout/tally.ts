/** Small list helpers that the stages share. */

import { groupBy, runsOf } from './geometry.js';

export function count<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  let sum = 0;
  for (let index = 0; index < items.length; index++) if (test(items[index]!, index)) sum++;
  return sum;
}

/** The part of the items that pass the test; 0 of none. */
export function share<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  return items.length > 0 ? count(items, test) / items.length : 0;
}

/** Many times quicker than `Array.prototype.flatMap`. */
export function flatMap<T, U>(items: readonly T[], listOf: (item: T, index: number) => readonly U[]): U[] {
  const all: U[] = [];
  for (let index = 0; index < items.length; index++) {
    const list = listOf(items[index]!, index);
    for (let i = 0; i < list.length; i++) all.push(list[i]!);
  }
  return all;
}

export const flatten = <T>(lists: readonly (readonly T[])[]) => flatMap(lists, (list) => list);

/** Many times quicker than `Array.from` with a length. */
export function times<T>(length: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  while (made.length < length) made.push(make(made.length));
  return made;
}

/** Cuts a list wherever `breaks` says that an item does not belong with the run before it. */
export const splitWhere = <T>(items: readonly T[], breaks: (item: T, previous: T, run: T[]) => boolean): T[][] =>
  runsOf(items, (previous, item, run) => !breaks(item, previous, run));

/** Splits items into the sets that `link` connects. It is given a function that joins two items by their indexes. */
export function connected<T>(items: readonly T[], link: (join: (a: number, b: number) => void) => void): T[][] {
  const parents = items.map((_, index) => index);
  const root = (index: number) => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  link((a, b) => (parents[root(a)] = root(b)));
  return [...groupBy(items, (_, index) => root(index)).values()];
}

/** How often the pen moves to another column. Tables are drawn row by row, and prose column by column. */
export function countTurns(items: { order: number; column: number }[]): number {
  const drawn = items.toSorted((a, b) => a.order - b.order);
  return count(drawn, ({ column }, i) => i > 0 && column !== drawn[i - 1]!.column);
}
