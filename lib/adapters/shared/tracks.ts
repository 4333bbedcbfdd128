/**
 * The rows or columns of a table whose cells are known by their extents along one direction. One begins wherever a
 * cell does. For each side of each cell, the result has the number of those that begin before it.
 */
export function tracksOf(extents: [start: number, end: number][], tolerance: number): Map<number, number> {
  const starts = new Set(extents.map(([start]) => start));
  const tracks = new Map<number, number>();
  let [count, lastStart] = [0, -Infinity];
  for (const side of [...new Set(extents.flat())].sort((a, b) => a - b)) {
    const isNear = side - lastStart < tolerance;
    tracks.set(side, isNear ? count - 1 : count);
    if (!isNear && starts.has(side)) [count, lastStart] = [count + 1, side];
  }
  return tracks;
}
