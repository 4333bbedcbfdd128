/** Notes at the foot of a page or column, and the raised marks that refer to them. */

import { overlapX, runsOf, width } from './geometry.js';
import { isRaised } from './inlines.js';
import { type Line, withoutStart } from './lines.js';
import { type Body, isSmaller } from './look.js';
import type { PageContent, Word } from './page.js';
import { isPassage, type Passage, type Piece } from './paragraphs.js';
import { isCaption, isSourceNote } from './patterns.js';

export interface Note {
  /** Without the note's own mark, if it has a label. */
  passages: Passage[];
  /** Left out if no mark on the page refers to it. */
  label?: string;
}

export interface Notes {
  notes: Note[];
  /** The label that the first word of each raised mark stands for. Its other words have an empty one. */
  references: Map<Word, string>;
  /** The other pieces. */
  rest: Piece[];
}

/** Raised marks by their text. */
export type Marks = Map<string, Word[][]>;

const MARK = /^(?:[*∗†(]?(\d{1,3})\)?|[*∗†‡§¶]{1,3})$/;
const OPENING_MARK = /^(\d{1,3}(?!\d|[.,]\d)|[*∗†‡§¶]{1,3})[.)]? ?(?=\S)/;
const SIGN_NAMES: Record<string, string | undefined> = { '†': 'd', '‡': 'dd', '§': 's', '¶': 'p' };
/** Notes start below this share of the page's height. */
const FOOT = 0.35;
/** A single line below this share is a footer that could not be shown to be one. */
const FOOTER = 0.88;
const MAX_NOTES = 100;
/** Ems between a note and the rule or note above it. */
const NOTE_GAP = 1.5;

/** A mark follows a word or its punctuation; an exponent follows a digit or a lone letter. */
function isExponent(base: Word): boolean {
  return /^[\p{Ll}\p{Lu}]$|(?:^|\D)\d{1,3}$|^[ckm]m$/u.test(base.text);
}

/** The mark that raised words spell, without the signs around its number. */
function markIn(words: readonly Word[]): string | undefined {
  const found = MARK.exec(words.map((word) => word.text).join(''));
  return found?.[1] ?? found?.[0];
}

/** A line's words in stretches that are raised, and stretches that are not. Commas part several marks. */
function stretchesOf(line: Line): { words: Word[]; raised: boolean }[] {
  const isMarkPart = (word: Word) => isRaised(word, line) && word.text !== ',';
  if (!line.words.some(isMarkPart)) return [];
  return runsOf(line.words, (a, b) => isMarkPart(a) === isMarkPart(b)).map((words) => ({
    words,
    raised: isMarkPart(words[0]),
  }));
}

export function raisedMarks(lines: readonly Line[]): Marks {
  const marks: Marks = new Map();
  for (const stretches of lines.map(stretchesOf)) {
    stretches.forEach(({ words, raised }, i) => {
      const base = stretches[i - 1]?.words.at(-1);
      const mark = raised && base && !isExponent(base) ? markIn(words) : undefined;
      if (mark && !marks.get(mark)?.push(words)) marks.set(mark, [words]);
    });
  }
  return marks;
}

function raisedOpening(line: Line): { mark: string; length: number } | undefined {
  const end = line.words.findIndex((word) => !isRaised(word, line));
  const words = line.words.slice(0, end);
  const mark = words.length > 0 ? markIn(words) : undefined;
  return mark ? { mark, length: words.reduce((sum, word) => sum + word.text.length, 0) } : undefined;
}

/** The mark that `line` opens with, if it can be the first line of a note. */
export function noteMark(line: Line, marks: Marks, body: Body): { mark: string; length: number } | undefined {
  const isSmall = isSmaller(line.size, body);
  const raised = raisedOpening(line);
  const typed = isSmall && OPENING_MARK.exec(line.text);
  const opening = raised ?? (typed ? { mark: typed[1]!, length: typed[0].length } : undefined);
  const isReferred = opening && marks.get(opening.mark)?.some(([word]) => word && word.bottom < line.top);
  return isReferred || (isSmall && raised) ? opening : undefined;
}

/** Later pages put their number first, since many books count notes anew on each. */
function labelOf(mark: string, pageIndex: number): string {
  const name = mark.replace(/\D/g, (sign) => SIGN_NAMES[sign] ?? 'a');
  return pageIndex === 0 ? name : `${pageIndex + 1}-${name}`;
}

/** Whether the short rule that sets notes off is just above `passage`. */
function isUnderRule(passage: Passage, { rules, width: pageWidth }: PageContent): boolean {
  const em = passage.lines[0].size;
  return rules.some(
    (rule) =>
      rule.horizontal &&
      Math.abs(passage.top - rule.top - em) < NOTE_GAP * em &&
      Math.abs(rule.left - passage.column.left) < em &&
      width(rule) > 2 * em &&
      width(rule) < 0.4 * pageWidth,
  );
}

/** A bare number before a sentence. A list's number has a stop after it. */
const isNumberedNote = (passage?: Passage) => /^\d{1,3} \p{Lu}.{12}/u.test(passage?.lines[0].text ?? '');

/** The passages below which there is no body text, in reading order. */
function passagesAtFoot(pieces: readonly Piece[], page: PageContent, isNotelike: (passage: Passage) => boolean) {
  const lowest = pieces.filter((piece) => piece.top > FOOT * page.height).sort((a, b) => b.top - a.top);
  const floor: Piece[] = [];
  const found = new Set<Piece>();
  for (const piece of lowest.slice(0, MAX_NOTES)) {
    const isBlocked = floor.some((below) => overlapX(below, piece) > 0);
    if (!isBlocked && isPassage(piece) && isNotelike(piece)) found.add(piece);
    else if (!isPassage(piece) || piece.lines.length > 1 || piece.top < FOOTER * page.height) floor.push(piece);
  }
  return pieces.filter((piece): piece is Passage => found.has(piece));
}

export function findNotes(pieces: Piece[], marks: Marks, body: Body, page: PageContent, pageIndex: number): Notes {
  const isNotelike = ({ lines: [first], kind }: Passage) =>
    kind !== 'contents' &&
    (noteMark(first, marks, body) !== undefined ||
      (isSmaller(first.size, body) && !isCaption(first.text) && !isSourceNote(first.text)));
  const notes: Note[] = [];
  const references = new Map<Word, string>();
  const taken = new Set<Piece>();
  const used = new Set<string>();
  let last: Passage | undefined;
  const atFoot = passagesAtFoot(pieces, page, isNotelike);
  for (const [i, passage] of atFoot.entries()) {
    const [first, ...others] = passage.lines;
    const opening = noteMark(first, marks, body);
    const referring = opening && !used.has(opening.mark) && marks.get(opening.mark);
    const follows = last?.column === passage.column && passage.top - last.bottom < NOTE_GAP * first.size;
    const next = atFoot[i + 1];
    const isNumbered = isNumberedNote(passage) || (next?.column === passage.column && isNumberedNote(next));
    if (opening && referring) {
      const label = labelOf(opening.mark, pageIndex);
      used.add(opening.mark);
      for (const words of referring) words.forEach((word, i) => references.set(word, i === 0 ? label : ''));
      notes.push({ label, passages: [{ ...passage, lines: [withoutStart(first, opening.length), ...others] }] });
    } else if (follows && !opening && !OPENING_MARK.test(first.text)) notes.at(-1)?.passages.push(passage);
    else if (opening || follows || isNumbered || isUnderRule(passage, page)) notes.push({ passages: [passage] });
    else continue;
    taken.add((last = passage));
  }
  return { notes, references, rest: pieces.filter((piece) => !taken.has(piece)) };
}
