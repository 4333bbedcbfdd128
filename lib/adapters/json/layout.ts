/** Lays valid JSON out again token by token, so that numbers, key order and repeated keys stay as written. */
import { limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';

/** A value that fits in this many characters takes one line. */
const LINE_WIDTH = 120;
const INDENT = '  ';

const [BLANK, QUOTE, BACKSLASH] = [0x20, 0x22, 0x5c];
const SPACE = /[ \t\r\n]*/y;
const LITERAL = /[^\s,\]}]+/y;

const opens = (token: string) => token === '{' || token === '[';
const closes = (token: string) => token === '}' || token === ']';

class Tokens {
  at = 0;

  constructor(readonly source: string) {}

  /** The next token, with a space after a comma or colon. Empty at the end. */
  next(): string {
    const { source } = this;
    if (source.charCodeAt(this.at) <= BLANK) this.#skip(SPACE);
    const start = this.at++;
    const first = source[start] ?? '';
    if (first === ',' || first === ':') return `${first} `;
    if (first === '"') return this.#string(start);
    if (!first || opens(first) || closes(first)) return first;
    this.at = start;
    this.#skip(LITERAL);
    return source.slice(start, this.at);
  }

  /** The rest of the object or array that has just opened, on one line, if it fits in `room`. */
  rest(room: number): string | undefined {
    const start = this.at;
    let line = '';
    for (let depth = 1; line.length <= room;) {
      if (depth === 0) return line;
      const token = this.next();
      if (opens(token)) depth++;
      else if (closes(token)) depth--;
      line += token;
    }
    this.at = start;
    return undefined;
  }

  #skip(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    pattern.test(this.source);
    this.at = pattern.lastIndex;
  }

  /** Escapes that need not be, such as `\u4e2d` and `\/`, become their characters. */
  #string(start: number): string {
    let escaped = false;
    for (let code; (code = this.source.charCodeAt(this.at++)) !== QUOTE;) {
      if (code !== BACKSLASH) continue;
      escaped = true;
      this.at++;
    }
    const token = this.source.slice(start, this.at);
    return escaped ? JSON.stringify(JSON.parse(token)) : token;
  }
}

/** One JSON value on one line. */
export function onOneLine(json: string): string {
  const tokens = new Tokens(json);
  const first = tokens.next();
  return opens(first) ? first + tokens.rest(Infinity)! : first;
}

/** The lines of one JSON value: short values stay whole, and the scalars of a long array fill their lines. */
export function* layOut(json: string): Generator<string> {
  const tokens = new Tokens(json);
  const open: string[] = [];
  let line = '';
  let scalar = false;
  for (let token; (token = tokens.next());) {
    if (closes(token)) {
      yield line;
      open.pop();
      line = INDENT.repeat(open.length) + token;
      scalar = false;
    } else if (token === ', ' && !(scalar && open.at(-1) === '[' && line.length < LINE_WIDTH / 2)) {
      yield `${line},`;
      line = INDENT.repeat(open.length);
    } else if (opens(token)) {
      const rest = tokens.rest(LINE_WIDTH);
      line += token + (rest ?? '');
      scalar = false;
      if (rest) continue;
      if (open.push(token) > LIMITS.nestingDepth) throw limitError('nestingDepth', 'The nesting of JSON values');
      yield line;
      line = INDENT.repeat(open.length);
    } else {
      line += token;
      scalar = true;
    }
  }
  yield line;
}
