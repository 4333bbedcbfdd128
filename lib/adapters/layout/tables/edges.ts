/** The straight lines that a reader sees on a page: its rules, and the borders of its shaded areas. */

import { between } from '../../shared/sorted.js';
import { area, centreY, contains, groupBy } from '../geometry.js';
import type { Box, PageContent, Shape } from '../page.js';
import { flatMap, splitWhere } from '../tally.js';
import { isTypedRule } from './text.js';

/** A level line at the height `at`, or an upright one at that x, reaching `from` one end `to` the other. */
export interface Edge {
  at: number;
  from: number;
  to: number;
  /** A rule, as against the border of a shaded area. */
  drawn: boolean;
}

/** Each list is sorted by `at`. */
export interface Edges {
  level: Edge[];
  upright: Edge[];
}

/** Points by which lines may miss each other and still meet. */
export const REACH = 2.5;
/** Points by which pieces of one line may be out of line. */
const SNAP = 1.2;
/** Shaded areas that lie this close leave no visible seam. */
const SEAM = 0.35;
const MIN_LENGTH = 4;
/** Edges in one direction beyond which a page is a drawing; only the longest are kept. */
const MAX_EDGES = 1500;
const MAX_SHADED_AREAS = 3000;
const WHITE = 0xffffff;

export const length = (edge: Edge) => edge.to - edge.from;

export const coverage = (edges: Edge[]) => edges.reduce((sum, edge) => sum + length(edge), 0);

export const spans = (edge: Edge, position: number, slack = 0) =>
  edge.from - slack <= position && position <= edge.to + slack;

export const levelBox = ({ at, from, to }: Edge): Box => ({ left: from, top: at, right: to, bottom: at });

export const uprightBox = ({ at, from, to }: Edge): Box => ({ left: at, top: from, right: at, bottom: to });

const positionOf = (edge: Edge) => edge.at;

export const edgesBetween = (edges: Edge[], low: number, high: number) => between(edges, positionOf, low, high);

export function edgesOf(page: PageContent): Edges {
  const level: Edge[] = [];
  const upright: Edge[] = [];
  const bleeds = (box: Box) =>
    box.left < 1 || box.top < 1 || box.right > page.width - 1 || box.bottom > page.height - 1;
  for (const { horizontal, left, top, right, bottom } of page.rules) {
    if (left < 1 && right > page.width - 1) continue;
    if (horizontal) level.push({ at: (top + bottom) / 2, from: left, to: right, drawn: true });
    else upright.push({ at: (left + right) / 2, from: top, to: bottom, drawn: true });
  }
  for (const word of page.words) {
    if (isTypedRule(word.text) && !word.text.includes('_')) {
      level.push({ at: centreY(word), from: word.left, to: word.right, drawn: true });
    }
  }
  const shaded = page.shapes.filter((shape) => isShading(shape) && !bleeds(shape));
  const colours = shaded.length > MAX_SHADED_AREAS ? [] : [...groupBy(shaded, (shape) => shape.fill).values()];
  const areas = colours.map(outermost);
  return {
    level: joined(level.concat(flatMap(areas, (boxes) => borders(boxes, 'top', 'bottom', 'left', 'right')))),
    upright: joined(upright.concat(flatMap(areas, (boxes) => borders(boxes, 'left', 'right', 'top', 'bottom')))),
  };
}

/** The edges that run through a box or along its sides. */
export function edgesIn(edges: Edges, { left, top, right, bottom }: Box): Edges {
  const within = (list: Edge[], low: number, high: number, from: number, to: number) =>
    edgesBetween(list, low - REACH, high + REACH).filter((edge) => edge.to > from + REACH && edge.from < to - REACH);
  return {
    level: within(edges.level, top, bottom, left, right),
    upright: within(edges.upright, left, right, top, bottom),
  };
}

export const isShading = (shape: Shape) =>
  shape.kind === 'rectangle' && shape.fill !== undefined && shape.fill !== WHITE;

/** Word processors shade a cell and then each line of text in it again. */
function outermost(boxes: Box[]): Box[] {
  const kept: Box[] = [];
  for (const box of boxes.toSorted((a, b) => area(b) - area(a))) {
    if (!kept.some((outer) => contains(outer, box, SNAP))) kept.push(box);
  }
  return kept;
}

/** The two opposite sides of areas of one colour, less those where one area goes on in the next. */
function borders(boxes: Box[], near: keyof Box, far: keyof Box, from: keyof Box, to: keyof Box): Edge[] {
  const sides = (side: keyof Box) =>
    boxes.map((box) => ({ at: box[side], from: box[from], to: box[to], drawn: false })).sort((a, b) => a.at - b.at);
  const exposed = (own: Edge[], facing: Edge[]) =>
    own.filter((edge) => {
      const middle = (edge.from + edge.to) / 2;
      return !edgesBetween(facing, edge.at - SEAM, edge.at + SEAM).some((other) => spans(other, middle));
    });
  const [nearSides, farSides] = [sides(near), sides(far)];
  return exposed(nearSides, farSides).concat(exposed(farSides, nearSides));
}

/** Joins the pieces of each line. */
function joined(pieces: Edge[]): Edge[] {
  const edges: Edge[] = [];
  pieces.sort((a, b) => a.at - b.at);
  for (const line of splitWhere(pieces, (piece, _, run) => piece.at - run[0]!.at > SNAP)) {
    let edge: Edge | undefined;
    for (const piece of line.sort((a, b) => a.from - b.from)) {
      if (edge && piece.from <= edge.to + REACH) {
        edge.to = Math.max(edge.to, piece.to);
        edge.drawn ||= piece.drawn;
      } else edges.push((edge = piece));
    }
  }
  return edges
    .filter((edge) => length(edge) >= MIN_LENGTH)
    .sort((a, b) => length(b) - length(a))
    .slice(0, MAX_EDGES)
    .sort((a, b) => a.at - b.at);
}
