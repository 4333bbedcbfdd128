/** Places the glyphs of text-showing operators on the page. */
import { contains, union } from '../../layout/geometry.js';
import type { Box } from '../../layout/page.js';
import type { Glyph, PdfFont } from '../fonts.js';
import { tidy } from '../glyph-text.js';
import { IDENTITY, type Matrix, multiply } from './geometry.js';
import type { Scanner } from './scanner.js';
import type { GraphicsState, Marking } from './state.js';
import { onSameLine, restyled, type Run, Words } from './words.js';

const [FILL_AND_STROKE, INVISIBLE, CLIP_ONLY] = [2, 3, 7];
const SPACE_CODE = 32;
const SOFT_HYPHEN = '\u00ad';
/** The lean, as a tangent, from which upright type passes for italic. */
const FALSE_ITALIC = 0.15;
/** The same string drawn again within this many ems is a copy, for boldness or a shadow. */
const COPY_DISTANCE = 0.11;
/** Copies are looked for among this many earlier places of the same string. */
const COPIES_SEARCHED = 64;
/** Spacing up to this many ems between all the letters of a string does not part them. */
const LETTER_SPACING = 0.45;
const LETTER_SPACED_BYTES = 4;

/** Where a string was drawn, and the words that it went into. */
interface Drawing {
  run: Run;
  /** Where it and its copies so far can show. */
  clip: Box;
  start: number;
  firstWord: number;
  lastWord: number;
  earlier: Drawing | undefined;
}

interface Placed {
  run: Run;
  glyph: Glyph;
  start: number;
  end: number;
}

export class Text {
  readonly words = new Words();
  /** The start of the current line, and how far the pen has moved along it, in text space. */
  #line = IDENTITY;
  #pen = 0;
  readonly #drawings = new Map<number, Drawing>();
  readonly #overprinted: Drawing[] = [];
  /** The glyphs of the open sequence that has ActualText. */
  #replaced: Placed[] | undefined;
  readonly #code = { charcode: 0, length: 0 };

  startLine(matrix: Matrix): void {
    this.#line = matrix;
    this.#pen = 0;
  }

  moveLine(x: number, y: number): void {
    const { a, b, c, d, e, f } = this.#line;
    this.startLine({ a, b, c, d, e: a * x + c * y + e, f: b * x + d * y + f });
  }

  /** Shows the scanner's strings. With `kerned`, its numbers move the pen between them. */
  show(scanner: Scanner, kerned: boolean, state: GraphicsState, marking: Marking): void {
    const { font, fontSize } = state;
    if (!font || !fontSize) return;
    const matrix = multiply(this.#line, state.matrix);
    // A negative size or stretch turns the writing round. Vertical writing runs against text space's y.
    const forwards = font.vertical ? -Math.sign(fontSize) : Math.sign(fontSize * state.stretch);
    const alongX = forwards * (font.vertical ? matrix.c : matrix.a);
    const alongY = forwards * (font.vertical ? matrix.d : matrix.b);
    const scale = Math.sqrt(alongX * alongX + alongY * alongY);
    const run = runOf(matrix, alongX / scale, alongY / scale, scale, font, state, marking);
    if (!(run.size > 0 && run.size < Infinity)) return;

    const origin = (matrix.e + matrix.c * state.rise) * run.dx + (matrix.f + matrix.d * state.rise) * run.dy;
    const start = origin + this.#pen * scale;
    const drawing = this.#remember(scanner, run, start);
    const unit = scale * (font.vertical ? 1 : Math.abs(state.stretch));
    const end = this.#place(scanner, kerned, state, drawing?.run, start, unit);
    if (drawing) drawing.lastWord = this.words.nextIndex;
    this.#pen = (end - origin) / scale;
  }

  beginReplacement(): boolean {
    if (this.#replaced) return false;
    this.#replaced = [];
    return true;
  }

  /** Puts `actualText` in place of the glyphs since `beginReplacement`, if they are a stretch of one line. */
  endReplacement(actualText: string): void {
    const glyphs = this.#replaced ?? [];
    this.#replaced = undefined;
    const text = tidy(actualText);
    const run = glyphs[0]?.run;
    // A soft hyphen that stands for a space is a place where the word could have been broken, and shows nothing.
    if (actualText === SOFT_HYPHEN && glyphs.every(({ glyph }) => glyph.text === ' ')) return;
    if (!run || !text || !glyphs.every((placed) => onSameLine(run, placed.run, 1))) {
      for (const { run, glyph, start, end } of glyphs) this.words.add(run, glyph, start, end);
      return;
    }
    const start = glyphs.reduce((least, placed) => Math.min(least, placed.start), Infinity);
    const end = glyphs.reduce((most, placed) => Math.max(most, placed.end), -Infinity);
    const width = (end - start) / text.length;
    for (const { 0: piece, index } of text.matchAll(/ |[^ ]+/g)) {
      this.words.add(
        run,
        { text: piece, width: 0, accent: '' },
        start + index * width,
        start + (index + piece.length) * width,
      );
    }
  }

  finish(): Words {
    this.endReplacement('');
    this.words.finish();
    for (const { run, start, firstWord, lastWord } of this.#overprinted) {
      for (const word of this.words.shown.slice(firstWord, lastWord + 1)) {
        // The word that was under way when the string began may have ended before it.
        const isBefore =
          word.angle === 0 && (word.right <= start + COPY_DISTANCE * run.size || word.bottom < run.baseline);
        if (!isBefore && word.font === run.font) word.font = restyled(word.font, 'bold');
      }
    }
    return this.words;
  }

  /** Notes where a string is drawn. It gives nothing if the string is already there. */
  #remember(scanner: Scanner, run: Run, start: number): Drawing | undefined {
    let hash = scanner.charCount;
    for (let i = 0; i < scanner.charCount; i++) hash = (Math.imul(hash, 257) + scanner.chars[i]!) & 0x3fffffff;
    const earlier = this.#drawings.get(hash);
    for (let other = earlier, left = COPIES_SEARCHED; other && left > 0; other = other.earlier, left--) {
      if (Math.abs(other.start - start) > COPY_DISTANCE * run.size || !isCopy(other.run, run)) continue;
      // A spreadsheet draws text that overflows its cell once for each cell, clipped to that cell.
      if (!contains(other.clip, run.clip)) {
        const rest = { ...other, run: { ...run, shownIn: other.clip } };
        other.clip = union([other.clip, run.clip]);
        return rest;
      }
      if (other.run.color === run.color && !run.invisible) this.#overprinted.push(other);
      return undefined;
    }
    const drawing = { run, clip: run.clip, start, firstWord: this.words.nextIndex, lastWord: 0, earlier };
    this.#drawings.set(hash, drawing);
    return drawing;
  }

  /** Walks the glyphs from `start`, adding them if there is a `run`, and returns where the pen ends. */
  #place(scanner: Scanner, kerned: boolean, state: GraphicsState, run: Run | undefined, start: number, unit: number) {
    const { chars, charCount, numbers, cuts } = scanner;
    const font = state.font!;
    const em = Math.abs(state.fontSize) * unit;
    const sense = Math.sign(state.fontSize) * (font.vertical ? -unit : unit);
    const charSpacing = state.charSpacing * sense;
    const kerns = kerned ? scanner.numberCount : 0;
    const kernUnit = (font.vertical ? em : -em) / 1000;
    const isLetterSpaced =
      charSpacing > 0 && charSpacing < LETTER_SPACING * em && charCount >= LETTER_SPACED_BYTES * (kerns + 1);
    const padding = isLetterSpaced ? charSpacing : 0;
    let pen = start;
    for (let at = 0, kern = 0; ;) {
      while (kern < kerns && cuts[kern]! <= at) pen += numbers[kern++]! * kernUnit;
      if (at >= charCount) return pen;
      let code = chars[at]!;
      let length = 1;
      if (font.cMap) {
        font.cMap.readCharCode(scanner, at, this.#code);
        code = this.#code.charcode;
        length = this.#code.length;
      }
      at += length;
      const glyph = font.glyph(code);
      const end = pen + glyph.width * em;
      if (run && this.#replaced) this.#replaced.push({ run, glyph, start: pen, end });
      else if (run) this.words.add(run, glyph, pen, end + padding);
      pen = end + charSpacing + (code === SPACE_CODE && length === 1 ? state.wordSpacing * sense : 0);
    }
  }
}

const isCopy = (a: Run, b: Run) =>
  a.font.name === b.font.name && onSameLine(a, b, COPY_DISTANCE) && a.marking.hidden === b.marking.hidden;

function runOf(
  matrix: Matrix,
  dx: number,
  dy: number,
  scale: number,
  font: PdfFont,
  state: GraphicsState,
  marking: Marking,
): Run {
  const height = Math.abs(matrix.a * matrix.d - matrix.b * matrix.c) / scale;
  const invisible = state.renderMode === INVISIBLE || state.renderMode === CLIP_ONLY;
  let { style } = font;
  // The font of an invisible layer is a stand-in whose glyphs often share one width.
  if (invisible) style = restyled(style, 'monospace', false);
  if (state.renderMode === FILL_AND_STROKE) style = restyled(style, 'bold');
  if (!font.vertical && Math.abs(matrix.c * dx + matrix.d * dy) > FALSE_ITALIC * height) {
    style = restyled(style, 'italic');
  }
  return {
    font: style,
    size: Math.round(Math.abs(state.fontSize) * font.em * height * 100) / 100,
    angle: dx === 1 ? 0 : (Math.round((Math.atan2(dy, dx) * 180) / Math.PI) + 360) % 360,
    vertical: font.vertical,
    dx,
    dy,
    baseline: (matrix.f + matrix.d * state.rise) * dx - (matrix.e + matrix.c * state.rise) * dy,
    color: state.fill,
    clip: state.clip,
    marking,
    invisible,
    shownIn: undefined,
  };
}
