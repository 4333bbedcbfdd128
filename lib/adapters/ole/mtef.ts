/** The records of MTEF, in which Equation Editor 3 (version 3) and MathType (version 5) store a formula. */
import { LIMITS } from '../../limits.js';

export interface Character {
  kind: 'character';
  typeface: number;
  code: number;
  embellishments: number[];
}

export interface Template {
  kind: 'template';
  selector: number;
  variation: number;
  /** Its slots, then the signs that it draws. */
  nodes: MtefNode[];
}

export type MtefNode =
  | Character
  | Template
  | { kind: 'line' | 'pile'; nodes: MtefNode[] }
  | { kind: 'matrix'; columns: number; nodes: MtefNode[] }
  | { kind: 'embellishment'; code: number };

/** A formula that cannot be read whole is better shown by its picture than guessed at. */
export class UnreadableFormula extends Error {}

// oxfmt-ignore
export const VERSION = { editor: 3, mathType: 5 };

const RECORD = {
  end: 0,
  line: 1,
  character: 2,
  template: 3,
  pile: 4,
  matrix: 5,
  embellishment: 6,
  ruler: 7,
  font: 8,
  size: 9,
  lastNamedSize: 14,
  colour: 15,
  colourDefinition: 16,
  fontDefinition: 17,
  preferences: 18,
  encoding: 19,
  future: 100,
};
const OPTION = { empty: 0x1, ruler: 0x2, byteCode: 0x4, spacing: 0x4, nudge: 0x8, wordCode: 0x10, noCode: 0x20 };
const COLOUR = { hasBlack: 0x1, hasName: 0x4 };
const SIZE = { largeChange: 100, explicit: 101 };
const HEADER_BYTES = 5;
const BIAS = 128;

export class MtefParser {
  readonly version: number;
  #at = HEADER_BYTES;

  constructor(readonly bytes: Buffer) {
    this.version = bytes[0] ?? 0;
    if (this.version !== VERSION.editor && this.version !== VERSION.mathType) throw new UnreadableFormula();
  }

  parse(): MtefNode[] {
    if (this.version === VERSION.mathType) {
      this.#skipName();
      this.#byte();
    }
    return this.#list(0);
  }

  #byte(): number {
    const byte = this.bytes[this.#at++];
    if (byte === undefined) throw new UnreadableFormula();
    return byte;
  }

  #word(): number {
    return this.#byte() + 256 * this.#byte();
  }

  #number(): number {
    const first = this.#byte();
    return first === 0xff ? this.#word() : first;
  }

  #skip(count: number): void {
    this.#at += count;
  }

  #skipName(): void {
    while (this.#byte() !== 0);
  }

  /** Version 3 has a record's options in the high half of its first byte, and version 5 in its second. */
  #list(depth: number): MtefNode[] {
    if (depth > LIMITS.nestingDepth) throw new UnreadableFormula();
    const nodes: MtefNode[] = [];
    for (let tag; (tag = this.#byte()) !== RECORD.end;) {
      const type = this.version === VERSION.editor ? tag & 0xf : tag;
      if (type > RECORD.embellishment) this.#skipSetting(type);
      else nodes.push(this.#node(type, this.version === VERSION.editor ? tag >> 4 : this.#byte(), depth + 1));
    }
    return nodes;
  }

  #node(type: number, options: number, depth: number): MtefNode {
    if (options & OPTION.nudge && this.#word() === BIAS * 0x101) this.#skip(4);
    switch (type) {
      case RECORD.line:
        if (options & OPTION.spacing) this.#skip(2);
        if (options & OPTION.ruler) this.#skipRuler();
        return { kind: 'line', nodes: options & OPTION.empty ? [] : this.#list(depth) };
      case RECORD.character:
        return this.#character(options, depth);
      case RECORD.template: {
        const [selector, variation] = [this.#byte(), this.#byte()];
        this.#skip(this.version === VERSION.mathType && variation >= BIAS ? 2 : 1);
        return { kind: 'template', selector, variation: variation % BIAS, nodes: this.#list(depth) };
      }
      case RECORD.pile:
        this.#skip(2);
        if (options & OPTION.ruler) this.#skipRuler();
        return { kind: 'pile', nodes: this.#list(depth) };
      case RECORD.matrix: {
        this.#skip(3);
        const [rows, columns] = [this.#byte(), this.#byte()];
        this.#skip(Math.ceil((rows + 1) / 4) + Math.ceil((columns + 1) / 4));
        return { kind: 'matrix', columns, nodes: this.#list(depth) };
      }
      default:
        return { kind: 'embellishment', code: this.#byte() };
    }
  }

  #character(options: number, depth: number): Character {
    const isNew = this.version === VERSION.mathType;
    if (isNew && options & OPTION.noCode) throw new UnreadableFormula();
    const [typeface, code] = [(isNew ? this.#number() : this.#byte()) - BIAS, this.#word()];
    if (isNew) this.#skip(options & OPTION.byteCode ? 1 : options & OPTION.wordCode ? 2 : 0);
    const marks = options & (isNew ? 0x1 : 0x2) ? this.#list(depth) : [];
    const embellishments = marks.flatMap((mark) => (mark.kind === 'embellishment' ? mark.code : []));
    return { kind: 'character', typeface, code, embellishments };
  }

  /** Writers differ on whether a ruler inside another record starts with its own type. */
  #skipRuler(): void {
    if (this.bytes[this.#at] === RECORD.ruler) this.#skip(1);
    this.#skip(3 * this.#byte());
  }

  #skipSetting(type: number): void {
    if (type === RECORD.ruler) this.#skip(3 * this.#byte());
    else if (type === RECORD.font) {
      this.#skip(2);
      if (this.version === VERSION.editor) this.#skipName();
    } else if (type === RECORD.size) {
      const form = this.#byte();
      this.#skip(form === SIZE.explicit ? 2 : form === SIZE.largeChange ? 3 : 1);
    } else if (type > RECORD.lastNamedSize) this.#skipDefinition(type);
  }

  #skipDefinition(type: number): void {
    if (type >= RECORD.future) return this.#skip(this.#number());
    if (type === RECORD.encoding) return this.#skipName();
    const first = this.#number();
    if (type === RECORD.fontDefinition) this.#skipName();
    else if (type === RECORD.colourDefinition) {
      this.#skip(first & COLOUR.hasBlack ? 8 : 6);
      if (first & COLOUR.hasName) this.#skipName();
    } else if (type === RECORD.preferences) {
      this.#skipMeasures();
      this.#skipMeasures();
      for (let styles = this.#byte(); styles > 0; styles--) if (this.#number() !== 0) this.#skip(1);
    } else if (type !== RECORD.colour) throw new UnreadableFormula();
  }

  /** A count, then that many measures in half bytes, each ending in 0xF. */
  #skipMeasures(): void {
    for (let left = this.#byte(); left > 0;) {
      const byte = this.#byte();
      left -= Number(byte >> 4 === 0xf) + Number((byte & 0xf) === 0xf);
    }
  }
}
