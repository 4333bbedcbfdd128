/** A column's lines to passages: the lines that belong together, before anyone knows what they are. */

import { codeLines } from './code.js';
import { isContentsEntry } from './contents.js';
import { centreX, extend, runsOf, width } from './geometry.js';
import type { Line } from './lines.js';
import { type Body, enclosingTag, isOtherTypeface, sameSize } from './look.js';
import { type Marker, markerOf } from './markers.js';
import { type Column, isLine, type Solid } from './order.js';
import type { Box } from './page.js';
import { endsSentence, isCaption, isSourceNote, sectionNumber, startsLower } from './patterns.js';
import { count, flatMap } from './tally.js';
import {
  columnMargin,
  hasUnspacedText,
  isHyphenated,
  leadingsOf,
  needsNewLine,
  pitch,
  runMargin,
  runsOn,
  SHORT_MEASURE,
} from './wrapping.js';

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
const LOOSE_LEADING = 2.1;
const CODE_GAP = 3.8;
/** A line that stops in mid-sentence with less room left than this share of its width has wrapped. */
const NEARLY_FULL = 0.15;
/** The share by which sizes may differ within a paragraph. */
const MIXED_SIZE = 0.15;
/** Lines are apart if they are this many times further than the leading. */
const APART = 1.17;
/** Ems. */
const INDENT = 0.6;
const OFF_CENTRE = 0.3;
/** A full line is at least this wide, and ends no further than this from the margin. */
const FULL_WIDTH = 8;
const FULL_ROOM = 6;
/** Type this much larger than the body's wraps wherever it looks best. */
const DISPLAY_SIZE = 1.15;
/** The share of lines that end in a page number, in an index. */
const INDEX_SHARE = 0.7;

const INDEX_ENTRY = /, \d+$/;
const BLOCK_ROLE = /^(?:P|H\d?|Title|LI|Caption|TOCI|Note)$/;

/** One line against the one above it. */
interface Step {
  passage: Passage;
  above: Line;
  line: Line;
  /** The line's first word would not have fitted at the end of the one above. */
  wraps: boolean;
}

const isCentred = (above: Line, line: Line) =>
  Math.abs(centreX(above) - centreX(line)) < OFF_CENTRE * line.size &&
  Math.abs(above.left - line.left) > OFF_CENTRE * line.size;

function changesLook({ passage, above, line, wraps }: Step): boolean {
  const a = above.look;
  const b = line.look;
  if (a.font.name === b.font.name && a.color === b.color && a.bold === b.bold) return false;
  const end = above.spans.at(-1)?.word;
  const start = line.spans[0]?.word;
  if (wraps && end?.font === start?.font && end?.color === start?.color) return false;
  if (!wraps) return a.uniform || a.bold || b.uniform || b.bold;
  return (a.bold && !b.bold && passage.lines[0].look.bold) || (b.bold && !a.bold && endsSentence(above.text));
}

/** A title in a typeface of its own, which fills its line by chance. */
const changesTypeface = ({ passage, above, line }: Step, body: Body) =>
  passage.lines.length === 1 &&
  !startsLower(line.text) &&
  isOtherTypeface(above.look, body) &&
  !isOtherTypeface(line.look, body);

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
  const a = enclosingTag(above.words.at(-1), BLOCK_ROLE);
  const b = enclosingTag(line.words[0], BLOCK_ROLE);
  return a !== undefined && b !== undefined && a !== b;
}

type Joint = 'wrap' | 'break' | 'apart';

function jointOf(step: Step, { body, starts }: Typesetting): Joint {
  const { passage, above, line, wraps } = step;
  if (starts(line) || startsItem(step) || changesTypeface(step, body)) return 'apart';
  const isLarge = line.size > DISPLAY_SIZE * body.size;
  const isDisplay = isLarge || (line.look.bold && above.look.bold && !body.font.bold);
  const isVerse = !wraps && !isDisplay && !isCentred(above, line) && width(above) < SHORT_MEASURE * above.size;
  if (runsOn(above, line) && (!isVerse || isHyphenated(above))) return 'wrap';
  if (startsByTag(step) || changesLook(step) || changesIndent(step)) return 'apart';
  if ((isCaption(line.text) || isSourceNote(line.text)) && (!wraps || endsSentence(above.text))) return 'apart';
  if (isDisplay && sectionNumber(line.text)) return 'apart';
  if (wraps || isLarge) return 'wrap';
  const hasWrapped = passage.lines.length > passage.breaks.size + 1;
  return endsSentence(above.text) && (hasWrapped || /[.!?。]$/.test(above.text)) ? 'apart' : 'break';
}

function startPassage(line: Line, column: Column, kind: Passage['kind']): Passage {
  const marker = kind === 'text' ? markerOf(line) : undefined;
  const { left, top, right, bottom } = line;
  return { left, top, right, bottom, lines: [line], breaks: new Set(), column, kind, marker, full: false };
}

export function append(passage: Passage, line: Line): void {
  passage.lines.push(line);
  extend(passage, line);
}

function codePassage([first, ...others]: Passage['lines'], column: Column): Passage {
  const passage = startPassage(first, column, 'code');
  for (const line of others) append(passage, line);
  return passage;
}

/** Cuts lines of one size that follow each other closely. */
function cutRun(lines: readonly Line[], column: Column, margin: number, typesetting: Typesetting): Passage[] {
  const isIndex =
    count(lines, (line) => INDEX_ENTRY.test(line.text.slice(-8))) > Math.max(1, lines.length * INDEX_SHARE);
  const passages: Passage[] = [];
  for (const line of lines) {
    let passage = passages.at(-1);
    let joint: Joint = 'apart';
    const isEntry = isContentsEntry(line);
    if (passage && passage.kind !== 'contents') {
      const above = lastLine(passage);
      const room = (margin - above.right) * (isCentred(above, line) ? 2 : 1);
      const isNearlyFull = room < NEARLY_FULL * width(above) && !endsSentence(above.text);
      const wraps = (isNearlyFull || needsNewLine(line, room)) && !(isIndex && /\d$/.test(above.text));
      joint = jointOf({ passage, above, line, wraps }, typesetting);
      if (isEntry && (joint === 'break' || markerOf(line))) joint = 'apart';
    }
    if (!passage || joint === 'apart') passages.push((passage = startPassage(line, column, 'text')));
    else append(passage, line);
    if (joint === 'break') passage.breaks.add(line);
    if (isEntry) passage.kind = 'contents';
    passage.full =
      Math.min(margin, column.right) - line.right < FULL_ROOM * line.size && width(line) > FULL_WIDTH * line.size;
  }
  return passages;
}

/** Whether two lines are set as closely, and in as like a size, as those of one paragraph. */
function isClose(above: Line, line: Line, leading: number, body: Body): boolean {
  const distance = pitch(above, line);
  if (distance < 0 || line.left > above.right || line.right < above.left - line.size) return false;
  if (!sameSize(above.size, line.size, body)) {
    // Latin letters among ideographs, and code within a sentence, are set in a size of their own.
    const isMixed = runsOn(above, line) || hasUnspacedText(above.text + line.text);
    if (!isMixed || Math.abs(above.size - line.size) > MIXED_SIZE * Math.max(above.size, line.size)) return false;
  }
  if (distance < leading * APART) return true;
  return distance < LOOSE_LEADING && runsOn(above, line) && width(above) > SHORT_MEASURE * above.size;
}

export function passagesOf(columns: readonly Column[], typesetting: Typesetting): Piece[] {
  const { body } = typesetting;
  const leadings = leadingsOf(columns);
  const leadingOf = ({ size }: Line) =>
    leadings.get(Math.round(size)) ??
    (sameSize(size, body.size, body) ? leadings.get(Math.round(body.size)) : undefined) ??
    USUAL_LEADING;
  return flatMap(columns, (column) => {
    const margin = columnMargin(column);
    return flatMap(
      runsOf(column.items, (a, b) => isLine(a) && isLine(b)),
      (items): Piece[] => {
        if (!items.every(isLine)) return [items[0] as Solid];
        const code = codeLines(items, body);
        const together = (above: Line, line: Line) =>
          code.has(above) === code.has(line) &&
          (code.has(line) ? pitch(above, line) < CODE_GAP : isClose(above, line, leadingOf(line), body));
        return flatMap(runsOf(items, together), (lines) =>
          code.has(lines[0])
            ? [codePassage(lines, column)]
            : cutRun(lines, column, runMargin(lines, margin), typesetting),
        );
      },
    );
  });
}
