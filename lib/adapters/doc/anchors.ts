/** What the special characters of a Word binary file stand for: notes, comments, shapes, pictures and form fields. */
import { readPicture, readPictureStore } from '../odraw/pictures.js';
import { children, recordAt, sizeOf } from '../odraw/records.js';
import { readShape, readShapes, type Shape } from '../odraw/shapes.js';
import type { PageMargin } from '../shared/asides.js';
import type { StoredPicture } from '../shared/gallery.js';
import type { NoteKind } from '../shared/notes.js';
import { checkbox } from '../shared/symbols.js';
import { FORM_KIND, UNCHANGED } from '../word/forms.js';
import { readPositions, readString, type Span, type StoryName, type TableName, type WordFile } from './file.js';

export type Anchor =
  | { kind: NoteKind; text: Span }
  | { kind: 'comment'; text: Span; author?: string }
  | { kind: 'shape'; shape: Shape };

const COMMENT = { size: 30, authorAt: 20 };
const SHAPE_ANCHOR_BYTES = 26;
const BOX = { size: 22, shapeAt: 14 };
/** The header story starts with six note separators. Each section then has six texts, in this order. */
const SECTION_MARGINS = ['header', 'header', 'footer', 'footer', 'header', 'footer'] as const;
const PICTURE = { headerBytesAt: 4, modeAt: 6, named: 0x66 };
const FORM = { flagsAt: 4, nameAt: 10, strings: 5, listHeaderBytes: 6 };

export class Anchors {
  /** By character position. */
  readonly at = new Map<number, Anchor>();
  /** The text of each shape that has any, by the shape's id. */
  readonly boxes = new Map<number, Span>();
  readonly margins: (Span & Pick<PageMargin, 'kind'>)[];
  readonly pictures: (StoredPicture | undefined)[];

  constructor(readonly file: WordFile) {
    for (const kind of ['footnote', 'endnote'] as const) {
      for (const { start, text } of this.#marked(`${kind}Marks`, `${kind}s`, 2)) this.at.set(start, { kind, text });
    }
    const authors = readStrings(file.table('commentAuthors'));
    for (const { start, text, record } of this.#marked('commentMarks', 'comments', COMMENT.size)) {
      this.at.set(start, { kind: 'comment', text, author: authors[record.readUInt16LE(COMMENT.authorAt)] });
    }
    for (const story of ['boxes', 'headerBoxes'] as const) {
      for (const box of this.#texts(story, BOX.size).slice(0, -1)) {
        this.boxes.set(box.record.readUInt32LE(BOX.shapeAt), box);
      }
    }
    this.margins = this.#texts('headers')
      .slice(SECTION_MARGINS.length, -1)
      .map((text, i) => ({ ...text, kind: SECTION_MARGINS[i % SECTION_MARGINS.length]! }));
    this.pictures = readPictureStore(recordAt(file.table('drawings'), 0), file.main);
    this.#placeShapes();
  }

  /** The texts of a story, cut to it and to one another so that no character is read twice. */
  #texts(name: StoryName & TableName, recordBytes = 0): (Span & { record: Buffer })[] {
    const story = this.file.story(name);
    let reached = story.start;
    return readPositions(this.file.table(name), recordBytes).map(({ start, end, record }) => {
      const from = Math.max(reached, story.start + start);
      reached = Math.max(from, Math.min(story.end, story.start + end));
      return { start: from, end: reached, record };
    });
  }

  #marked(marks: TableName, story: StoryName & TableName, recordBytes: number) {
    const texts = this.#texts(story);
    const found = readPositions(this.file.table(marks), recordBytes).slice(0, texts.length);
    return found.map((mark, i) => ({ ...mark, text: texts[i]! }));
  }

  /** The drawing group is followed by the drawings of the body and the headers, each after one byte that says which. */
  #placeShapes(): void {
    const table = this.file.table('drawings');
    const shapes = new Map<number, Shape>();
    for (let at = 0, record; (record = recordAt(table, at)); at += sizeOf(record) + 1) {
      for (const shape of readShapes(record)) shapes.set(shape.id, shape);
    }
    for (const [name, story] of [
      ['bodyAnchors', 'body'],
      ['headerAnchors', 'headers'],
    ] as const) {
      const origin = this.file.story(story).start;
      for (const { start, record } of readPositions(this.file.table(name), SHAPE_ANCHOR_BYTES)) {
        const id = record.readUInt32LE(0);
        const shape = shapes.get(id);
        if (shape) this.at.set(origin + start, { kind: 'shape', shape });
        shapes.delete(id);
      }
    }
  }
}

function readStrings(table: Buffer, most = Infinity): string[] {
  const strings: string[] = [];
  for (let at = 0, value; at + 2 <= table.length && strings.length < most; strings.push(value)) {
    [value, at] = readString(table, at);
  }
  return strings;
}

/** Whether an entry lies wholly in the data stream. */
export const holdsEntry = (data: Buffer, offset: number) =>
  offset + 8 <= data.length && offset + data.readUInt32LE(offset) <= data.length;

/** What follows the header of an entry in the data stream. */
function entryAt(data: Buffer, offset: number): Buffer | undefined {
  if (!holdsEntry(data, offset)) return undefined;
  const entry = data.subarray(offset, offset + data.readUInt32LE(offset));
  const body = entry.subarray(data.readUInt16LE(offset + PICTURE.headerBytesAt));
  return data.readUInt16LE(offset + PICTURE.modeAt) === PICTURE.named ? body.subarray(1 + (body[0] ?? 0)) : body;
}

/** A picture in the line: a shape, and after it the picture's own record. */
export function inlinePicture(data: Buffer, offset: number): { shape?: Shape; picture?: StoredPicture } {
  const body = entryAt(data, offset);
  const [container, stored] = children(body && { body });
  return { shape: container && readShape(container), picture: stored && readPicture(stored) };
}

/** What a checkbox or a drop-down list shows. */
export function formValue(data: Buffer, offset: number): string | undefined {
  const form = entryAt(data, offset);
  if (!form || form.length < FORM.nameAt + 2) return undefined;
  const flags = form.readUInt16LE(FORM.flagsAt);
  const [kind, stored] = [flags & 0x3, (flags >> 2) & 0x1f];
  if (kind !== FORM_KIND.checkbox && kind !== FORM_KIND.list) return undefined;
  let at = readString(form, FORM.nameAt)[1] + 2;
  const result = stored === UNCHANGED ? form.readUInt16LE(at) : stored;
  if (kind === FORM_KIND.checkbox) return checkbox(result === 1);
  at += 2;
  for (let i = 0; i < FORM.strings; i++) at = readString(form, at)[1] + 2;
  return readStrings(form.subarray(at + FORM.listHeaderBytes), result + 1)[result];
}
