/** A sheet's text boxes, pictures and notes. Their records alternate with the pieces of one Office drawing. */
import { paragraph, type Block } from '../../document/tree.js';
import type { ReadContext } from '../adapter.js';
import { ofType, recordAt } from '../odraw/records.js';
import { numberProperty, PROPERTY, readShapes, textProperty, type Shape } from '../odraw/shapes.js';
import type { Comment, Figure } from '../sheet/model.js';
import type { Globals } from './globals.js';
import { TYPE, type Fields, type Records } from './records.js';

const KIND = { chart: 5, textBox: 6, picture: 8, note: 25 };
const OBJECT = { kindAt: 4, idAt: 6 };
const TEXT = { lengthAt: 10, formatBytesAt: 12 };
const ANCHOR = { type: 0xf010, columnAt: 2, rowAt: 6 };
/** The last record of a shape before its object's record. */
const CLIENT_DATA = 0xf011;
/** The row of a record that holds more of the previous note's text. */
const NOTE_CONTINUES = 0xffff;

interface SheetObject {
  kind: number;
  /** The bytes of the drawing that came before it. */
  position: number;
  text: string;
}

type Placed = Pick<Figure, 'row' | 'column'> & { shape?: Shape };

export const warnOfChart = (context: ReadContext) =>
  context.warn('chart', 'A chart is left out; the cells that it plots are not.', {
    hint: 'Save the workbook as XLSX to keep its charts.',
  });

export class Objects {
  readonly comments: Comment[] = [];
  readonly #objects: SheetObject[] = [];
  readonly #byId = new Map<number, SheetObject>();
  readonly #drawing: Buffer[] = [];
  #position = 0;

  constructor(
    private readonly globals: Globals,
    private readonly context: ReadContext,
  ) {}

  /** Takes the current record and those that continue it. After an object, those are more of the drawing. */
  read(records: Records): void {
    const { type, data } = records;
    const fields = records.fields();
    if (type === TYPE.note) return this.#addNote(fields);
    if (type === TYPE.object || type === TYPE.objectText) fields.take(data.length);
    if (type === TYPE.object) this.#addObject(data);
    else if (type === TYPE.objectText) this.#addText(data, fields);
    const piece = fields.take(Infinity);
    this.#drawing.push(piece);
    this.#position += piece.length;
  }

  figures(): Figure[] {
    const drawing = Buffer.concat(this.#drawing);
    const places = new Map<number, Placed>();
    const place = (shape: Shape, parent: Placed) => {
      const anchor = ofType(shape.records, ANCHOR.type)?.body;
      const { row, column } = anchor
        ? { row: anchor.readUInt16LE(ANCHOR.rowAt), column: anchor.readUInt16LE(ANCHOR.columnAt) }
        : parent;
      const end = ofType(shape.records, CLIENT_DATA)?.body.byteOffset;
      if (end !== undefined) places.set(end - drawing.byteOffset, { row, column, shape });
      for (const member of shape.members) place(member, { row, column });
    };
    const corner: Placed = { row: 0, column: 0 };
    for (const shape of readShapes(recordAt(drawing, 0))) place(shape, corner);
    return this.#objects.map((object) => {
      const { row, column, shape } = places.get(object.position) ?? corner;
      return { row, column, blocks: this.#blocksOf(object, shape) };
    });
  }

  #blocksOf({ kind, text }: SheetObject, shape: Shape | undefined): Block[] {
    if (kind === KIND.note) return [];
    if (kind === KIND.chart) warnOfChart(this.context);
    const url = shape && this.globals.pictureUrl(numberProperty(shape, PROPERTY.picture));
    if (url) return [{ type: 'image', alt: textProperty(shape, PROPERTY.description), url }];
    if (kind === KIND.picture || (kind === KIND.textBox && !this.globals.unicode)) {
      this.context.warn('embedded_object', 'A picture, text box or object in an old form is left out.');
    }
    return text ? text.split(/[\r\n]+/).map((line) => paragraph(line)) : [];
  }

  #addObject(data: Buffer): void {
    const object = { kind: data.readUInt16LE(OBJECT.kindAt), position: this.#position, text: '' };
    this.#objects.push(object);
    this.#byId.set(data.readUInt16LE(OBJECT.idAt), object);
  }

  /** The text of the object before it. */
  #addText(header: Buffer, fields: Fields): void {
    const length = header.readUInt16LE(TEXT.lengthAt);
    const object = this.#objects.at(-1);
    if (length === 0 || !object) return;
    object.text = fields.characters(length, fields.uint(1));
    fields.take(header.readUInt16LE(TEXT.formatBytesAt));
  }

  #addNote(fields: Fields): void {
    const { comments, globals } = this;
    const [row, column] = [fields.uint(2), fields.uint(2)];
    if (globals.unicode) {
      fields.take(2);
      const text = this.#byId.get(fields.uint(2))?.text ?? '';
      comments.push({ row, column, text, author: globals.string(fields, 2) });
    } else if (row === NOTE_CONTINUES && comments.length > 0) comments.at(-1)!.text += globals.string(fields, 2);
    else comments.push({ row, column, text: globals.string(fields, 2) });
  }
}
