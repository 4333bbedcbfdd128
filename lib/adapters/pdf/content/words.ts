/** Gathers placed glyphs into words. */
import { holdsCentre } from '../../layout/geometry.js';
import { ASCENT, type Box, DESCENT, type Font, type Word } from '../../layout/page.js';
import type { Glyph } from '../fonts.js';
import { meets } from './geometry.js';
import type { Marking } from './state.js';

/** How the glyphs of one text-showing operator are set. Distances along the line count from the page's origin. */
export interface Run {
  readonly font: Font;
  readonly size: number;
  readonly angle: number;
  readonly vertical: boolean;
  /** The direction of writing, as a unit vector. */
  readonly dx: number;
  readonly dy: number;
  /** The baseline's distance from the origin, across that direction. */
  readonly baseline: number;
  readonly color: number;
  readonly clip: Box;
  readonly marking: Marking;
  readonly invisible: boolean;
  /** Where an earlier copy of the same string has already given its words. */
  readonly shownIn: Box | undefined;
}

/** Distances in ems. A wider gap, a longer step back or a larger change of baseline or size ends a word. */
const WORD_GAP = 0.12;
const STEP_BACK = 0.5;
const BASELINE_SHIFT = 0.1;
const SIZE_CHANGE = 0.02;
/** A space that takes less room than this has been drawn over. */
const EMPTY_SPACE = 0.03;
/** A glyph drawn again within this share of its width is one glyph made bolder. */
const OVERPRINT = 0.25;

export const onSameLine = (a: Run, b: Run, shift = BASELINE_SHIFT) =>
  a.angle === b.angle && Math.abs(a.baseline - b.baseline) <= shift * a.size;

const setAlike = (a: Run, b: Run) =>
  a.font === b.font &&
  Math.abs(a.size - b.size) < SIZE_CHANGE * a.size &&
  a.color === b.color &&
  a.invisible === b.invisible &&
  a.marking.tag === b.marking.tag &&
  a.marking.hidden === b.marking.hidden &&
  onSameLine(a, b);

/** The variants of each font that overprinting, stroking or slanting makes, so that words still share them. */
const variants = new WeakMap<Font, Map<keyof Font, Font>>();

export function restyled(font: Font, trait: 'bold' | 'italic' | 'monospace', value = true): Font {
  if (font[trait] === value) return font;
  const known = variants.get(font) ?? new Map<keyof Font, Font>();
  if (!known.has(trait)) variants.set(font, known.set(trait, { ...font, [trait]: value }));
  return known.get(trait)!;
}

/** A letter with an accent on it. TeX takes the dot off an i to make room. */
const accented = (letter: string, accent: string) => ((letter === 'ı' ? 'i' : letter) + accent).normalize('NFC');

const showsIn = (clip: Box, word: Word, run: Run) => (run.invisible ? holdsCentre(clip, word) : meets(word, clip));

export class Words {
  readonly shown: Word[] = [];
  /** Words that are drawn without ink, as in the text layer of a scan. They are in `shown` too. */
  readonly invisible = new Set<Word>();
  /** Words outside the page or the clipping path, or in a layer that is switched off. */
  readonly hidden: Word[] = [];

  #run: Run | undefined;
  #text = '';
  #start = 0;
  #end = 0;
  #bold = false;
  #spaceBefore = false;
  #afterSpace = false;
  #lastGlyph: Glyph | undefined;
  #lastStart = 0;
  /** An accent that waits to see whether the next glyph is drawn under it. */
  #accent: { run: Run; glyph: Glyph; start: number; end: number } | undefined;

  /** Adds a glyph that reaches from `start` to `end` along its run. */
  add(run: Run, glyph: Glyph, start: number, end: number): void {
    if (glyph.accent || this.#accent) this.#addNearAccent(run, glyph, start, end);
    else this.#append(run, glyph, start, end);
  }

  /** The index in `shown` that the word under way will get. */
  get nextIndex(): number {
    return this.shown.length;
  }

  finish(): void {
    const waiting = this.#accent;
    this.#accent = undefined;
    if (waiting) this.#append(waiting.run, waiting.glyph, waiting.start, waiting.end);
    this.#close();
  }

  #addNearAccent(run: Run, glyph: Glyph, start: number, end: number): void {
    const waiting = this.#accent;
    this.#accent = undefined;
    if (waiting) {
      const centre = (waiting.start + waiting.end) / 2;
      if (centre > start && centre < end && /^\p{L}$/u.test(glyph.text) && onSameLine(run, waiting.run, 1)) {
        this.#append(run, { ...glyph, text: accented(glyph.text, waiting.glyph.accent) }, start, end);
        return;
      }
      this.#append(waiting.run, waiting.glyph, waiting.start, waiting.end);
    }
    const centre = (start + end) / 2;
    if (!glyph.accent) this.#append(run, glyph, start, end);
    else if (
      centre > this.#lastStart &&
      centre < this.#end &&
      /\p{L}$/u.test(this.#text.slice(-1)) &&
      onSameLine(run, this.#run!, 1)
    ) {
      this.#text = this.#text.slice(0, -1) + accented(this.#text.slice(-1), glyph.accent);
    } else this.#accent = { run, glyph, start, end };
  }

  #append(run: Run, glyph: Glyph, start: number, end: number): void {
    if (glyph.text === ' ') {
      this.#afterSpace = true;
      return;
    }
    const current = this.#run;
    if (current && (current === run || setAlike(current, run))) {
      const gap = (start - this.#end) / run.size;
      if (glyph === this.#lastGlyph && Math.abs(start - this.#lastStart) < OVERPRINT * (end - start)) {
        this.#bold = true;
        return;
      }
      if (
        this.#afterSpace
          ? Math.abs(gap) < EMPTY_SPACE
          : gap < WORD_GAP && start > this.#lastStart - STEP_BACK * run.size
      ) {
        this.#text += glyph.text;
        if (end > this.#end) this.#end = end;
        this.#afterSpace = false;
        this.#lastGlyph = glyph;
        this.#lastStart = start;
        return;
      }
    }
    this.#close();
    this.#run = run;
    this.#text = glyph.text;
    this.#start = this.#lastStart = start;
    this.#end = end;
    this.#spaceBefore = this.#afterSpace;
    this.#afterSpace = this.#bold = false;
    this.#lastGlyph = glyph;
  }

  #close(): void {
    const run = this.#run;
    if (!run || !this.#text) return;
    const word = wordOf(run, this.#text, this.#start, this.#end, this.#spaceBefore);
    if (this.#bold) word.font = restyled(word.font, 'bold');
    this.#run = undefined;
    this.#text = '';
    if (run.shownIn && showsIn(run.shownIn, word, run)) return;
    if (run.marking.hidden || !showsIn(run.clip, word, run)) this.hidden.push(word);
    else {
      this.shown.push(word);
      if (run.invisible) this.invisible.add(word);
    }
  }
}

function wordOf(run: Run, text: string, start: number, end: number, spaceBefore: boolean): Word {
  const { dx, dy, size } = run;
  // Vertical writing centres its glyphs on the line.
  const upper = run.baseline - size * (run.vertical ? 0.5 : ASCENT);
  const lower = run.baseline + size * (run.vertical ? 0.5 : DESCENT);
  return {
    left: Math.min(start * dx, end * dx) - Math.max(upper * dy, lower * dy),
    top: Math.min(start * dy, end * dy) + Math.min(upper * dx, lower * dx),
    right: Math.max(start * dx, end * dx) - Math.min(upper * dy, lower * dy),
    bottom: Math.max(start * dy, end * dy) + Math.max(upper * dx, lower * dx),
    text,
    size,
    font: run.font,
    angle: run.angle,
    vertical: run.vertical,
    spaceBefore,
    color: run.color,
    tag: run.marking.tag,
    artifact: run.marking.artifact,
    url: undefined,
  };
}
