/** Binary search in sorted lists. */

/** The index of the first item that passes a test which all later items pass too, or the length. */
export function firstWhere<T>(sorted: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first place whose key is at least `wanted`, or the length. */
export const lowerBound = <T>(sorted: readonly T[], wanted: number, key: (item: T) => number): number =>
  firstWhere(sorted, (item) => key(item) >= wanted);

/** The items whose key, by which they are sorted, lies from `low` to `high`. */
export function between<T>(sorted: readonly T[], key: (item: T) => number, low: number, high: number): T[] {
  const found: T[] = [];
  const start = firstWhere(sorted, (item) => key(item) >= low);
  for (let i = start; i < sorted.length && key(sorted[i]!) <= high; i++) found.push(sorted[i]!);
  return found;
}
