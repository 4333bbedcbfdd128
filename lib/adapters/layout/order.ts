/**
 * Reading order. The page is cut into bands at each level strip of white space, bands that share a gutter are cut
 * along it, and so on within each column. Where geometry allows both rows and columns, the drawing order decides.
 */

import type { Block } from '../../document/tree.js';
import { byLeft, byTop, centreX, contains, extend, height, overlapX, runsOf, union, width } from './geometry.js';
import { joinLines, type Line, onOneLine } from './lines.js';
import type { Box } from './page.js';
import { count, flatMap } from './tally.js';

/** A finished block that takes room on the page: a table, a picture or turned text. */
export interface Solid extends Box {
  block: Block;
}

export const solidOf = ({ left, top, right, bottom }: Box, block: Block): Solid => ({
  left,
  top,
  right,
  bottom,
  block,
});

export type Item = Line | Solid;

/** Items that are read from the top down. It is as wide as the room that they had. */
export interface Column {
  left: number;
  right: number;
  items: Item[];
}

export const isLine = (item: Item): item is Line => 'words' in item;

/** Lines that were drawn one below the other, which no cut may interleave with others; or a solid or a panel. */
interface Stack extends Box {
  items: Item[];
  /** Its place in the drawing order. Solids have none. */
  drawn?: number;
  /** What a panel holds. */
  inner?: Stack[];
}

/** Stacks that lie side by side with others, with no gutter among themselves. */
interface Pile extends Box {
  stacks: Stack[];
  firstDrawn: number;
  lastDrawn: number;
  /** How many of its lines are as long as running text. */
  prose: number;
}

/** Ems. */
const STACK_GAP = 0.75;
const GUTTER = 0.5;
const PROSE_WIDTH = 11;
const PARAGRAPH_GAP = 1.6;
const PANEL_GAP = 4;
const TOUCHING = 0.15;
const MAX_DEPTH = 8;
/** A band cut into more piles than this is a scatter of labels. */
const MAX_COLUMNS = 12;

const isProse = (item: Item) => isLine(item) && width(item) >= PROSE_WIDTH * item.size && item.text.length > 12;

const itemsOf = (pile: Pile) => flatMap(pile.stacks, (stack) => stack.items);

const stackOf = ({ left, top, right, bottom }: Box, items: Item[], drawn?: number, inner?: Stack[]): Stack => ({
  left,
  top,
  right,
  bottom,
  items,
  drawn,
  inner,
});

function stacksOf(lines: readonly Line[]): Stack[] {
  const isBelow = (last: Line, next: Line) =>
    next.top > last.top &&
    !onOneLine(last, next) &&
    next.top - last.bottom < STACK_GAP * Math.min(last.size, next.size) &&
    overlapX(last, next) > 0;
  return runsOf(lines, isBelow).map((items, drawn) => stackOf(union(items), items, drawn));
}

function pileOf(stack: Stack): Pile {
  const { left, top, right, bottom, drawn } = stack;
  const prose = stack.inner ? 0 : count(stack.items, isProse);
  return { left, top, right, bottom, stacks: [stack], firstDrawn: drawn ?? Infinity, lastDrawn: drawn ?? -1, prose };
}

/** Groups boxes that no gutter separates, from left to right. */
function sideBySide<T extends Box>(boxes: readonly T[], gutter: number): [T, ...T[]][] {
  let reach = -Infinity;
  return runsOf(boxes.toSorted(byLeft), (last, next) => {
    reach = Math.max(reach, last.right);
    return next.left - reach < gutter;
  });
}

function mergePiles(piles: readonly Pile[], gutter: number): Pile[] {
  return sideBySide(piles, gutter).map((group) => {
    const largest = group.reduce((a, b) => (b.stacks.length > a.stacks.length ? b : a));
    for (const pile of group) {
      if (pile === largest) continue;
      extend(largest, pile);
      for (const stack of pile.stacks) largest.stacks.push(stack);
      largest.firstDrawn = Math.min(largest.firstDrawn, pile.firstDrawn);
      largest.lastDrawn = Math.max(largest.lastDrawn, pile.lastDrawn);
      largest.prose += pile.prose;
    }
    return largest;
  });
}

/** The piles of each band, from the top down. */
function bandsOf(stacks: readonly Stack[], em: number): Pile[][] {
  let reach = -Infinity;
  const bands = runsOf(stacks.toSorted(byTop), (last, next) => {
    reach = Math.max(reach, last.bottom);
    return next.top < reach - Math.min(TOUCHING * em, height(next) / 2);
  });
  return bands.map((band) => mergePiles(band.map(pileOf), GUTTER * em));
}

/** Whether some column was drawn straight on from one band into the next, with nothing of the others in between. */
function isDrawnDownwards(above: Pile[], below: Pile[]): boolean {
  const all = [...above, ...below];
  return above.some((upper) =>
    below.some((lower) => {
      const isBetween = (drawn: number) => drawn > upper.lastDrawn && drawn < lower.firstDrawn;
      const follows = upper.lastDrawn >= 0 && upper.lastDrawn < lower.firstDrawn && lower.lastDrawn >= 0;
      return (
        follows &&
        overlapX(upper, lower) > 0 &&
        !all.some((pile) => isBetween(pile.firstDrawn) || isBetween(pile.lastDrawn))
      );
    }),
  );
}

/** Panels under a row of titles: they line up, and were not drawn as the rows of a list are. */
function arePanels(above: Pile[], below: Pile[], em: number): boolean {
  const linesUp = (upper: Pile, lower?: Pile) =>
    lower && (Math.abs(upper.left - lower.left) < em || Math.abs(centreX(upper) - centreX(lower)) < em);
  const isGrid = above.length === below.length && above.every((upper, i) => linesUp(upper, below[i]));
  const spans = (lower: Pile) => above.filter((upper) => overlapX(upper, lower) > 0).length > 1;
  if (!isGrid && (above.length < 2 || !above.every((upper) => upper.prose > 0) || below.some(spans))) return false;
  if (
    isGrid &&
    above.some((upper) => below.some((lower) => lower.lastDrawn >= 0 && lower.firstDrawn < upper.lastDrawn))
  ) {
    return true;
  }
  const titles = flatMap(above, itemsOf);
  const [title, text] = [titles[0], flatMap(below, itemsOf).find(isLine)];
  if (!title || !isLine(title) || !text || titles.length > 2 * above.length || isOneRow(below)) return false;
  const isLike = (item: Item) => isLine(item) && item.size === title.size && item.look.font === title.look.font;
  return titles.every(isLike) && !isLike(text);
}

/** Whether the band `below` goes on with the columns `above`, and so is read with them and not after them. */
function continuesColumns(above: Pile[], below: Pile[], em: number): boolean {
  if (above.length + below.length < 3 || Math.max(above.length, below.length) > MAX_COLUMNS) return false;
  const columns = sideBySide([...above, ...below], GUTTER * em);
  const isAtLeft = (band: Pile[]) => band.length === 1 && columns[0]?.includes(band[0] as Pile);
  if (columns.length < 2 || isAtLeft(above)) return false;
  if (isDrawnDownwards(above, below)) return true;
  const gap = (union(below).top - union(above).bottom) / em;
  if (gap > PANEL_GAP) return false;
  if (below.every((pile) => pile.lastDrawn < 0) || (below.length === 1 && !isAtLeft(below))) return true;
  const isProseColumn = (column: Pile[]) => column.reduce((sum, pile) => sum + pile.prose, 0) > 1;
  return (gap < PARAGRAPH_GAP && below.length > 1 && columns.every(isProseColumn)) || arePanels(above, below, em);
}

/** Neighbouring bands merged as long as their columns go on. */
function sectionsOf(stacks: readonly Stack[], em: number): Pile[][] {
  const sections: Pile[][] = [];
  for (let band of bandsOf(stacks, em)) {
    for (let above = sections.at(-1); above && continuesColumns(above, band, em); above = sections.at(-1)) {
      sections.pop();
      band = mergePiles([...above, ...band], GUTTER * em);
    }
    sections.push(band);
  }
  return sections;
}

/** The items of stacks that cannot be cut apart, with the pieces of one line joined. */
function topDown(stacks: readonly Stack[]): Item[] {
  const level = (a: Stack, b: Stack) => onOneLine(a.items[0] as Item, b.items[0] as Item);
  const rows = runsOf(stacks.toSorted(byTop), (_, next, run) => level(run[0], next));
  const items = flatMap(rows, (row) =>
    flatMap(
      row.sort((a, b) => byLeft(a.items[0] as Item, b.items[0] as Item)),
      (stack) => stack.items,
    ),
  );
  return runsOf(items, (a, b) => isLine(a) && isLine(b) && onOneLine(a, b)).map((run) =>
    run.every(isLine) ? joinLines(run) : run[0],
  );
}

/** A label and its value, or a title and its page number, are one line and not two columns. */
function isOneRow(piles: readonly Pile[]): boolean {
  if (piles.some((pile) => pile.stacks.length > MAX_COLUMNS)) return false;
  const items = flatMap(piles, itemsOf);
  return items.every((item) => isLine(item) && onOneLine(item, items[0] as Item));
}

/** A term with its description beside it, which hangs from the same line. */
function isTerm(piles: readonly Pile[]): boolean {
  const [term, description] = piles.map((pile) => pile.stacks[0]);
  if (piles.length !== 2 || piles[0]?.stacks.length !== 1 || term?.items.length !== 1 || !description) return false;
  const [name, text] = [term.items[0], description.items[0]] as [Item, Item];
  return isLine(name) && !isProse(name) && description.drawn === (term.drawn ?? NaN) + 1 && onOneLine(name, text);
}

function columnsOf(stacks: readonly Stack[], em: number, rightToLeft: boolean, depth: number): Column[] {
  const { left, right } = union(stacks);
  const columns: Column[] = [];
  let open: Column | undefined;
  const descend = (inner: readonly Stack[]) => {
    open = undefined;
    for (const column of columnsOf(inner, em, rightToLeft, depth + 1)) columns.push(column);
  };
  for (const piles of sectionsOf(stacks, em)) {
    if (piles.length > 1 && depth < MAX_DEPTH && !isOneRow(piles) && !isTerm(piles)) {
      for (const pile of rightToLeft ? piles.toReversed() : piles) descend(pile.stacks);
      continue;
    }
    const uncut = flatMap(piles, (pile) => pile.stacks);
    if (!open) columns.push((open = { left, right, items: [] }));
    for (const item of topDown(uncut.filter((stack) => !stack.inner))) open.items.push(item);
    for (const { inner } of uncut) if (inner) descend(inner);
  }
  return columns;
}

function withPanels(stacks: Stack[], panels: readonly Box[]): Stack[] {
  return panels.reduce((all, panel) => {
    const inner = new Set(all.filter((stack) => !stack.inner && contains(panel, stack, 2)));
    const [first] = inner;
    if (!first) return all;
    const whole = stackOf(
      panel,
      [...inner].flatMap(({ items }) => items),
      first.drawn,
      [...inner],
    );
    return [...all.filter((stack) => !inner.has(stack)), whole];
  }, stacks);
}

export interface Ordering {
  /** The size of the body text. */
  em: number;
  solids?: readonly Solid[];
  panels?: readonly Box[];
  rightToLeft?: boolean;
}

/** `lines` come in drawing order. */
export function readingOrder(lines: readonly Line[], { em, solids = [], panels = [], rightToLeft = false }: Ordering) {
  const stacks = [...stacksOf(lines), ...solids.map((solid) => stackOf(solid, [solid]))];
  return columnsOf(withPanels(stacks, panels), em, rightToLeft, 0);
}
