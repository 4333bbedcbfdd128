/** Lines to inlines: wrapped lines joined, with emphasis, scripts, links and note marks. */

import { lineJoint } from '../../document/join.js';
import { type Inline, type Link, type Marks, type Text, text as textRun } from '../../document/tree.js';
import { baselineOf, type Line, rowsOf, SCRIPT_SIZE } from './lines.js';
import { byDirection, isLevel, levelled } from './orientation.js';
import type { Word } from './page.js';
import { flatMap } from './tally.js';

export interface InlineOptions {
  /** Marks that say nothing here, such as bold in a heading. */
  without?: Marks;
  /** The footnote that each raised mark refers to. */
  notes?: ReadonlyMap<Word, string>;
  isCompound?: (left: string, right: string) => boolean;
  /** Lines that the writer, and not the margin, began. */
  breaks?: ReadonlySet<Line>;
}

/** Ems off the baseline. */
const RAISED = 0.18;
const LOWERED = 0.1;

/** Formulas are italic by convention, not for emphasis. */
export const MATH_FONT = /math|^(?:cm|lm|eu|tx|px|rtx|ntx)(?:mi|sy|ex|bsy)|^ms[ab]m|^mt(?:mi|sy|ex)|symbol/i;
const ALREADY_RAISED = /^[®™©°'’"”′″*∗†‡]+$/;
/** A line to write on, whose length says nothing. */
const BLANK = /_{8,}/g;
const OPEN_ADDRESS = /(?:https?:|www\.)\S*[/_=?&#%-]$|https?:$/;

export const isRaised = (word: Word, line: Line) =>
  word.size < SCRIPT_SIZE * line.size && line.baseline - baselineOf(word) > RAISED * line.size;

export const isLowered = (word: Word, line: Line) =>
  word.size < SCRIPT_SIZE * line.size && baselineOf(word) - line.baseline > LOWERED * line.size;

function marksOf(word: Word, line: Line, without: Marks = {}): Marks {
  const { font } = word;
  const marks: Marks = {};
  if (font.monospace && !without.code) marks.code = true;
  else {
    if (font.bold && !without.bold) marks.bold = true;
    if (font.italic && !without.italic && !MATH_FONT.test(font.name)) marks.italic = true;
  }
  if (without.sup || word.vertical || word.confidence !== undefined) return marks;
  if (isLowered(word, line)) marks.sub = true;
  else if (isRaised(word, line) && !ALREADY_RAISED.test(word.text)) marks.sup = true;
  return marks;
}

const sameMarks = (a: Marks, b: Marks) =>
  a === b || (a.bold === b.bold && a.italic === b.italic && a.code === b.code && a.sup === b.sup && a.sub === b.sub);

/** Collects runs. A space takes the marks and link that both of its neighbours have. */
class InlineWriter {
  readonly inlines: Inline[] = [];
  private link: Link | undefined;
  private run: Text | undefined;
  private marks: Marks = {};
  private gap = '';

  space(): void {
    this.gap = ' ';
  }

  trim(count: number): void {
    if (this.run && count > 0) this.run.text = this.run.text.slice(0, -count);
  }

  add(inline: Inline): void {
    this.inlines.push(inline);
    this.link = this.run = undefined;
    this.gap = '';
  }

  write(text: string, marks: Marks, url: string | undefined): void {
    const { gap, run } = this;
    const sameLink = this.link?.url === url;
    this.gap = '';
    const goesOn = run && sameLink && sameMarks(this.marks, marks);
    this.marks = marks;
    if (goesOn) {
      run.text += gap + text;
      return;
    }
    if (!sameLink) this.link = undefined;
    if (gap) (this.link?.inlines ?? this.inlines).push({ type: 'text', text: gap });
    if (url && !this.link) this.inlines.push((this.link = { type: 'link', url, inlines: [] }));
    (this.link?.inlines ?? this.inlines).push((this.run = textRun(text, marks)));
  }
}

/** Whether a web address runs on from one line into the next. */
function splitsAddress(before: Line, after: Line): boolean {
  const end = before.words.at(-1);
  const start = after.words[0];
  if (!end || !start) return false;
  if (end.url && end.url === start.url) return end.url.includes(end.text + start.text.replace(/[.,;)]+$/, ''));
  return OPEN_ADDRESS.test(end.text) && /[/._=-]./.test(start.text);
}

function writeLine(writer: InlineWriter, line: Line, { notes, without }: InlineOptions): void {
  const hasBlank = line.text.includes('_');
  let last: Word | undefined;
  let marks: Marks = {};
  for (const { text, word } of line.spans) {
    if (!word) {
      writer.space();
      continue;
    }
    const label = word.size < line.size ? notes?.get(word) : undefined;
    if (label) writer.add({ type: 'footnote_ref', label });
    if (label !== undefined) continue;
    if (word.font !== last?.font || word.size !== last.size || word.size < line.size) {
      marks = marksOf(word, line, without);
    }
    writer.write(hasBlank ? text.replace(BLANK, '____') : text, marks, word.url);
    last = word;
  }
}

export function linesToInlines(lines: readonly Line[], options: InlineOptions = {}): Inline[] {
  const writer = new InlineWriter();
  let before: Line | undefined;
  for (const line of lines) {
    if (options.breaks?.has(line)) writer.add({ type: 'break' });
    else if (before && !splitsAddress(before, line)) {
      const { trim, glue } = lineJoint(before.text, line.text, options.isCompound);
      writer.trim(trim);
      if (glue) writer.space();
    }
    writeLine(writer, line, options);
    before = line;
  }
  return writer.inlines;
}

/** The lines of a small region, such as a cell, whichever way its words run. */
const linesIn = (words: readonly Word[]): Line[] =>
  flatMap([...byDirection(words).values()], (group) => rowsOf(isLevel(group[0]!) ? group : group.map(levelled)));

export const wordsToInlines = (words: readonly Word[], options?: InlineOptions) =>
  linesToInlines(linesIn(words), options);
