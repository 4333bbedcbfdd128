/** Likeness of two sequences, from 0 to 1, in near linear time. */

/** The most cells that an exact comparison may fill between two anchors. */
const EXACT_CELLS = 40_000;
const SHINGLE = 3;

/** Twice the shared over the total; two empty things are alike. */
const dice = (shared: number, a: number, b: number) => (a + b === 0 ? 1 : (2 * shared) / (a + b));

function sharedCount(a: readonly string[], b: readonly string[]): number {
  const left = new Map<string, number>();
  for (const item of a) left.set(item, (left.get(item) ?? 0) + 1);
  return b.filter((item) => (left.get(item) ?? 0) > 0 && left.set(item, left.get(item)! - 1)).length;
}

/** F1 of the items, whatever their order. */
export const overlap = (a: readonly string[], b: readonly string[]) => dice(sharedCount(a, b), a.length, b.length);

function commonSubsequence(a: readonly string[], b: readonly string[]): number {
  const row = new Uint32Array(b.length + 1);
  for (const item of a) {
    for (let j = 1, diagonal = 0; j <= b.length; j++) {
      const above = row[j]!;
      row[j] = item === b[j - 1] ? diagonal + 1 : Math.max(above, row[j - 1]!);
      diagonal = above;
    }
  }
  return row[b.length]!;
}

/** Where each run of a few items stands, for those that occur once. */
function uniqueShingles(items: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (let i = 0; i + SHINGLE <= items.length; i++) {
    const key = items.slice(i, i + SHINGLE).join('\0');
    places.set(key, places.has(key) ? -1 : i);
  }
  return places;
}

interface Anchor {
  a: number;
  b: number;
  previous?: Anchor;
}

/** The last of the longest chain of places that are unique in both sequences and in the same order. */
function lastAnchor(a: readonly string[], b: readonly string[]): Anchor | undefined {
  const inB = uniqueShingles(b);
  const tails: Anchor[] = [];
  for (const [key, atA] of uniqueShingles(a)) {
    const atB = inB.get(key) ?? -1;
    if (atA < 0 || atB < 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tails[middle]!.b < atB) low = middle + 1;
      else high = middle;
    }
    tails[low] = { a: atA, b: atB, previous: tails[low - 1] };
  }
  return tails.at(-1);
}

/** A stretch too long to compare exactly is compared in proportional steps. */
function alignStretch(a: readonly string[], b: readonly string[]): number {
  const steps = Math.ceil(Math.sqrt((a.length * b.length) / EXACT_CELLS));
  const step = (items: readonly string[], i: number) =>
    items.slice(Math.floor((items.length * i) / steps), Math.floor((items.length * (i + 1)) / steps));
  let shared = 0;
  for (let i = 0; i < steps; i++) shared += commonSubsequence(step(a, i), step(b, i));
  return shared;
}

/** The share of items that both have in the same order. */
export function orderedSimilarity(a: readonly string[], b: readonly string[]): number {
  let [shared, endA, endB] = [0, a.length, b.length];
  for (let anchor = lastAnchor(a, b); anchor; anchor = anchor.previous) {
    shared += alignStretch(a.slice(anchor.a, endA), b.slice(anchor.b, endB));
    [endA, endB] = [anchor.a, anchor.b];
  }
  return dice(shared + alignStretch(a.slice(0, endA), b.slice(0, endB)), a.length, b.length);
}
