/** Cards and sidebars: drawn boxes whose text is read as a whole, before whatever stands beside them. */

import { area, contains, height, overlapX, overlapY, width } from './geometry.js';
import type { Line } from './lines.js';
import type { Box, PageContent } from './page.js';

const MAX_PANELS = 40;
/** Points. */
const SHORTEST_SIDE = 48;
const SLACK = 2;

function isPanel(box: Box, lines: readonly Line[]): boolean {
  const level = lines.filter((line) => overlapY(box, line) > height(line) / 2);
  const inside = level.filter((line) => overlapX(box, line) > 0);
  return inside.length > 1 && inside.length < level.length && inside.every((line) => contains(box, line, SLACK));
}

/** No panel overlaps another. */
export function findPanels(page: PageContent, lines: readonly Line[]): Box[] {
  const boxes = page.shapes
    .filter((shape) => shape.kind !== 'polygon' && Math.min(width(shape), height(shape)) > SHORTEST_SIDE)
    .sort((a, b) => area(b) - area(a))
    .slice(0, MAX_PANELS);
  const panels: Box[] = [];
  for (const box of boxes) {
    const isFree = panels.every((panel) => overlapX(panel, box) < SLACK || overlapY(panel, box) < SLACK);
    if (isFree && isPanel(box, lines)) panels.push(box);
  }
  return panels;
}
