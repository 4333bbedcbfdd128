/** One flow of text in a DOC or RTF file, such as the body or a note, gathered from its characters and end marks. */
import { limitError } from '../../document/diagnostics.js';
import { text, type Block, type Inline, type Marks, type Text } from '../../document/tree.js';
import { LIMITS } from '../../limits.js';
import { fieldText, fieldUrl, parseField, type Field } from '../shared/fields.js';
import { displayedFormula } from '../shared/formulas.js';
import { appendLink, isBlank, withoutMarks } from '../shared/inlines.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import { tableOf, type Row, type RowFormat } from './table.js';

export interface ParagraphFormat extends Omit<Prose, 'type' | 'inlines'> {
  /** The number of tables that it is inside. */
  depth: number;
  /** What its style gives all of its text. */
  styleMarks?: Marks;
}

interface OpenField {
  instruction: string;
  /** The field whose instruction takes the text that comes now. There is none while a result is being shown. */
  sink?: OpenField;
  url?: string;
  /** The state of a form field, which it shows if it stores no result. */
  value?: string;
  /** How much the story had shown when the field began. */
  shownBefore: number;
}

/** The body, or the table at one depth with the cell that is being filled. */
interface Level {
  rows: Row[];
  cells: Block[][];
  content: (Prose | Block)[];
}

/** Word stores a reading above its base text as an equation field: `EQ … \o\ad(\s\up 9(reading),base)`. */
const RUBY = /\\s\\up ?\d{1,3}\(([^()]*)\)[,;]([^()]*)\)/;

/** A bullet or number that was typed before a tab. */
const TYPED_MARKER = /^([•◦▪·–*-]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,5})[.)])\t/i;
const FIELD_HEAD_CHARS = 200;
const BODY_OUTLINE_LEVEL = 9;

/** A stored outline level, which counts from 0 and ends in body text, as `Prose` has it. */
export const outlineLevelOf = (stored: number | undefined) =>
  stored === undefined ? undefined : stored >= 0 && stored < BODY_OUTLINE_LEVEL ? stored + 1 : 0;

export class Story {
  readonly #levels: Level[] = [{ rows: [], cells: [], content: [] }];
  readonly #fields: OpenField[] = [];
  #inlines: Inline[] = [];
  #floats: Block[] = [];
  #last: { run: Text; marks: Marks } | undefined;
  #shown = 0;

  /** Whether a paragraph has begun and not ended. */
  get isPending(): boolean {
    return this.#floats.length > 0 || !isBlank(this.#inlines);
  }

  get isInInstruction(): boolean {
    return this.#fields.at(-1)?.sink !== undefined;
  }

  /** The name of the innermost open field, such as `EMBED`, and the words that follow it. */
  get field(): Field | undefined {
    const field = this.#fields.at(-1);
    return field && parseField(field.instruction.slice(0, FIELD_HEAD_CHARS));
  }

  text(value: string, marks: Marks): void {
    const sink = this.#fields.at(-1)?.sink;
    if (sink) sink.instruction += value;
    else if (this.#last?.marks === marks) this.#last.run.text += value;
    else if (value) {
      const run = text(value, marks);
      this.inline(run);
      this.#last = { run, marks };
    }
  }

  inline(inline: Inline): void {
    const field = this.#fields.at(-1);
    if (field?.sink) return;
    this.#last = undefined;
    this.#shown++;
    if (field?.url && inline.type !== 'footnote_ref') appendLink(this.#inlines, field.url, [inline]);
    else this.#inlines.push(inline);
  }

  /** Adds blocks that are anchored in the current paragraph, such as a text box. They follow it. */
  float(blocks: Block[]): void {
    for (const block of blocks) this.#floats.push(block);
  }

  /** Removes and returns the list marker that the current paragraph's text starts with, if it has one. */
  takeTypedMarker(): string | undefined {
    const [first] = this.#inlines;
    const match = first?.type === 'text' && TYPED_MARKER.exec(first.text);
    if (!match) return undefined;
    first.text = first.text.slice(match[0].length);
    return match[1];
  }

  beginField(): void {
    const field: OpenField = { instruction: '', shownBefore: this.#shown };
    field.sink = field;
    this.#fields.push(field);
    this.#last = undefined;
  }

  /** Ends the instruction of the innermost field and begins its result. */
  separateField(): void {
    const [field, outer] = [this.#fields.at(-1), this.#fields.at(-2)];
    if (!field || field.sink !== field) return;
    field.sink = outer?.sink;
    field.url = fieldUrl(parseField(field.instruction)) ?? outer?.url;
  }

  /** Shows `inline` in place of the result that is to come. */
  replaceResult(inline: Inline): void {
    const field = this.#fields.at(-1);
    this.inline(inline);
    if (field) field.sink = field;
  }

  fieldValue(value: string): void {
    const field = this.#fields.at(-1);
    if (field) field.value = value;
  }

  endField(): void {
    this.separateField();
    const field = this.#fields.at(-1);
    if (field?.shownBefore === this.#shown) this.text(field.value ?? impliedResult(field.instruction), {});
    this.#fields.pop();
    this.#last = undefined;
  }

  endParagraph({ depth, styleMarks, meaning, outlineLevel, indent, list }: ParagraphFormat): void {
    const { content } = this.#enter(depth);
    let inlines = this.#inlines;
    // The slant of a quotation or caption style is how that kind of paragraph looks, and stresses nothing.
    for (const mark of ['bold', 'italic'] as const) {
      if (meaning && styleMarks?.[mark]) inlines = withoutMarks(inlines, mark);
    }
    const formula = list ? undefined : displayedFormula(inlines);
    content.push(formula ?? { type: 'prose', inlines, meaning, outlineLevel, indent, list });
    for (const block of this.#floats) content.push(block);
    [this.#inlines, this.#floats, this.#last] = [[], [], undefined];
  }

  /** Follows the `endParagraph` of a cell's last paragraph. */
  endCell(depth: number): void {
    closeCell(this.#enter(depth));
  }

  endRow(depth: number, format: RowFormat, isDeleted = false): void {
    closeRow(this.#enter(depth), format, isDeleted);
  }

  finish(): Block[] {
    // An instruction that never ends has taken in the text that follows it.
    for (const field of this.#fields.splice(0)) if (field.sink === field) this.text(field.instruction, {});
    if (this.isPending) this.endParagraph({ depth: 0 });
    return [...proseBlocks(this.#enter(0).content)];
  }

  /** Ends the tables that are deeper than `depth`, and begins those that are missing. */
  #enter(depth: number): Level {
    if (depth > LIMITS.nestingDepth) throw limitError('nestingDepth', 'The nesting of tables');
    const levels = this.#levels;
    while (levels.length <= depth) levels.push({ rows: [], cells: [], content: [] });
    while (levels.length > depth + 1) {
      const level = levels.pop()!;
      closeRow(level, level.rows.at(-1)?.format ?? { left: 0, cells: [] });
      if (level.rows.length > 0) levels.at(-1)!.content.push(tableOf(level.rows));
    }
    return levels[depth]!;
  }
}

function closeCell(level: Level): void {
  level.cells.push([...proseBlocks(level.content)]);
  level.content = [];
}

function closeRow(level: Level, format: RowFormat, isDeleted = false): void {
  if (level.content.some((piece) => piece.type !== 'prose' || !isBlank(piece.inlines))) closeCell(level);
  if (level.cells.some((blocks) => !isDeleted || blocks.length > 0)) level.rows.push({ format, contents: level.cells });
  [level.cells, level.content] = [[], []];
}

function impliedResult(instruction: string): string {
  const field = parseField(instruction);
  if (field.name !== 'EQ') return fieldText(field);
  const [, reading, base] = RUBY.exec(instruction) ?? [];
  return base ? `${base}(${reading})` : instruction.trim().slice(field.name.length).trim();
}
