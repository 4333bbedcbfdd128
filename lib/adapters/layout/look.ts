/** How a line is set, and how the body text is, against which all else stands out. */

import { commonest, median, tenths, width } from './geometry.js';
import type { Line } from './lines.js';
import type { Font, Tag, Word } from './page.js';

export interface Look {
  /** The font and colour of most characters. */
  font: Font;
  color: number;
  /** Each is true if it holds for nearly all characters. */
  uniform: boolean;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
}

export interface Body {
  size: number;
  font: Font;
  color: number;
  /** Its typefaces: a text in two scripts has two. */
  families: ReadonlySet<string>;
  /** The share by which two sizes may differ and still be the same. */
  sizeNoise: number;
}

const NEARLY_ALL = 0.9;
/** Shorter lines are more likely labels and cells than running text. */
export const PROSE_EMS = 14;
/** Points. Up to this size, larger type is the likelier body: notes and captions are smaller. */
const LARGEST_BODY = 12;
const SIZE_NOISE = 0.06;
const OCR_SIZE_NOISE = 0.22;
const PLAIN: Font = { name: '', bold: false, italic: false, monospace: false };

const lengthOf = (word: Word) => word.text.length;

export function lookOf(words: readonly Word[]): Look {
  const first = words[0] as Word;
  if (words.every((word) => word.font === first.font && word.color === first.color)) {
    const { font, color } = first;
    return { font, color, uniform: true, bold: font.bold, italic: font.italic, monospace: font.monospace };
  }
  const font = commonest(words, (word) => word.font, lengthOf) ?? first.font;
  const color = commonest(words, (word) => word.color, lengthOf) ?? first.color;
  let all = 0;
  let same = 0;
  let bold = 0;
  let italic = 0;
  let monospace = 0;
  for (const word of words) {
    const { length } = word.text;
    all += length;
    if (word.font.name === font.name && word.color === color) same += length;
    if (word.font.bold) bold += length;
    if (word.font.italic) italic += length;
    if (word.font.monospace) monospace += length;
  }
  const enough = all * NEARLY_ALL;
  return {
    font,
    color,
    uniform: same >= enough,
    bold: bold >= enough,
    italic: italic >= enough,
    monospace: monospace >= enough,
  };
}

export const isRecognized = (words: readonly Word[]) => words[0]?.confidence !== undefined;

/** Code, bold type and short lines count for little, so that they are the body only where there is nothing else. */
function proseWeight(line: Line): number {
  const { font } = line.look;
  const ems = width(line) / line.size;
  return (
    ems *
    Math.min(line.size, LARGEST_BODY) *
    (ems < PROSE_EMS ? 0.2 : 1) *
    (font.monospace ? 0.05 : 1) *
    (font.bold ? 0.3 : 1)
  );
}

/** The commonest size, or a somewhat larger one that is common too: notes may outweigh the text that they are on. */
function bodySize(lines: readonly Line[]): number {
  const weights = new Map<number, number>();
  for (const line of lines) weights.set(tenths(line.size), (weights.get(tenths(line.size)) ?? 0) + proseWeight(line));
  const [[size, most] = [0, 0], second] = [...weights].sort((a, b) => b[1] - a[1]);
  return second && second[0] > size && second[0] < 1.3 * size && second[1] > most / 2 ? second[0] : size;
}

function familiesOf(lines: readonly Line[]): Set<string> {
  const uses = new Map<Font, number>();
  for (const line of lines) {
    if (line.look.uniform) continue;
    for (const font of new Set(line.words.map((word) => word.font))) uses.set(font, (uses.get(font) ?? 0) + 1);
  }
  return new Set(
    [...uses].flatMap(([font, count]) => (count > Math.max(lines.length / 8, 2) && !font.bold ? [familyOf(font)] : [])),
  );
}

export function bodyOf(lines: readonly Line[]): Body {
  if (isRecognized(lines[0]?.words ?? [])) {
    const size = median(lines.flatMap((line) => line.words.map(() => line.size)));
    return { size, font: lines[0]?.look.font ?? PLAIN, color: 0, families: new Set(), sizeNoise: OCR_SIZE_NOISE };
  }
  const size = bodySize(lines);
  const ofSize = lines.filter((line) => tenths(line.size) === size);
  const name = commonest(ofSize, (line) => line.look.font.name, proseWeight);
  const font = ofSize.find((line) => line.look.font.name === name)?.look.font ?? PLAIN;
  const color = commonest(ofSize, (line) => line.look.color, proseWeight) ?? 0;
  return { size, font, color, families: familiesOf(ofSize).add(familyOf(font)), sizeNoise: SIZE_NOISE };
}

export const sameSize = (a: number, b: number, body: Body) => Math.abs(a - b) <= body.sizeNoise * Math.max(a, b);

export const isSmaller = (size: number, body: Body) => size < body.size && !sameSize(size, body.size, body);

/** A font's name without its weight, slant and design size. */
const familyOf = (font: Font) =>
  font.name.replace(/[-,_ ].*|\d+|(?:semi|demi)?bold|italic|regular|oblique|(?:PS)?MT$/gi, '').toLowerCase();

export const isOtherTypeface = ({ font, uniform, monospace }: Look, body: Body) =>
  uniform && !monospace && font.name !== body.font.name && !body.families.has(familyOf(font));

/** The nearest structure element, from the word's own outwards, whose role matches. */
export function enclosingTag(word: Word | undefined, role: RegExp): Tag | undefined {
  let tag = word?.tag;
  while (tag && !role.test(tag.role)) tag = tag.parent;
  return tag;
}
