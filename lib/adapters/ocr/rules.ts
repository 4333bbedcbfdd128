/** Finds the ruled lines in a picture for the table stage, and rubs them out so that they are not read as letters. */
import { extend, height, overlapX, overlapY, width } from '../layout/geometry.js';
import type { Rule } from '../layout/page.js';
import { type Grey, WHITE } from './grey.js';

/** How much darker a line is than both of its sides. */
const CONTRAST = 28;
/** In letter sizes: how far off its sides are looked for, and the longest crossing that hides them. */
const [REACH, CROSSING] = [0.25, 0.8];
/** In letter sizes: a rule on its own is this long, and one that meets such a rule at least the shorter length. */
const [LONG_RULE, SHORT_RULE] = [5, 1.8];
/** The share of a rule along which it stands clear. The feet of a row of letters fall short of it. */
const CLEAR_SHARE = 0.85;
/** Short rules are tried against this many long ones at most. */
const MOST_ANCHORS = 2000;

/** Reads a picture by rows or by columns. */
function axesOf({ width: columns, height: rows }: Grey, horizontal: boolean) {
  return horizontal
    ? { lines: rows, length: columns, step: 1, across: columns }
    : { lines: columns, length: rows, step: columns, across: 1 };
}

/** The stretches of one row or column that are darker than what lies on both sides. */
function ridgesOf(grey: Grey, horizontal: boolean, line: number, letterSize: number): Rule[] {
  const { data } = grey;
  const { length, step, across } = axesOf(grey, horizontal);
  const side = Math.ceil(REACH * letterSize + 1) * across;
  const ridges: Rule[] = [];
  let start = 0;
  let end = 0;
  let clear = 0;
  for (let i = 0, at = line * across; i <= length; i++, at += step) {
    const value = (i < length ? data[at]! : WHITE) + CONTRAST;
    const isInk = value < WHITE;
    if (isInk && (at < side || value < data[at - side]!) && (at + side >= data.length || value < data[at + side]!)) {
      if (clear++ === 0) start = i;
      end = i + 1;
    } else if (clear > 0 && (!isInk || i - end > CROSSING * letterSize)) {
      if (end - start >= SHORT_RULE * letterSize && clear >= CLEAR_SHARE * (end - start)) {
        const [left, top, right, bottom] = horizontal ? [start, line, end, line + 1] : [line, start, line + 1, end];
        ridges.push({ left, top, right, bottom, horizontal });
      }
      clear = 0;
    }
  }
  return ridges;
}

/** Ridges, with those that lie against each other joined. */
function strokesOf(grey: Grey, horizontal: boolean, letterSize: number): Rule[] {
  const strokes: Rule[] = [];
  const overlap = horizontal ? overlapX : overlapY;
  let open: Rule[] = [];
  for (let line = 0; line < axesOf(grey, horizontal).lines; line++) {
    open = ridgesOf(grey, horizontal, line, letterSize).map((ridge) => {
      const stroke = open.find((other) => overlap(other, ridge) > 0);
      if (stroke) extend(stroke, ridge);
      else strokes.push(ridge);
      return stroke ?? ridge;
    });
  }
  return strokes;
}

/** Whitens a rule and its soft edges, except where a letter crosses it. */
function rubOut(grey: Grey, rule: Rule): void {
  const { data } = grey;
  const { step, across, lines } = axesOf(grey, rule.horizontal);
  const [from, to, first, last] = rule.horizontal
    ? [rule.left, rule.right, rule.top - 1, rule.bottom]
    : [rule.top, rule.bottom, rule.left - 1, rule.right];
  const isDark = (at: number) => (data[at] ?? WHITE) < WHITE / 2;
  for (let i = from; i < to; i++) {
    if (isDark((first - 1) * across + i * step) && isDark((last + 1) * across + i * step)) continue;
    for (let line = Math.max(0, first); line <= Math.min(lines - 1, last); line++) {
      data[line * across + i * step] = WHITE;
    }
  }
}

export function liftRules(grey: Grey, letterSize: number): Rule[] {
  const strokes = strokesOf(grey, true, letterSize).concat(strokesOf(grey, false, letterSize));
  const isLong = (rule: Rule) => Math.max(width(rule), height(rule)) >= LONG_RULE * letterSize;
  const anchors = strokes.filter(isLong).slice(0, MOST_ANCHORS);
  const slack = -Math.ceil(REACH * letterSize + 1);
  const meets = (a: Rule, b: Rule) =>
    a.horizontal !== b.horizontal && overlapX(a, b) >= slack && overlapY(a, b) >= slack;
  const rules = strokes.filter((rule) => isLong(rule) || anchors.filter((anchor) => meets(rule, anchor)).length > 1);
  for (const rule of rules) rubOut(grey, rule);
  return rules;
}
