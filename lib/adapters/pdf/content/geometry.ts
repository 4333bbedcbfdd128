import type { Box } from '../../layout/page.js';

/** An affine map, in PDF's order: x' = ax + cy + e, and y' = bx + dy + f. */
export interface Matrix {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
}

export const matrixOf = (values: ArrayLike<number>, at = 0): Matrix => ({
  a: values[at]!,
  b: values[at + 1]!,
  c: values[at + 2]!,
  d: values[at + 3]!,
  e: values[at + 4]!,
  f: values[at + 5]!,
});

export const IDENTITY = matrixOf([1, 0, 0, 1, 0, 0]);

/** The map that applies `m` and then `n`. */
export const multiply = (m: Matrix, n: Matrix): Matrix => ({
  a: m.a * n.a + m.b * n.c,
  b: m.a * n.b + m.b * n.d,
  c: m.c * n.a + m.d * n.c,
  d: m.c * n.b + m.d * n.d,
  e: m.e * n.a + m.f * n.c + n.e,
  f: m.e * n.b + m.f * n.d + n.f,
});

/** The box around a PDF rectangle (two opposite corners) once it is mapped. */
export function boxOf([x0 = 0, y0 = 0, x1 = 0, y1 = 0]: readonly number[], { a, b, c, d, e, f }: Matrix): Box {
  return {
    left: Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1) + e,
    top: Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1) + f,
    right: Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1) + e,
    bottom: Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1) + f,
  };
}

/** What two boxes share. It is inside out if they do not meet. */
export const intersect = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const meets = (a: Box, b: Box) =>
  a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
