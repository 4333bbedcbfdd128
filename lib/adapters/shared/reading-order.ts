/** The order in which people read the shapes of a slide: by rows or by columns, whichever stand further apart. */

export interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Placed {
  frame?: Frame;
}

interface Bands<T> {
  bands: T[][];
  /** The space before each band but the first. */
  gaps: number[];
}

/** The share of a shape's side, at each end, that a neighbour may overlap and still lie beside it. */
const OVERLAP = 0.15;
/** Gaps of this share of the widest are cut together with it. */
const SIMILAR_GAP = 0.7;
/** This many pairs of shapes side by side are labels with their values, to be read across. */
const MIN_PAIRED_ROWS = 3;
const MAX_CUTS = 12;

/** Shapes with no frame keep their order, after the others. */
export function readingOrder<T extends Placed>(shapes: readonly T[]): T[] {
  const placed = shapes.filter((shape): shape is T & Required<Placed> => shape.frame !== undefined);
  return [...cut(placed, MAX_CUTS), ...shapes.filter(({ frame }) => !frame)];
}

function cut<T extends Required<Placed>>(shapes: T[], cutsLeft: number): T[] {
  if (shapes.length < 2) return shapes;
  const rows = bandsOf(shapes, 'top', 'height');
  const columns = bandsOf(shapes, 'left', 'width');
  if (cutsLeft === 0 || rows.gaps.length + columns.gaps.length === 0) return overlapping(shapes, cutsLeft);
  const isPaired = rows.bands.length >= MIN_PAIRED_ROWS && rows.bands.every((row) => row.length === 2);
  const parts = isPaired ? rows.bands : atWidestGaps(widest(columns) > widest(rows) ? columns : rows);
  return parts.flatMap((part) => cut(part, cutsLeft - 1));
}

/** Sets the largest shape aside, since a backdrop hides the gaps between the shapes on it. */
function overlapping<T extends Required<Placed>>(shapes: T[], cutsLeft: number): T[] {
  if (cutsLeft === 0) return shapes.toSorted((a, b) => a.frame.top - b.frame.top || a.frame.left - b.frame.left);
  const area = ({ frame }: T) => frame.width * frame.height;
  const largest = shapes.reduce((best, shape) => (area(shape) > area(best) ? shape : best));
  const rest = cut(
    shapes.filter((shape) => shape !== largest),
    cutsLeft - 1,
  );
  const below = rest.findIndex(({ frame }) => frame.top >= largest.frame.top);
  return rest.toSpliced(below < 0 ? rest.length : below, 0, largest);
}

function bandsOf<T extends Required<Placed>>(shapes: T[], start: 'top' | 'left', side: 'height' | 'width'): Bands<T> {
  const along = ({ frame }: T, share: number) => frame[start] + frame[side] * share;
  const found: Bands<T> = { bands: [], gaps: [] };
  let [coreEnd, end] = [-Infinity, -Infinity];
  for (const shape of shapes.toSorted((a, b) => along(a, OVERLAP) - along(b, OVERLAP))) {
    const band = found.bands.at(-1);
    if (band && along(shape, OVERLAP) <= coreEnd) band.push(shape);
    else {
      if (band) found.gaps.push(Math.max(0, along(shape, 0) - end));
      found.bands.push([shape]);
    }
    coreEnd = Math.max(coreEnd, along(shape, 1 - OVERLAP));
    end = Math.max(end, along(shape, 1));
  }
  return found;
}

const widest = ({ gaps }: Bands<unknown>) => gaps.reduce((a, b) => Math.max(a, b), -1);

function atWidestGaps<T>(found: Bands<T>): T[][] {
  const least = widest(found) * SIMILAR_GAP;
  const parts: T[][][] = [];
  found.bands.forEach((band, i) => {
    if (i === 0 || found.gaps[i - 1]! >= least) parts.push([]);
    parts.at(-1)!.push(band);
  });
  return parts.map((bands) => bands.flat());
}
