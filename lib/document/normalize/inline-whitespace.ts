import { plural } from '../excerpt.js';
import { markBits, markedText } from '../marks.js';
import { text, type Block, type Heading, type Inline, type Paragraph, type Table, type Text } from '../tree.js';
import { inlineText } from '../walk.js';
import type { Pass, Trace } from './pass.js';

/** Controls, soft hyphens, zero-width spaces and byte order marks show nothing and cost tokens. */
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff]/g;
/** In code only these go: a terminal would obey them. */
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const OTHER_SPACE = /[\t-\r\x85\xa0\u2028\u2029]/g;
const [SPACE, TILDE] = [32, 126];
const SPACES = / {2,}/g;
const ODD = /[\0-\x1f\x7f-\xa0\xad\u200b\u2028\u2029\ufeff]/;

/** One pattern with both alternatives takes three times as long. */
const isUntidy = (value: string) => ODD.test(value) || value.includes('  ');

function tidy(value: string, code?: boolean): string {
  if (!isUntidy(value)) return value;
  const spaced = value.replace(INVISIBLE, '').replace(OTHER_SPACE, ' ');
  return code ? spaced : spaced.replace(SPACES, ' ');
}

/** Collects tidied inlines. A space is held back until something follows it on the line. */
class Line {
  readonly inlines: Inline[] = [];
  /** White space came before the first inline. */
  leadingSpace = false;
  /** A space is being held back. */
  space = false;
  /** Those of the last inline, if it is text. */
  #marks = 0;

  add(inline: Inline): void {
    if (inline.type === 'text') this.#addText(inline);
    else if (inline.type === 'link') this.#addLink(inline.url, inline.inlines);
    else if (inline.type === 'break') {
      this.space = false;
      if (this.inlines.length > 0) this.inlines.push(inline);
    } else if (inline.type !== 'math' || inline.tex.trim()) this.#push(inline);
  }

  finish(): Inline[] {
    while (this.inlines.at(-1)?.type === 'break') this.inlines.pop();
    return this.inlines;
  }

  #addText(inline: Text): void {
    const value = tidy(inline.text, inline.code);
    const body = trimSpaces(this.#atLineStart() ? value.trimStart() : value);
    if (value.length > 0 && value[0] !== body[0]) this.#holdSpace();
    if (!body) return;
    const marks = markBits(inline);
    this.#releaseSpace(marks);
    this.#write(body, marks);
    if (value.endsWith(' ')) this.#holdSpace();
  }

  #addLink(url: string, content: Inline[]): void {
    const inner = new Line();
    for (const inline of content) inner.add(inline);
    const inlines = inner.finish();
    if (inner.leadingSpace) this.#holdSpace();
    const last = this.inlines.at(-1);
    if (last?.type === 'link' && last.url === url && inlines.length > 0) {
      const seam = [last.inlines.pop()!, ...(this.space ? [text(' ')] : []), ...inlines];
      for (const inline of tidyInlines(seam)) last.inlines.push(inline);
      this.space = false;
    } else if (inlines.length > 0) this.#push({ type: 'link', url, inlines });
    if (inner.space) this.#holdSpace();
  }

  #atLineStart(): boolean {
    return (this.inlines.at(-1)?.type ?? 'break') === 'break';
  }

  #holdSpace(): void {
    if (this.inlines.length === 0) this.leadingSpace = true;
    if (!this.#atLineStart()) this.space = true;
  }

  /** A space between two runs takes the marks that they share, so that one span can cover both. */
  #releaseSpace(nextMarks: number): void {
    if (this.space) this.#write(' ', this.#marks & nextMarks);
    this.space = false;
  }

  #write(value: string, marks: number): void {
    const last = this.inlines.at(-1);
    if (last?.type === 'text' && marks === this.#marks) last.text += value;
    else this.inlines.push(markedText(value, marks));
    this.#marks = marks;
  }

  #push(inline: Inline): void {
    this.#releaseSpace(0);
    this.inlines.push(inline);
    this.#marks = 0;
  }
}

function trimSpaces(value: string): string {
  let start = 0;
  let end = value.length;
  while (value[start] === ' ') start++;
  while (end > start && value[end - 1] === ' ') end--;
  return value.slice(start, end);
}

export function tidyInlines(inlines: readonly Inline[]): Inline[] {
  const line = new Line();
  for (const inline of inlines) line.add(inline);
  return line.finish();
}

const startsBlankLine = (inline: Inline, i: number, all: Inline[]) =>
  inline.type === 'break' && all[i + 1]?.type === 'break';

/** An empty line inside a paragraph starts another. */
function splitAtBlankLines(block: Paragraph): Block[] | undefined {
  const { inlines } = block;
  if (!inlines.some(startsBlankLine)) return undefined;
  const groups: Inline[][] = [[]];
  inlines.forEach((inline, i) => {
    if (inline.type !== 'break') groups.at(-1)!.push(inline);
    else if (inlines[i - 1]?.type === 'break') return;
    else if (inlines[i + 1]?.type === 'break') groups.push([]);
    else groups.at(-1)!.push(inline);
  });
  return groups.map((group) => ({ ...block, flow: undefined, inlines: group }));
}

function tidyRunOfText(block: Heading | Paragraph, trace: Trace | undefined): Block[] | undefined {
  const original = block.inlines;
  const last = original.at(-1);
  // The stitcher needs to see that the word goes on in the next part.
  if (block.flow?.open && last?.type === 'text') last.text = last.text.replace(/\xad$/, '-');
  block.inlines = tidyInlines(original);
  if (trace) traceTidying(original, block.inlines, trace);
  if (block.inlines.length === 0) return [];
  return block.type === 'paragraph' ? splitAtBlankLines(block) : undefined;
}

function traceTidying(original: Inline[], tidied: Inline[], trace: Trace): void {
  const before = inlineText(original);
  const after = inlineText(tidied);
  if (tidied.length === 0) trace('it holds only white space', before);
  else if (before !== after) {
    trace(`removed ${plural(before.length - after.length, 'blank character')} and made the rest spaces`, before, after);
  } else if (tidied.length < original.length) {
    trace('merged neighbours in the same style', plural(original.length, 'inline'), plural(tidied.length, 'inline'));
  }
}

/** Printable ASCII with single spaces inside it, as most cells are. On text this short a loop beats a pattern. */
function isSimple(cell: string): boolean {
  let previous = SPACE;
  for (let i = 0; i < cell.length; i++) {
    const code = cell.charCodeAt(i);
    if (code < SPACE || code > TILDE || (code === SPACE && previous === SPACE)) return false;
    previous = code;
  }
  return previous !== SPACE || cell === '';
}

function tidyCells({ rows }: Table, trace: Trace | undefined): void {
  for (const row of rows) {
    for (let x = 0; x < row.length; x++) {
      const cell = row[x];
      if (typeof cell !== 'string' || isSimple(cell) || (!isUntidy(cell) && cell.trim() === cell)) continue;
      const lines = cell.split(/\r\n?|\n/).map((line) => tidy(line).trim());
      row[x] = lines.filter(Boolean).join('\n');
      if (row[x] !== cell) trace?.('collapsed white space in a cell', cell, row[x] as string);
    }
  }
}

export const inlineWhitespace: Pass = {
  step: 'inline_whitespace',
  description: 'Collapses white space, merges neighbours in the same style, and drops blocks that hold nothing.',

  run(block, trace) {
    switch (block.type) {
      case 'heading':
      case 'paragraph':
        return tidyRunOfText(block, trace);
      case 'table':
        tidyCells(block, trace);
        return undefined;
      case 'code_block':
        block.content = block.content.replace(/\r\n?/g, '\n').replace(CONTROLS, '').replace(/\n$/, '');
        return block.content.trim() || block.continued ? undefined : [];
      case 'math':
        return block.tex.trim() ? undefined : [];
      case 'image':
        return block.url || block.alt.trim() ? undefined : [];
      case 'quote':
        return block.blocks.length > 0 ? undefined : [];
      default:
        return undefined;
    }
  },

  kept(block) {
    if (block.type === 'table') return 'no cell has stray white space';
    return 'inlines' in block ? `${plural(block.inlines.length, 'inline')} with single spaces` : undefined;
  },
};
