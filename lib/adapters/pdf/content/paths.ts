/** Turns painted paths into rules and shapes. */
import { union } from '../../layout/geometry.js';
import type { Box, Rule, Shape } from '../../layout/page.js';
import { intersect, type Matrix, meets } from './geometry.js';
import type { GraphicsState } from './state.js';

/** The thickest filled box that counts as a rule, and the shortest rule, in points. */
const RULE_THICKNESS = 3;
const RULE_LENGTH = 1;
/** How far the ends of a level or upright line may differ. */
const LEVEL_TOLERANCE = 0.5;
/** A closed rectangle has this many points at most, the first being repeated. */
const RECTANGLE_POINTS = 5;

const [MOVE, LINE, CURVE] = [0, 1, 2];

/** The rule that a thin box stands for. */
export function ruleOf({ left, top, right, bottom }: Box): Rule | undefined {
  const width = right - left;
  const height = bottom - top;
  const thickness = Math.min(width, height);
  const length = Math.max(width, height);
  if (thickness > RULE_THICKNESS || length < RULE_LENGTH || length < 2 * thickness) return undefined;
  return { left, top, right, bottom, horizontal: width > height };
}

export class Paths {
  readonly rules: Rule[] = [];
  readonly shapes: Shape[] = [];
  /** The points of the current path on the page, and how each is reached. A curve gives its control points too. */
  readonly #xs: number[] = [];
  readonly #ys: number[] = [];
  readonly #steps: number[] = [];
  #count = 0;
  #subpathStart = 0;

  move(x: number, y: number, matrix: Matrix): void {
    this.#subpathStart = this.#count;
    this.#add(MOVE, x, y, matrix);
  }

  line(x: number, y: number, matrix: Matrix): void {
    this.#add(LINE, x, y, matrix);
  }

  curve(x: number, y: number, matrix: Matrix): void {
    this.#add(CURVE, x, y, matrix);
  }

  rectangle(x: number, y: number, width: number, height: number, matrix: Matrix): void {
    this.move(x, y, matrix);
    this.line(x + width, y, matrix);
    this.line(x + width, y + height, matrix);
    this.line(x, y + height, matrix);
    this.close();
  }

  close(): void {
    if (this.#count === 0) return;
    const x = this.#xs[this.#subpathStart]!;
    const y = this.#ys[this.#subpathStart]!;
    if (x !== this.#xs[this.#count - 1] || y !== this.#ys[this.#count - 1]) this.#push(LINE, x, y);
  }

  /** The box around the current path, if it has any points. */
  bounds(): Box | undefined {
    return this.#count > 0 ? this.#boundsOf(0, this.#count) : undefined;
  }

  discard(): void {
    this.#count = this.#subpathStart = 0;
  }

  /** Records the current path. Its subpaths count one by one unless it has curves, as the outline of a letter does. */
  paint(state: GraphicsState, filled: boolean, stroked: boolean): void {
    let figure: Box | undefined;
    let curved = false;
    for (let start = 0, end = 1; start < this.#count; start = end++) {
      while (end < this.#count && this.#steps[end] !== MOVE) end++;
      const box = this.#boundsOf(start, end);
      if (end - start < 2 || !meets(box, state.clip)) continue;
      const { curves, slopes } = this.#survey(start, end);
      if (stroked && !slopes) this.#addSides(start, end, state);
      const shown = intersect(box, state.clip);
      const rule = ruleOf(shown);
      if (rule) {
        if (!stroked || slopes) this.rules.push(rule);
      } else if (curves || slopes || (filled && end - start > RECTANGLE_POINTS + 1)) {
        figure = figure ? union([figure, shown]) : shown;
        curved ||= curves;
      } else if (filled) this.#addShape(shown, 'rectangle', state.fill);
    }
    if (figure) this.#addShape(figure, curved ? 'curve' : 'polygon', filled ? state.fill : undefined);
  }

  #addShape({ left, top, right, bottom }: Box, kind: Shape['kind'], fill: number | undefined): void {
    this.shapes.push({ left, top, right, bottom, kind, fill });
  }

  #survey(start: number, end: number): { curves: boolean; slopes: boolean } {
    let curves = false;
    let slopes = false;
    for (let i = start + 1; i < end; i++) {
      const offLevel = Math.min(Math.abs(this.#xs[i]! - this.#xs[i - 1]!), Math.abs(this.#ys[i]! - this.#ys[i - 1]!));
      if (this.#steps[i] === CURVE) curves = true;
      else if (offLevel > LEVEL_TOLERANCE) slopes = true;
    }
    return { curves, slopes };
  }

  /** Adds each straight side as a rule, or as a filled box where the pen is too broad for one. */
  #addSides(start: number, end: number, { lineWidth, matrix, clip }: GraphicsState): void {
    const half = (lineWidth * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c))) / 2;
    for (let i = start + 1; i < end; i++) {
      if (this.#steps[i] !== LINE) continue;
      const side = this.#boundsOf(i - 1, i + 1);
      const horizontal = side.right - side.left > side.bottom - side.top;
      if (Math.max(side.right - side.left, side.bottom - side.top) < RULE_LENGTH) continue;
      const dx = horizontal ? 0 : half;
      const dy = horizontal ? half : 0;
      const inked = { left: side.left - dx, top: side.top - dy, right: side.right + dx, bottom: side.bottom + dy };
      if (!meets(inked, clip)) continue;
      const { left, top, right, bottom } = intersect(inked, clip);
      if (half > RULE_THICKNESS) this.#addShape({ left, top, right, bottom }, 'rectangle', undefined);
      else this.rules.push({ left, top, right, bottom, horizontal });
    }
  }

  #boundsOf(start: number, end: number): Box {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let i = start; i < end; i++) {
      box.left = Math.min(box.left, this.#xs[i]!);
      box.right = Math.max(box.right, this.#xs[i]!);
      box.top = Math.min(box.top, this.#ys[i]!);
      box.bottom = Math.max(box.bottom, this.#ys[i]!);
    }
    return box;
  }

  #add(step: number, x: number, y: number, { a, b, c, d, e, f }: Matrix): void {
    this.#push(step, a * x + c * y + e, b * x + d * y + f);
  }

  #push(step: number, x: number, y: number): void {
    this.#xs[this.#count] = x;
    this.#ys[this.#count] = y;
    this.#steps[this.#count++] = step;
  }
}
