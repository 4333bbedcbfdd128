/** What the order in which text was drawn says: tables are written row by row, and prose column by column. */

import { count } from './tally.js';

/** How often the pen moves to another column. */
export function countTurns(items: { order: number; column: number }[]): number {
  const drawn = items.toSorted((a, b) => a.order - b.order);
  return count(drawn, ({ column }, i) => i > 0 && column !== drawn[i - 1]!.column);
}
