/** Regions that crossing edges mark out. */

import { firstWhere } from '../../shared/sorted.js';
import { area, centreY, holdsCentre, union, width } from '../geometry.js';
import type { Box } from '../page.js';
import { connected, flatMap, share, splitWhere } from '../tally.js';
import { edgesBetween, edgesIn, length, levelBox, REACH, spans, uprightBox, type Edge, type Edges } from './edges.js';
import { grown, wordsBeside } from './growth.js';
import { isTitle, type TextLine } from './lines.js';
import { isProse } from './phrases.js';
import type { Region, Sheet } from './sheet.js';

/** The box around a set of edges that meet. */
export interface Lattice extends Box {
  /** What parts its columns. A frame has nothing upright inside, but it has several rows. */
  kind: 'grid' | 'shading' | 'frame';
}

/** An upright edge this many points from a lattice's side is inside it. */
const INSET = 6;
const MIN_WIDTH = 40;
/** The share of its width that at least one line of a table runs across. */
const ACROSS = 0.85;
const MIN_FRAME_RULES = 6;

const latticeOf = ({ left, top, right, bottom }: Box, kind: Lattice['kind']): Lattice => ({
  left,
  top,
  right,
  bottom,
  kind,
});

const isInside = (wall: Edge, box: Box) => wall.at > box.left + INSET && wall.at < box.right - INSET;

/** Smallest first, so that a table is found before the frame around it. */
export function latticesOf({ level, upright }: Edges): Lattice[] {
  if (upright.length === 0) return [];
  const sets = connected([...level, ...upright], (join) =>
    upright.forEach((wall, i) => {
      const start = firstWhere(level, (edge) => edge.at >= wall.from - REACH);
      for (let at = start; at < level.length && level[at]!.at <= wall.to + REACH; at++) {
        if (spans(level[at]!, wall.at, REACH)) join(at, level.length + i);
      }
    }),
  );
  const walls = new Set(upright);
  return sets
    .flatMap((set): Lattice | [] => {
      const box = union(set.map((edge) => (walls.has(edge) ? uprightBox(edge) : levelBox(edge))));
      const inner = set.filter((edge) => walls.has(edge) && isInside(edge, box));
      // The boxes of a diagram hang together too, but no line runs across them all.
      if (width(box) < MIN_WIDTH || !set.some((edge) => !walls.has(edge) && length(edge) > ACROSS * width(box))) {
        return [];
      }
      if (inner.length > 0) return latticeOf(box, inner.some((wall) => wall.drawn) ? 'grid' : 'shading');
      return set.filter((edge) => edge.drawn && !walls.has(edge)).length >= MIN_FRAME_RULES
        ? latticeOf(box, 'frame')
        : [];
    })
    .sort((a, b) => area(a) - area(b));
}

/** The tables in a lattice, less the titles and notes that share its frame. */
export function latticeRegions(sheet: Sheet, lattice: Lattice, all: Lattice[]): Region[] {
  const others = all.filter((other) => other !== lattice && other.kind !== 'frame');
  const box = widened(sheet, lattice, others);
  const { level, upright } = edgesIn(sheet.edges, box);
  const walls = upright.filter((wall) => isInside(wall, box));
  const bands = splitWhere(sheet.linesIn(box), (line, above) =>
    edgesBetween(level, centreY(above), centreY(line)).some((edge) => length(edge) > width(box) / 2),
  );
  const isOutside = (band: TextLine[], i: number) => {
    if (band.some((line) => walls.some((wall) => spans(wall, centreY(line))))) return false;
    const atEnd = lattice.kind !== 'frame' && (i === 0 || i === bands.length - 1);
    return isTitle(band[0]!) || (atEnd && share(band, isRunningText) >= 0.5);
  };
  const kept = bands.map((band, i) => (isOutside(band, i) ? undefined : band));
  return splitWhere(kept, (band, previous) => !band || !previous).flatMap((run) => {
    const lines = flatMap(run, (band) => band ?? []);
    if (lines.length === 0) return [];
    const top = run[0] === bands[0] ? box.top : lines[0]!.top;
    const bottom = run.at(-1) === bands.at(-1) ? box.bottom : lines.at(-1)!.bottom;
    const region = { source: lattice.kind, box: { left: box.left, top, right: box.right, bottom }, lines };
    // A lattice of a row or two may be only the header, or one stripe, of a table.
    return grown(sheet, region, bands.length > 2 ? others : []);
  });
}

const isRunningText = (line: TextLine) => line.phrases.length <= 2 && isProse(line.phrases.at(-1)!);

/** Takes in columns that are left unruled, such as the labels of the rows. */
function widened(sheet: Sheet, box: Box, others: Box[]): Box {
  const beside = wordsBeside(sheet, box).filter((word) => !others.some((other) => holdsCentre(other, word)));
  if (new Set(beside.map((word) => Math.round(word.bottom))).size < 3) return box;
  const { left, right } = union([box, ...beside]);
  return { ...box, left, right };
}
