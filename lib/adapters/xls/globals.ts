/** The records at the start of a workbook, which all its sheets share. */
import { storedPictureUrls } from '../odraw/pictures.js';
import { recordAt } from '../odraw/records.js';
import { decodeCodePage, WESTERN } from '../shared/codepage.js';
import { damaged, encrypted } from '../shared/errors.js';
import { Gallery } from '../shared/gallery.js';
import { fontOf, withFonts, type BinaryFont } from '../sheet/binary.js';
import type { CellText, StyleSource } from '../sheet/cells.js';
import { formatCode } from '../sheet/formats.js';
import { Records, TYPE, type Fields } from './records.js';

/** Excel 97 and later. Excel 5 and 95 store text in a code page. */
const UNICODE_VERSION = 0x600;
const FONT_WEIGHT_AT = 6;
/** No font has the number 4. */
const SKIPPED_FONT = 4;
const MODULE_SHEET = 6;
const HIDDEN_MASK = 3;
const [PHONETIC_FLAG, RICH_FLAG] = [4, 8];

export class Globals {
  readonly sheets: { name: string; hidden: boolean; offset: number }[] = [];
  readonly styles: StyleSource[] = [];
  readonly unicode: boolean;
  readonly gallery = new Gallery();
  date1904 = false;
  #codePage = WESTERN;
  readonly #fonts: (BinaryFont | undefined)[] = [];
  readonly #formats = new Map<number, string>();
  /** The shared strings read so far, and the rest. */
  readonly #strings: CellText[] = [];
  #unread?: Fields;
  readonly #pictureUrls: (string | undefined)[];
  readonly #drawingGroup: Buffer[] = [];

  constructor(readonly stream: Buffer) {
    const records = new Records(stream);
    if (records.next() !== TYPE.begin) throw damaged('The workbook does not start as those of Excel 5 and later do.');
    this.unicode = records.fields().uint(2) >= UNICODE_VERSION;
    while (records.next() !== TYPE.end) this.#read(records);
    this.#pictureUrls = storedPictureUrls(this.gallery, recordAt(Buffer.concat(this.#drawingGroup.splice(0)), 0));
  }

  /** Shapes number the pictures from 1. */
  pictureUrl(number: number): string | undefined {
    return this.#pictureUrls[number - 1];
  }

  /** A string that starts with its length in `lengthBytes` bytes. */
  string(fields: Fields, lengthBytes: number): string {
    const length = fields.uint(lengthBytes);
    if (length === 0) return '';
    return this.unicode
      ? fields.characters(length, fields.uint(1))
      : decodeCodePage(fields.take(length), this.#codePage);
  }

  sharedString(index: number): CellText | undefined {
    while (this.#strings.length <= index && this.#unread?.done === false) {
      this.#strings.push(this.#richString(this.#unread));
    }
    return this.#strings[index];
  }

  #richString(fields: Fields): CellText {
    const length = fields.uint(2);
    const flags = fields.uint(1);
    const changes = flags & RICH_FLAG ? fields.uint(2) : 0;
    const phoneticBytes = flags & PHONETIC_FLAG ? fields.uint(4) : 0;
    const text = fields.characters(length, flags);
    const content = changes > 0 ? withFonts(text, fields.take(changes * 4), this.#fonts) : text;
    if (phoneticBytes > 0) fields.take(phoneticBytes);
    return content;
  }

  #read(records: Records): void {
    switch (records.type) {
      case TYPE.password:
        throw encrypted('The workbook');
      case TYPE.codePage:
        this.#codePage = records.fields().uint(2);
        break;
      case TYPE.dateMode:
        this.date1904 = records.fields().uint(2) === 1;
        break;
      case TYPE.font:
        if (this.#fonts.length === SKIPPED_FONT) this.#fonts.push(undefined);
        this.#fonts.push(fontOf(records.data, FONT_WEIGHT_AT));
        break;
      case TYPE.format: {
        const fields = records.fields();
        this.#formats.set(fields.uint(2), this.string(fields, this.unicode ? 2 : 1));
        break;
      }
      case TYPE.style: {
        const fields = records.fields();
        this.styles.push({ font: this.#fonts[fields.uint(2)], code: formatCode(fields.uint(2), this.#formats) });
        break;
      }
      case TYPE.drawingGroup:
        this.#drawingGroup.push(records.fields().take(Infinity));
        break;
      case TYPE.sheet:
        this.#addSheet(records.fields());
        break;
      case TYPE.strings:
        this.#unread = records.fields();
        // The two counts that come first are not needed, and some programs write them wrongly.
        this.#unread.take(8);
    }
  }

  #addSheet(fields: Fields): void {
    const [offset, state, kind] = [fields.uint(4), fields.uint(1), fields.uint(1)];
    if (kind !== MODULE_SHEET) {
      this.sheets.push({ name: this.string(fields, 1), hidden: (state & HIDDEN_MASK) !== 0, offset });
    }
  }
}
