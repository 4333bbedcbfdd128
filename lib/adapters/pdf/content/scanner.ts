/** Splits a content stream into operators. Operands land in reused buffers, so scanning allocates next to nothing. */
import type { Dict, Stream, XRef } from '../core-types.js';
import { asDict, asStream, orElse } from '../objects.js';
import { core } from '../pdfjs.js';

const OPERATOR_NAMES =
  `b B b* B* BDC BI BMC BT BX c cm CS cs d d0 d1 Do DP EMC ET EX f F f* G g gs h i j J K k l m M MP n
  q Q re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W W* y ' "`.split(/\s+/);

/** Operators by their bytes packed into a number. Object keys are interned, which makes comparing them quick. */
const OPERATORS = new Map(
  Object.keys(Object.fromEntries(OPERATOR_NAMES.map((name) => [name, true]))).map((name) => [
    Buffer.from(name).readUIntBE(0, name.length),
    name,
  ]),
);
const LONGEST_OPERATOR = 3;

const [REGULAR, SPACE, DELIMITER, NUMERIC] = [0, 1, 2, 3];
const CLASSES = new Uint8Array(256).fill(REGULAR);
for (const byte of Buffer.from('\0\t\n\f\r ')) CLASSES[byte] = SPACE;
for (const byte of Buffer.from('()<>[]{}/%')) CLASSES[byte] = DELIMITER;
for (const byte of Buffer.from('0123456789+-.')) CLASSES[byte] = NUMERIC;

const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

const [LINE_FEED, RETURN, PERCENT, OPEN, CLOSE, MINUS, POINT, SLASH] = [10, 13, 37, 40, 41, 45, 46, 47];
const [ZERO, LESS, GREATER, BACKSLASH] = [48, 60, 62, 92];
/** The bytes that `\n`, `\r`, `\t`, `\b` and `\f` stand for. */
const ESCAPES: Record<number, number> = { 110: 10, 114: 13, 116: 9, 98: 8, 102: 12 };

export class Scanner {
  /** The current operator's numbers, those inside an array included. */
  readonly numbers: number[] = [];
  numberCount = 0;
  /** The bytes of all its strings, one after another. */
  readonly chars: number[] = [];
  charCount = 0;
  /** For each number, how many bytes of `chars` came before it. */
  readonly cuts: number[] = [];
  /** Its last name, and the one before that. */
  name = '';
  earlierName = '';
  #dictStart = -1;
  #dictEnd = -1;
  #at = 0;
  /** How many more of the keywords so far were unknown than were operators. */
  #surplusUnknown = 0;
  readonly #bytes: Buffer;

  constructor(
    bytes: Uint8Array,
    private readonly xref: XRef,
  ) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Reads up to the next operator and returns it, or an empty string at the end. */
  next(): string {
    const bytes = this.#bytes;
    this.numberCount = this.charCount = 0;
    this.#dictStart = -1;
    while (this.#at < bytes.length) {
      const byte = bytes[this.#at]!;
      const kind = CLASSES[byte];
      if (kind === SPACE) this.#at++;
      else if (kind === NUMERIC) this.#readNumber();
      else if (kind === DELIMITER) this.#readDelimited(byte);
      else {
        const operator = this.#readOperator();
        this.#surplusUnknown += operator ? -1 : 1;
        if (operator) return operator;
      }
    }
    return '';
  }

  /** Whether what was read is mostly not a content stream. */
  get isNoise(): boolean {
    return this.#surplusUnknown > 0;
  }

  /** The number that stands `place` from the end of the operands, counting from 1. */
  last(place: number): number {
    return this.numberCount >= place ? this.numbers[this.numberCount - place]! : 0;
  }

  /** Lets a character map read `chars` as a string. */
  charCodeAt(at: number): number {
    return at < this.charCount ? this.chars[at]! : 0;
  }

  /** The current operator's dictionary, if it is written in the stream. */
  dict(): Dict | undefined {
    if (this.#dictStart < 0) return undefined;
    const lexer = new core.Lexer(new core.Stream(this.#bytes, this.#dictStart, this.#dictEnd - this.#dictStart));
    return orElse(undefined, () => asDict(new core.Parser({ lexer, xref: this.xref }).getObj()));
  }

  /** Reads the picture that the operator `BI` begins. pdf.js knows how to find its end. */
  inlineImage(): Stream | undefined {
    const stream = new core.Stream(this.#bytes, this.#at - 'BI'.length, this.#bytes.length - this.#at + 'BI'.length);
    const parser = new core.Parser({
      lexer: new core.Lexer(stream, core.EvaluatorPreprocessor.opMap),
      xref: this.xref,
    });
    const shift = parser.shift.bind(parser);
    parser.shift = () => {
      if ((parser.buf2 as { cmd?: string } | null)?.cmd === 'EI') this.#at = Math.max(this.#at, stream.pos);
      else shift();
    };
    const image = orElse(undefined, () => asStream(parser.getObj()));
    if (!image) this.#at = Math.max(this.#at, stream.pos);
    return image;
  }

  /** Takes the longest operator that starts here, since some writers leave no space after one. */
  #readOperator(): string | undefined {
    const bytes = this.#bytes;
    let packed = 0;
    let length = 0;
    for (let at = this.#at; length < LONGEST_OPERATOR && at < bytes.length && CLASSES[bytes[at]!] === REGULAR; at++) {
      packed = (packed << 8) | bytes[at]!;
      length++;
    }
    for (; length > 0; length--, packed >>= 8) {
      const operator = OPERATORS.get(packed);
      if (!operator) continue;
      this.#at += length;
      return operator;
    }
    while (this.#at < bytes.length && CLASSES[bytes[this.#at]!] === REGULAR) this.#at++;
    return undefined;
  }

  #readNumber(): void {
    const bytes = this.#bytes;
    let at = this.#at;
    const sign = bytes[at] === MINUS ? -1 : 1;
    let value = 0;
    let divisor = 0;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (CLASSES[byte] !== NUMERIC) break;
      if (byte >= ZERO) {
        value = value * 10 + byte - ZERO;
        divisor *= 10;
      } else if (byte === POINT) {
        if (divisor) break;
        divisor = 1;
      }
    }
    this.#at = at;
    this.cuts[this.numberCount] = this.charCount;
    this.numbers[this.numberCount++] = (sign * value) / (divisor || 1);
  }

  #readDelimited(byte: number): void {
    this.#at++;
    if (byte === OPEN) this.#readString();
    else if (byte === SLASH) this.#readName();
    else if (byte === PERCENT) this.#skipComment();
    else if (byte === LESS && this.#bytes[this.#at] === LESS) this.#skipDict();
    else if (byte === LESS) this.#readHexString();
  }

  #readString(): void {
    const bytes = this.#bytes;
    let depth = 1;
    while (this.#at < bytes.length) {
      let byte = bytes[this.#at++]!;
      if (byte === CLOSE && --depth === 0) return;
      if (byte === OPEN) depth++;
      else if (byte === BACKSLASH && (byte = this.#readEscape()) < 0) continue;
      this.chars[this.charCount++] = byte;
    }
  }

  /** The byte that follows a backslash, or -1 where the line just goes on. */
  #readEscape(): number {
    const bytes = this.#bytes;
    const isOctal = (byte = 0) => byte >= ZERO && byte < ZERO + 8;
    const byte = bytes[this.#at++] ?? LINE_FEED;
    if (byte === RETURN && bytes[this.#at] === LINE_FEED) this.#at++;
    if (byte === RETURN || byte === LINE_FEED) return -1;
    if (!isOctal(byte)) return ESCAPES[byte] ?? byte;
    let value = byte - ZERO;
    for (let digits = 1; digits < 3 && isOctal(bytes[this.#at]); digits++) {
      value = value * 8 + bytes[this.#at++]! - ZERO;
    }
    return value & 0xff;
  }

  #readHexString(): void {
    const bytes = this.#bytes;
    let at = this.#at;
    let { charCount } = this;
    let high = -1;
    for (; at < bytes.length && bytes[at] !== GREATER; at++) {
      const digit = HEX_VALUES[bytes[at]!]!;
      if (digit < 0) continue;
      if (high >= 0) this.chars[charCount++] = (high << 4) | digit;
      high = high < 0 ? digit : -1;
    }
    if (high >= 0) this.chars[charCount++] = high << 4;
    this.charCount = charCount;
    this.#at = at + 1;
  }

  #readName(): void {
    const bytes = this.#bytes;
    let name = '';
    for (; this.#at < bytes.length; this.#at++) {
      const kind = CLASSES[bytes[this.#at]!];
      if (kind === SPACE || kind === DELIMITER) break;
      name += String.fromCharCode(bytes[this.#at]!);
    }
    this.earlierName = this.name;
    this.name = name.includes('#')
      ? name.replace(/#([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
      : name;
  }

  #skipComment(): void {
    const bytes = this.#bytes;
    while (this.#at < bytes.length && bytes[this.#at] !== LINE_FEED && bytes[this.#at] !== RETURN) this.#at++;
  }

  /** Counts angle brackets, among which those of a hexadecimal string also pair up. */
  #skipDict(): void {
    const bytes = this.#bytes;
    this.#dictStart = this.#at - 1;
    for (let depth = 1; depth > 0 && this.#at < bytes.length;) {
      const byte = bytes[this.#at++];
      if (byte === LESS) depth++;
      else if (byte === GREATER) depth--;
      else if (byte === OPEN) this.#readString();
    }
    this.#dictEnd = this.#at;
  }
}
