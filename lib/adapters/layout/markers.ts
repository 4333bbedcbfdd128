/** The bullets and numbers that start list items, typed or drawn. */

import { centreY, height, width } from './geometry.js';
import { type Line, lineOf } from './lines.js';
import { isRecognized } from './look.js';
import type { Box, PageContent, Word } from './page.js';
import { romanValue } from './patterns.js';

export interface Marker {
  /** A dash, or a sign that could not be read, may be punctuation, and a letter an initial. A label, such as "[3]" or "2.1", starts a plain paragraph. */
  kind: 'bullet' | 'dash' | 'number' | 'letter' | 'label';
  text: string;
  /** With the space after it. */
  length: number;
  checked?: boolean;
}

const KINDS: { kind: Marker['kind']; pattern: RegExp }[] = [
  {
    kind: 'bullet',
    pattern: /^[•‣⁃∙·♦★☐☑☒・\u25a0-\u25ff\u2713-\u2767\u2794-\u27be\u2b00-\u2bff\ue000-\uf8ff] ?(?=[^\s•·])/,
  },
  { kind: 'dash', pattern: /^(?:[-–—−*∗]|\ufffd{1,2}) (?=\S)/ },
  {
    kind: 'number',
    pattern:
      /^(?:(?:\d{1,3}[.)]|\(\d{1,2}\)) |\d{1,3}[.)](?=\p{Lu}\p{Ll}|\p{Lo})|(?:\d{1,3}[、．）]|（\d{1,2}）|[①-⑳]) ?(?!\d))(?=\S)/u,
  },
  { kind: 'letter', pattern: /^\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)] (?=\S)/ },
  { kind: 'label', pattern: /^(?:\[\d{1,3}\]|\d{1,2}(?:\.\d{1,2})+\.?) (?=[^\p{Ll}\d\s])/u },
];
/** Spares most lines those patterns. */
const PLAIN_WORD = /^[A-Za-z]+[ ,]/;
/** What OCR makes of discs and squares. */
const MISREAD_BULLET = /^[«»+=¢©®°eo] \p{Lu}/u;
const BOXES: Record<string, boolean | undefined> = { '☐': false, '☑': true, '☒': true };
const LONE_MARKER =
  /^(?:[^\p{L}\p{N}]|o|[([]?(?:\d{1,3}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)[.)\]]?|\(?(?:[a-z]|[ivx]{2,5})[.)])$/iu;

/** Ems. */
const SMALLEST_BULLET = 0.15;
const LARGEST_BULLET = 0.62;
const BULLET_REACH = 2;
const MARKER_REACH = 4;

export function markerOf({ text, words }: Line): Marker | undefined {
  // Word's second-level bullet is the letter o in Courier.
  if (text.startsWith('o ') && words[0]?.font !== words[1]?.font) return { kind: 'bullet', text: 'o', length: 2 };
  if (isRecognized(words) && MISREAD_BULLET.test(text)) return { kind: 'dash', text: text.charAt(0), length: 2 };
  if (PLAIN_WORD.test(text)) return undefined;
  for (const { kind, pattern } of KINDS) {
    const found = pattern.exec(text)?.[0];
    if (found) return { kind, text: found.trim(), length: found.length, checked: BOXES[found.trim()] };
  }
  return undefined;
}

/** The places in a count that a marker may have: "i." is both the first and the ninth. */
function countsOf({ kind, text }: Marker): number[] {
  const sign = text.replace(/[^\p{L}\d]/gu, '');
  if (kind !== 'letter') return [Number(sign)];
  const asLetter = sign.length === 1 ? parseInt(sign, 36) - 9 : undefined;
  return [asLetter, romanValue(sign)].filter((count) => count !== undefined);
}

const shapeOf = ({ text }: Marker) =>
  text
    .replace(/\d+/, '1')
    .replace(/[a-z]+/, 'a')
    .replace(/[A-Z]+/, 'A');

/** Keys for a marker's place in its count, moved by `step`. The next marker has one of the keys of step 1. */
export const sequenceKeys = (marker: Marker, step: number) =>
  countsOf(marker).map((count) => `${shapeOf(marker)}${count + step}`);

/** Whether `line` is only a marker, and `next` the text that a tab separates from it. */
export const marks = (line: Line, next: Line) =>
  line.text.length < 12 &&
  next.left - line.right < MARKER_REACH * next.size &&
  LONE_MARKER.test(line.text) &&
  /\p{L}/u.test(next.text);

function isBulletOf(dot: Box, line: Line): boolean {
  const side = width(dot) / line.size;
  const gap = (line.left - dot.right) / line.size;
  return side >= SMALLEST_BULLET && side <= LARGEST_BULLET && gap > SMALLEST_BULLET && gap < BULLET_REACH;
}

/** Browsers draw their bullets as shapes. This types them into the lines that they stand before. */
export function withDrawnBullets(lines: readonly Line[], page: PageContent): Line[] {
  const CELL = 24;
  const cellOf = (x: number, y: number) => Math.floor(y / CELL) * 4096 + Math.floor(x / CELL);
  const dots = new Map<number, Box[]>();
  for (const dot of [...page.shapes, ...page.images]) {
    if (width(dot) > CELL || Math.abs(width(dot) - height(dot)) > width(dot) / 5) continue;
    const cell = cellOf(dot.right, centreY(dot));
    dots.set(cell, [...(dots.get(cell) ?? []).slice(-3), dot]);
  }
  if (dots.size === 0) return [...lines];
  return lines.map((line) => {
    const near = [line.left, line.left - CELL].flatMap((x) => [cellOf(x, line.top), cellOf(x, line.bottom)]);
    const dot = near
      .flatMap((cell) => dots.get(cell) ?? [])
      .find((box) => box.top > line.top && box.bottom < line.bottom && isBulletOf(box, line));
    if (!dot || !/\p{L}/u.test(line.text) || markerOf(line)) return line;
    const bullet: Word = { ...(line.words[0] as Word), text: '•', left: dot.left, right: dot.right };
    return lineOf([bullet, ...line.words]);
  });
}
