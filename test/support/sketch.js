/** Pages for the table finder, sketched in text, and its tables written back as text. */
import { findTables } from '#lib/adapters/layout/tables/index.js';
import { inlineText } from '#lib/document/walk.js';

const SIZE = 10;
const font = (name, style) => ({ name, bold: false, italic: false, monospace: false, ...style });
export const FONTS = {
  plain: font('Serif'),
  bold: font('Serif-Bold', { bold: true }),
  fixed: font('Mono', { monospace: true }),
};

export const CHARACTER = 5;
export const LINE = 12;
/** Where a sketch starts. */
export const ORIGIN = { x: 50, y: 200 };

export function word(text, left, top, more) {
  const box = { left, top, right: left + text.length * CHARACTER, bottom: top + SIZE };
  return { ...box, text, size: SIZE, font: FONTS.plain, angle: 0, spaceBefore: false, color: 0, ...more };
}

export const level = (y, left, right) => ({ left, top: y, right, bottom: y, horizontal: true });
export const upright = (x, top, bottom) => ({ left: x, top, right: x, bottom, horizontal: false });
export const shape = (kind, left, top, right, bottom, fill) => ({ kind, left, top, right, bottom, fill });
export const pageOf = (content) => ({
  width: 800,
  height: 800,
  words: [],
  rules: [],
  shapes: [],
  images: [],
  ...content,
});

/**
 * Each character has a place of its own. `│` is an upright rule, and a line of `─` is a level one that takes no room.
 * A line that ends in ` !` is bold. Words are drawn line by line, or with `columnsAt` one block of characters after
 * the other. `each` adds to every word.
 */
export function sketch(picture, { columnsAt = [], each, ...content } = {}) {
  const lines = picture.split('\n').slice(1, -1);
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const xAt = (index) => ORIGIN.x + (index - indent) * CHARACTER;
  const words = [];
  const rules = [];
  let y = ORIGIN.y;
  for (const line of lines) {
    for (const { 0: run, index } of line.matchAll(/─+/g)) rules.push(level(y - 1, xAt(index), xAt(index + run.length)));
    if (line.includes('─')) continue;
    for (const { index } of line.matchAll(/│/g)) rules.push(upright(xAt(index + 0.5), y - 1, y + LINE - 1));
    const style = line.endsWith(' !') && { font: FONTS.bold };
    for (const { 0: text, index } of line.replace(/ !$/, '').matchAll(/[^\s│]+/g)) {
      words.push(word(text, xAt(index), y, { ...each, ...style }));
    }
    y += LINE;
  }
  const block = ({ left }) => columnsAt.filter((index) => left >= xAt(index + indent)).length;
  return pageOf({ ...content, words: words.sort((a, b) => block(a) - block(b)), rules });
}

export const textOf = (cell) => (cell ? cell.blocks.map((block) => inlineText(block.inlines)).join(' ') : '');

/** A line for each row, with `<` and `^` where a cell spans across and down. */
export function rowsOf({ rows }) {
  const shown = rows.map((row) => row.map(textOf));
  rows.forEach((row, y) =>
    row.forEach((cell, x) => {
      for (let dy = 0; dy < (cell?.rowspan ?? 1); dy++) {
        for (let dx = dy > 0 ? 0 : 1; dx < (cell?.colspan ?? 1); dx++) shown[y + dy][x + dx] = dx > 0 ? '<' : '^';
      }
    }),
  );
  return shown.map((row) => row.join('|'));
}

/** The rows of each table of a page, in reading order. */
export const tablesOn = (page) =>
  findTables(page)
    .tables.sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left)
    .map(({ block }) => rowsOf(block));
