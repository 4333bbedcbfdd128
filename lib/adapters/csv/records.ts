/** Splits delimited text into fields as RFC 4180 does, and takes quotes that break its rules as plain text. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, BACKSLASH] = [9, 10, 13, 32, 34, 92];

/** The end of the text ends a line. */
const codeAt = (text: string, at: number) => (at < text.length ? text.charCodeAt(at) : LINE_FEED);

export class RecordReader {
  readonly #text: string;
  readonly #separator: number;
  #at: number;
  /** Where the content of each field of the current record starts and ends, and whether it has escaped quotes. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #escapes: (string | undefined)[] = [];
  /** The fields in the current record. */
  count = 0;
  /** The fields so far that were in quotes, and that had a quote which this separator does not explain. */
  quoted = 0;
  misquoted = 0;

  constructor(text: string, separator: string, start = 0) {
    this.#text = text;
    this.#separator = separator.charCodeAt(0);
    this.#at = start;
  }

  /** Moves to the next record, if there is one. */
  next(): boolean {
    const text = this.#text;
    const separator = this.#separator;
    if (this.#at >= text.length) return false;
    this.count = 0;
    let end = this.#at - 1;
    let code: number;
    do {
      if (this.count >= LIMITS.impliedCells) throw limitError('impliedCells', 'The number of fields in a line');
      const start = ++end;
      code = codeAt(text, start);
      const quotedEnd = code === QUOTE || code === SPACE || code === TAB ? this.#quotedField(start) : undefined;
      if (quotedEnd === undefined) {
        while (code !== separator && code !== LINE_FEED && code !== RETURN) code = codeAt(text, ++end);
        this.#add(start, end);
      } else code = codeAt(text, (end = quotedEnd));
    } while (code === separator);
    this.#at = end + 1;
    // A program that writes CRLF through a layer that adds a CR of its own ends its lines with CR CR LF.
    if (code === RETURN) this.#at += text.startsWith('\r\n', end) ? 1 : text.startsWith('\r\r\n', end) ? 2 : 0;
    return true;
  }

  field(index: number): string {
    const content = this.#text.slice(this.#starts[index], this.#ends[index]);
    const escape = this.#escapes[index];
    return escape ? content.replaceAll(escape, '"') : content;
  }

  /** The fields of the current record, less the empty ones at its end. */
  get width(): number {
    let width = this.count;
    while (width > 0 && this.#starts[width - 1] === this.#ends[width - 1]) width--;
    return width;
  }

  #quotedField(start: number): number | undefined {
    const text = this.#text;
    const open = this.#skipSpaces(start);
    if (codeAt(text, open) !== QUOTE) return undefined;
    let escape: string | undefined;
    for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
      const end = this.#skipSpaces(at + 1);
      if (this.#endsField(end)) {
        this.#add(open + 1, at, escape);
        this.quoted++;
        return end;
      }
      if (text.charCodeAt(at - 1) === BACKSLASH && escape !== '""') escape = '\\"';
      else if (text.charCodeAt(++at) === QUOTE) escape = '""';
      else break;
    }
    this.misquoted++;
    return undefined;
  }

  #endsField(at: number): boolean {
    const code = codeAt(this.#text, at);
    return code === this.#separator || code === LINE_FEED || code === RETURN;
  }

  #skipSpaces(at: number): number {
    const text = this.#text;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if ((code !== SPACE && code !== TAB) || code === this.#separator) break;
    }
    return at;
  }

  #add(start: number, end: number, escape?: string): void {
    this.#starts[this.count] = start;
    this.#ends[this.count] = end;
    this.#escapes[this.count++] = escape;
  }
}
