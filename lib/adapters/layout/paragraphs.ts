/** A column's lines to passages: the lines that belong together, before anyone knows what they are. */

import { centreX, median, runsOf, union, width } from './geometry.js';
import { isContentsEntry } from './contents.js';
import { advanceTo, type Line } from './lines.js';
import { type Body, enclosingTag, sameSize } from './look.js';
import { type Marker, markerOf } from './markers.js';
import { type Column, isLine, type Solid } from './order.js';
import type { Box } from './page.js';
import { endsSentence, isCaption, isSourceNote, sectionNumber, startsLower } from './patterns.js';

export interface Passage extends Box {
  lines: [Line, ...Line[]];
  /** Lines that the writer, and not the margin, began. */
  breaks: Set<Line>;
  column: Column;
  kind: 'text' | 'code' | 'contents';
  marker?: Marker;
  /** Its last line reaches the margin. */
  full: boolean;
}

export type Piece = Passage | Solid;

export const isPassage = (piece: Piece | undefined): piece is Passage => piece !== undefined && 'lines' in piece;

export const lastLine = ({ lines }: Passage) => lines.at(-1) ?? lines[0];

export const plainText = ({ lines }: Passage) => lines.map((line) => line.text).join(' ');

export interface Typesetting {
  body: Body;
  /** Whether a line is known from elsewhere to start a passage, as a footnote's is. */
  starts: (line: Line) => boolean;
}

/** Ems from baseline to baseline. */
const USUAL_LEADING = 1.35;
const WIDEST_LEADING = 2.6;
const CODE_GAP = 3.8;
/** Lines are apart if they are this many times further than the leading. */
const APART = 1.17;
/** Ems. */
const INDENT = 0.6;
const RAGGED = 1.5;
/** Lines narrower than this, in a wider column, were ended by the writer. */
const SHORT_MEASURE = 22;

const BLOCK_ROLE = /^(?:P|H\d?|Title|LI|Caption|TOCI|Note)$/;
const UNSPACED_START = /^[\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]/;
const LEADS_ON = /(?:[\p{L}][-‐\u00ad]|[、，]|\b(?:the|an?|of|and|or|to|in|for|with|by))$/u;

const pitch = (above: Line, line: Line) => (line.baseline - above.baseline) / Math.max(above.size, line.size);

/** The sentence of `above` plainly goes on in `line`. */
export const runsOn = (above: Line, line: Line) =>
  LEADS_ON.test(above.text.slice(-6)) || (startsLower(line.text) && !endsSentence(above.text));

/** The distance between wrapped lines, in ems, for each size of type. */
function leadingsOf(columns: readonly Column[]): Map<number, number> {
  const pitches = new Map<number, number[]>();
  for (const { items, right } of columns) {
    items.forEach((line, i) => {
      const above = items[i - 1];
      if (!above || !isLine(above) || !isLine(line) || Math.abs(above.size - line.size) > 1) return;
      const isFull = right - above.right < RAGGED * above.size && width(above) > SHORT_MEASURE * above.size;
      const wraps = runsOn(above, line) || (isFull && /[\p{L},]$/u.test(above.text));
      if (!wraps || above.look.monospace || pitch(above, line) > WIDEST_LEADING || pitch(above, line) < 0.8) return;
      const size = Math.round(line.size);
      if (!pitches.get(size)?.push(pitch(above, line))) pitches.set(size, [pitch(above, line)]);
    });
  }
  return new Map([...pitches].map(([size, values]) => [size, median(values)]));
}

/** One line against the one above it. */
interface Step {
  passage: Passage;
  above: Line;
  line: Line;
  /** The line's first word would not have fitted at the end of the one above. */
  wraps: boolean;
}

function firstWordWidth(line: Line): number {
  if (UNSPACED_START.test(line.text)) return line.size;
  const space = line.text.indexOf(' ');
  return space < 0 ? width(line) : advanceTo(line, space + 1);
}

const isCentred = (above: Line, line: Line) =>
  Math.abs(centreX(above) - centreX(line)) < 0.3 * line.size && Math.abs(above.left - line.left) > 0.3 * line.size;

function changesLook({ passage, above, line, wraps }: Step): boolean {
  const [a, b] = [above.look, line.look];
  if (a.font.name === b.font.name && a.color === b.color && a.bold === b.bold) return false;
  const [end, start] = [above.spans.at(-1)?.word, line.spans[0]?.word];
  if (wraps && end?.font === start?.font && end?.color === start?.color) return false;
  if (!wraps) return a.uniform || a.bold || b.uniform || b.bold;
  return (a.bold && !b.bold && passage.lines[0].look.bold) || (b.bold && !a.bold && endsSentence(above.text));
}

function changesIndent({ passage, above, line }: Step): boolean {
  const shift = (line.left - above.left) / line.size;
  if (Math.abs(shift) < INDENT || isCentred(above, line)) return false;
  if (passage.lines.length > 1) return shift < 0 || endsSentence(above.text);
  return passage.marker !== undefined && shift < 0 && endsSentence(above.text);
}

function startsItem({ passage, above, line, wraps }: Step): boolean {
  const marker = markerOf(line);
  if (!marker) return false;
  if (marker.kind === 'bullet' || !wraps || endsSentence(above.text)) return true;
  const isHanging = passage.lines.length === 1 || line.left < above.left - INDENT * line.size;
  const { marker: current } = passage;
  return current ? current.kind === marker.kind || isHanging : line.left > above.left + INDENT * line.size;
}

function startsByTag({ above, line }: Step): boolean {
  const [a, b] = [enclosingTag(above.words.at(-1), BLOCK_ROLE), enclosingTag(line.words[0], BLOCK_ROLE)];
  return a !== undefined && b !== undefined && a !== b;
}

type Joint = 'wrap' | 'break' | 'apart';

function jointOf(step: Step, { body, starts }: Typesetting): Joint {
  const { passage, above, line, wraps } = step;
  if (starts(line) || startsItem(step)) return 'apart';
  const isDisplay = line.size > 1.15 * body.size || (line.look.bold && above.look.bold && !body.font.bold);
  if (runsOn(above, line) && (wraps || isDisplay || isCentred(above, line))) return 'wrap';
  if (startsByTag(step) || changesLook(step) || changesIndent(step)) return 'apart';
  if ((isCaption(line.text) || isSourceNote(line.text)) && (!wraps || endsSentence(above.text))) return 'apart';
  if (isDisplay && sectionNumber(line.text)) return 'apart';
  if (wraps || (isDisplay && line.size > 1.15 * body.size)) return 'wrap';
  const hasWrapped = passage.lines.length > passage.breaks.size + 1;
  return endsSentence(above.text) && (hasWrapped || /[.!?。]$/.test(above.text)) ? 'apart' : 'break';
}

/** Where lines that follow each other closely would have wrapped. */
function marginOf(lines: readonly Line[], column: Column): number {
  const box = union(lines);
  const em = (lines[0] as Line).size;
  const wrapped = lines.filter((line, i) => i > 0 && runsOn(lines[i - 1] as Line, line)).length;
  if (wrapped > 0 && wrapped >= (lines.length - 1) / 3 && (width(box) > 8 * em || wrapped > 4)) return box.right;
  if (width(box) > SHORT_MEASURE * em && lines.length > 2) return box.right;
  return Math.max(column.right, box.left + 12 * em);
}

function startPassage(line: Line, column: Column, kind: Passage['kind']): Passage {
  const marker = kind === 'text' ? markerOf(line) : undefined;
  return { ...union([line]), lines: [line], breaks: new Set(), column, kind, marker, full: false };
}

export function append(passage: Passage, line: Line): void {
  passage.lines.push(line);
  Object.assign(passage, union([passage, line]));
}

/** Cuts lines of one size that follow each other closely. */
function cutRun(lines: readonly Line[], column: Column, typesetting: Typesetting): Passage[] {
  const margin = marginOf(lines, column);
  const passages: Passage[] = [];
  for (const line of lines) {
    let passage = passages.at(-1);
    let joint: Joint = 'apart';
    if (passage && passage.kind !== 'contents') {
      const above = lastLine(passage);
      const room = (margin - above.right) * (isCentred(above, line) ? 2 : 1);
      const wraps = room < firstWordWidth(line) + RAGGED * line.size;
      joint = jointOf({ passage, above, line, wraps }, typesetting);
      if (joint === 'break' && isContentsEntry(line)) joint = 'apart';
    }
    if (!passage || joint === 'apart') passages.push((passage = startPassage(line, column, 'text')));
    else append(passage, line);
    if (joint === 'break') passage.breaks.add(line);
    if (isContentsEntry(line)) passage.kind = 'contents';
    passage.full = margin - line.right < 4 * line.size && width(line) > 8 * line.size;
  }
  return passages;
}

/** Typewriter lines are code, unless a sentence only happens to fill one with a long name. */
function codeLines(lines: readonly Line[], column: Column, body: Body): Set<Line> {
  const code = new Set<Line>();
  if (body.font.monospace) return code;
  lines.forEach((line, i) => {
    const above = lines[i - 1];
    const isClose = above !== undefined && pitch(above, line) < USUAL_LEADING * APART;
    const startsTyped = line.words[0]?.font.monospace === true;
    if (isClose && code.has(above)) {
      if (
        line.look.monospace ||
        (startsTyped && line.left > above.left - INDENT * line.size && line.look.font.monospace)
      )
        code.add(line);
    } else if (line.look.monospace && line.size < 1.15 * body.size && !isContentsEntry(line)) {
      const wraps = isClose && column.right - above.right < firstWordWidth(line) + RAGGED * line.size;
      if (!(wraps && !above.text.endsWith(':')) && markerOf(line)?.kind !== 'bullet') code.add(line);
    }
  });
  return code;
}

export function passagesOf(columns: readonly Column[], typesetting: Typesetting): Piece[] {
  const { body } = typesetting;
  const leadings = leadingsOf(columns);
  const isClose = (above: Line, line: Line) => {
    const distance = pitch(above, line);
    if (distance < 0 || line.left > above.right || line.right < above.left - line.size) return false;
    if (!sameSize(above.size, line.size, body))
      return runsOn(above, line) && distance < USUAL_LEADING && Math.abs(above.size - line.size) < 0.25 * line.size;
    return (
      distance < (leadings.get(Math.round(line.size)) ?? USUAL_LEADING) * APART ||
      (distance < 1.9 && runsOn(above, line) && width(above) > SHORT_MEASURE * above.size)
    );
  };
  return columns.flatMap((column) =>
    runsOf(column.items, (a, b) => isLine(a) && isLine(b)).flatMap((items): Piece[] => {
      if (!items.every(isLine)) return [items[0] as Solid];
      const code = codeLines(items, column, body);
      const together = (above: Line, line: Line) =>
        code.has(above) === code.has(line) && (code.has(line) ? pitch(above, line) < CODE_GAP : isClose(above, line));
      return runsOf(items, together).flatMap((lines) =>
        code.has(lines[0])
          ? [{ ...startPassage(lines[0], column, 'code'), ...union(lines), lines }]
          : cutRun(lines, column, typesetting),
      );
    }),
  );
}
