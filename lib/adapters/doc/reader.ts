/** From the characters of a Word binary file to blocks. */
import { paragraph, type Block, type Inline, type Marks } from '../../document/tree.js';
import { numberProperty, PROPERTY, textProperty, type Shape } from '../odraw/shapes.js';
import { marginBlocks } from '../shared/asides.js';
import { foldersIn, type Compound } from '../shared/compound.js';
import type { StoredPicture } from '../shared/gallery.js';
import { Notes } from '../shared/notes.js';
import { reportZeros } from '../shared/report.js';
import { isMonospace } from '../shared/styles.js';
import { privateSymbolText, symbolText } from '../shared/symbols.js';
import type { Pass } from '../word/document.js';
import { ListNumbers } from '../word/lists.js';
import { outlineLevelOf, Story } from '../word/story.js';
import { Anchors, formValue, holdsEntry, inlinePicture, type Anchor } from './anchors.js';
import type { Span, WordFile } from './file.js';
import { readLists } from './lists.js';
import { applyCharacter, readParagraph, type CharacterProperties, type ParagraphProperties } from './properties.js';
import { WordStyles, type WordStyle } from './styles.js';
import { WordText } from './text.js';

const SIGN = {
  picture: '\x01',
  cell: '\x07',
  line: '\x0b',
  page: '\x0c',
  paragraph: '\r',
  column: '\x0e',
  fieldBegin: '\x13',
  fieldSeparator: '\x14',
  fieldEnd: '\x15',
  hyphen: '\x1e',
};
/** Word itself writes no run of zeros in a text. */
const ZEROS = '\0'.repeat(16);
const POSITION = { raised: 1, lowered: 2 };

/** How a run looks. Runs with the same style and property list share one. */
interface Look extends CharacterProperties {
  marks: Marks;
  fontName?: string;
}

/** How a paragraph is set. Paragraphs with the same property list share one. */
interface Format {
  styleIndex: number;
  own: ParagraphProperties;
  /** With what its style gives. */
  merged: ParagraphProperties;
}

export class DocReader {
  readonly #text: WordText;
  readonly #styles: WordStyles;
  readonly #anchors: Anchors;
  readonly #numbers: ListNumbers;
  readonly #objects: Map<string, Compound>;
  /** Whether each character is a control character or an anchor, and so more than text. */
  readonly #isSign: Uint8Array;
  readonly #notes = new Notes();
  readonly #formats = new Map<string, Format>();
  readonly #looks = new Map<string, Look>();

  constructor(
    readonly file: WordFile,
    readonly pass: Pass,
  ) {
    this.#text = new WordText(file);
    if (this.#text.characters.includes(ZEROS)) reportZeros('The text', pass.context);
    this.#styles = new WordStyles(file);
    this.#anchors = new Anchors(file);
    this.#objects = foldersIn(file.streams, 'ObjectPool');
    this.#isSign = new Uint8Array(this.#text.characters.length);
    for (const { index } of this.#text.characters.matchAll(/[\0-\x08\n-\x1f]/g)) this.#isSign[index] = 1;
    for (const position of this.#anchors.at.keys()) this.#isSign[position] = 1;
    this.#numbers = new ListNumbers(readLists(file, this.#styles.fonts));
  }

  read(): Block[] {
    const body = this.#story(this.file.story('body'));
    const margins = this.#anchors.margins.map((margin) => ({ kind: margin.kind, blocks: this.#story(margin) }));
    return [...this.#notes.place(body), ...marginBlocks(margins)];
  }

  #story({ start, end }: Span): Block[] {
    const story = new Story();
    const characters = this.#text.characters.slice(start, end);
    let from = start;
    for (const { index } of characters.matchAll(/[\r\x07\x0c]|[^\r\x07\x0c]$/g)) {
      this.#paragraph(story, from, start + index);
      from = start + index + 1;
    }
    return story.finish();
  }

  #paragraph(story: Story, start: number, markAt: number): void {
    const stored = this.#text.paragraphAt(markAt);
    const { styleIndex, own, merged } = this.#format(stored);
    let look!: Look;
    for (let at = start; at <= markAt;) {
      const { properties, end } = this.#text.runAt(at);
      look = this.#look(styleIndex, properties);
      this.#run(story, at, (at = Math.min(end, markAt + 1)), look);
    }

    const mark = this.#text.characters[markAt];
    const style = this.#styles.get(styleIndex);

    const depth = own.depth || Number(mark === SIGN.cell);
    const endsCell = mark === SIGN.cell || (depth > 1 && own.endsInnerCell);
    if (own.endsRow && depth > 0) return story.endRow(depth, own.row ?? { left: 0, cells: [] }, look.deleted);
    if (!endsCell && (look.deleted || (mark === SIGN.page && !story.isPending))) return;

    const { list, listLevel = 0, outlineLevel, indent } = merged;
    const item = list ? this.#numbers.next(list, listLevel) : undefined;
    story.endParagraph({
      depth,
      meaning: style.meaning,
      styleMarks: style.character,
      outlineLevel: outlineLevelOf(outlineLevel),
      indent: own.indent ?? item?.indent ?? indent,
      list: item?.list,
    });
    if (endsCell) story.endCell(depth);
  }

  #format(stored: Buffer): Format {
    const key = stored.toString('latin1');
    let format = this.#formats.get(key);
    if (format) return format;
    const styleIndex = stored.length >= 2 ? stored.readUInt16LE(0) : 0;
    const own = readParagraph(stored.subarray(2), this.file.data);
    format = { styleIndex, own, merged: { ...this.#styles.get(styleIndex).paragraph, ...own } };
    this.#formats.set(key, format);
    return format;
  }

  #look(styleIndex: number, list: Buffer): Look {
    const key = `${styleIndex} ${list.toString('latin1')}`;
    let look = this.#looks.get(key);
    if (!look) this.#looks.set(key, (look = this.#newLook(this.#styles.get(styleIndex), list)));
    return look;
  }

  #newLook({ character }: WordStyle, list: Buffer): Look {
    const styles = this.#styles;
    const properties = applyCharacter(character, list, (style) => ({
      ...character,
      ...styles.get(style).character,
      style,
    }));
    const { bold, italic, strike, position, style } = properties;
    const fontName = styles.fontName(properties);
    const code =
      (style !== undefined && styles.get(style).isCode) || (this.pass.fontsMarkCode && isMonospace(fontName));
    const all = { bold, italic, strike, code, sup: position === POSITION.raised, sub: position === POSITION.lowered };
    return { ...properties, fontName, marks: Object.fromEntries(Object.entries(all).filter(([, isOn]) => isOn)) };
  }

  #run(story: Story, start: number, end: number, look: Look): void {
    const { characters } = this.#text;
    let from = start;
    for (let at = start; at < end; at++) {
      if (!this.#isSign[at]) continue;
      if (at > from) this.#words(story, characters.slice(from, at), look);
      from = at + 1;
      const anchor = this.#anchors.at.get(at);
      if (anchor && !look.deleted) this.#anchor(story, at, anchor);
      else this.#sign(story, characters[at]!, look);
    }
    if (end > from) this.#words(story, characters.slice(from, end), look);
  }

  #words(story: Story, words: string, { deleted, hidden, symbol, fontName, marks }: Look): void {
    if (deleted || (hidden && !story.isInInstruction)) return;
    if (!symbol) return story.text(privateSymbolText(words, fontName), marks);
    const sign = symbolText(String.fromCharCode(symbol.code), this.#styles.fonts[symbol.font]);
    story.text(sign.repeat(words.length), marks);
  }

  #sign(story: Story, sign: string, look: Look): void {
    if (sign === SIGN.fieldBegin) return story.beginField();
    if (sign === SIGN.fieldSeparator) return this.#fieldResult(story, look);
    if (sign === SIGN.fieldEnd) return story.endField();
    if (look.deleted) return;
    if (sign === SIGN.picture && look.dataOffset !== undefined) return this.#data(story, look.dataOffset, look);
    if (look.hidden) return;
    if (sign === SIGN.line || sign === SIGN.column) story.inline({ type: 'break' });
    if (sign === SIGN.hyphen) story.text('\u2011', look.marks);
  }

  #fieldResult(story: Story, { deleted, dataOffset }: Look): void {
    story.separateField();
    const { field } = story;
    if (field?.name !== 'EMBED' || deleted) return;
    const { tex, blocks } = this.pass.objects.read(this.#objects.get(`_${dataOffset}`) ?? new Map(), field.values[0]);
    if (tex) story.replaceResult({ type: 'math', tex });
    story.float(blocks);
  }

  #data(story: Story, offset: number, { isFormData, hidden }: Look): void {
    if (isFormData) {
      const value = story.field?.name.startsWith('FORM') ? formValue(this.file.data, offset) : undefined;
      if (value !== undefined) story.fieldValue(value);
    } else if (!hidden) {
      const { shape, picture } = inlinePicture(this.file.data, offset);
      if (picture) story.inline(this.#image(`-${offset}`, picture, shape));
      else if (!holdsEntry(this.file.data, offset)) {
        this.pass.context.warn('damaged', 'A picture is left out, because the file does not hold its data.');
      }
    }
  }

  #image(key: string | number, picture: StoredPicture, shape: Shape | undefined): Inline {
    const alt = shape ? textProperty(shape, PROPERTY.description) : '';
    return { type: 'image', alt, url: this.pass.gallery.add(key, picture) };
  }

  /** An anchor is used once, so a note or box that holds its own anchor ends. */
  #anchor(story: Story, at: number, anchor: Anchor): void {
    this.#anchors.at.delete(at);
    if (anchor.kind === 'shape') return this.#shape(story, anchor.shape);
    const blocks = this.#story(anchor.text);
    const notes = this.#notes;
    story.inline(
      anchor.kind === 'comment' ? notes.comment({ author: anchor.author, blocks }) : notes.add(anchor.kind, blocks),
    );
  }

  #shape(story: Story, shape: Shape): void {
    const number = numberProperty(shape, PROPERTY.picture);
    const picture = this.#anchors.pictures[number - 1];
    if (picture) story.inline(this.#image(number, picture, shape));
    const wordArt = textProperty(shape, PROPERTY.wordArt);
    if (wordArt) story.float([paragraph(wordArt)]);
    const box = this.#anchors.boxes.get(shape.id);
    this.#anchors.boxes.delete(shape.id);
    if (box) story.float(this.#story(box));
    for (const member of shape.members) this.#shape(story, member);
  }
}
