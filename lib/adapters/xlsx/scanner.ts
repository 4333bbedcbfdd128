/**
 * Walks the tags of a worksheet or string table in their UTF-8 bytes. These parts hold millions of tiny elements from
 * a small vocabulary, so names are compared as numbers, and a string is made only for what is shown.
 */

const [SPACE, BANG, QUOTE, APOSTROPHE, MINUS, DOT, SLASH, ZERO] = [32, 33, 34, 39, 45, 46, 47, 48];
const [COLON, LESS, EQUALS, GREATER, BRACKET] = [58, 60, 61, 62, 91];
const LETTERS = 26;
/** Leaves a letter's place in the alphabet, in either case. */
const LETTER_MASK = 0x1f;
/** Digits that always fit a double exactly, so that one division gives the correctly rounded number. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const CDATA_END = ']]>';
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const MAX_CODE_POINT = 0x10ffff;

const mix = (id: number, byte: number) => (Math.imul(id, 131) + byte) & 0x3fffffff;

/** The number that stands for a local name, or for a short attribute value. */
export const idOf = (name: string) => Buffer.from(name).reduce(mix, 0);

export class Scanner {
  /** The id of the current tag's local name, and whether it is an end tag. */
  tag = 0;
  closing = false;
  /** Known once its attributes are read: the tag closes itself. */
  empty = false;
  at = 0;
  #inTag = false;
  /** The current attribute value or text. */
  #start = 0;
  #end = 0;

  constructor(readonly bytes: Buffer) {}

  /** Moves to the next tag, if there is one. */
  next(): boolean {
    const { bytes } = this;
    let at = this.at;
    for (;;) {
      while (at < bytes.length && bytes[at] !== LESS) at++;
      if (++at >= bytes.length) {
        this.at = bytes.length;
        return false;
      }
      if (bytes[at] !== BANG) break;
      at = this.#after(bytes[at + 1] === MINUS ? '-->' : bytes[at + 1] === BRACKET ? CDATA_END : '>', at);
    }
    this.closing = bytes[at] === SLASH;
    this.at = this.closing ? at + 1 : at;
    this.tag = this.#name();
    this.#inTag = true;
    return true;
  }

  /** Moves to the tag's next attribute and gives the id of its local name, or 0 after the last one. */
  attribute(): number {
    const { bytes } = this;
    if (!this.#inTag) return 0;
    let at = this.at;
    while (at < bytes.length && bytes[at]! <= SPACE) at++;
    if (at >= bytes.length || bytes[at] === GREATER || bytes[at] === SLASH) {
      this.empty = bytes[at] === SLASH;
      this.at = at + (this.empty ? 2 : 1);
      this.#inTag = false;
      return 0;
    }
    this.at = at;
    const name = this.#name();
    at = this.at;
    while (at < bytes.length && bytes[at] !== QUOTE && bytes[at] !== APOSTROPHE) at++;
    const quote = bytes[at++];
    this.#start = at;
    while (at < bytes.length && bytes[at] !== quote) at++;
    this.#end = at;
    this.at = at + 1;
    return name;
  }

  /** Moves past the tag's attributes, and says whether the element has content. */
  enter(): boolean {
    while (this.#inTag) this.attribute();
    return !this.empty;
  }

  /** Moves to the next start tag inside the element `parent`, if there is one. */
  within(parent: number): boolean {
    while (this.next()) {
      if (!this.closing) return true;
      if (this.tag === parent) break;
    }
    return false;
  }

  /** The value of one attribute of the current tag. It passes over those before it. */
  find(name: number): string | undefined {
    for (let id; (id = this.attribute());) if (id === name) return this.string();
    return undefined;
  }

  /** Makes the element's text the current value, and says whether it has any. */
  content(): boolean {
    const { bytes } = this;
    const filled = this.enter();
    let at = (this.#start = this.at);
    while (filled) {
      while (at < bytes.length && bytes[at] !== LESS) at++;
      if (bytes[at + 1] !== BANG || bytes[at + 2] === MINUS) break;
      at = this.#after(CDATA_END, at);
    }
    this.at = this.#end = at;
    return at > this.#start;
  }

  string(): string {
    const raw = this.bytes.toString('utf8', this.#start, this.#end);
    return /[&<\r]/.test(raw) ? decode(raw) : raw;
  }

  /** The id of the current value. */
  id(): number {
    let id = 0;
    for (let at = this.#start; at < this.#end; at++) id = mix(id, this.bytes[at]!);
    return id;
  }

  /** The current value as a number, or NaN. */
  number(): number {
    const { bytes } = this;
    const negative = bytes[this.#start] === MINUS;
    let whole = 0;
    let digits = 0;
    let point = -1;
    for (let at = negative ? this.#start + 1 : this.#start; at < this.#end; at++) {
      const digit = bytes[at]! - ZERO;
      if (digit >= 0 && digit <= 9 && digits < EXACT_DIGITS) {
        whole = whole * 10 + digit;
        digits++;
      } else if (bytes[at] === DOT && point < 0) point = digits;
      else return Number(this.string().trim() || NaN);
    }
    if (digits === 0) return NaN;
    const size = point < 0 ? whole : whole / POWERS_OF_TEN[digits - point]!;
    return negative ? 0 - size : size;
  }

  /** The 0-based column of the current value, which is a cell's address, or -1. */
  column(): number {
    let column = 0;
    for (let at = this.#start; at < this.#end && this.bytes[at]! > GREATER; at++) {
      column = column * LETTERS + (this.bytes[at]! & LETTER_MASK);
    }
    return column - 1;
  }

  #name(): number {
    const { bytes } = this;
    let id = 0;
    let at = this.at;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (byte <= SPACE || byte === EQUALS || byte === GREATER || byte === SLASH) break;
      id = byte === COLON ? 0 : mix(id, byte);
    }
    this.at = at;
    return id;
  }

  #after(marker: string, from: number): number {
    const at = this.bytes.indexOf(marker, from);
    return at < 0 ? this.bytes.length : at + marker.length;
  }
}

function decode(raw: string): string {
  return raw
    .replace(/\r\n?/g, '\n')
    .replace(/<!\[CDATA\[(.*?)(?:\]\]>|$)|&(?:#(x?[\da-f]{1,7})|(\w{2,4}));/gis, (all, literal, code, name) => {
      if (code === undefined) return literal ?? ENTITIES[name] ?? all;
      const point = Number(`0${code}`);
      return point <= MAX_CODE_POINT ? String.fromCodePoint(point) : all;
    });
}
