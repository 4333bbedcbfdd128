/** The styles and fonts of a Word binary file, [MS-DOC] 2.9.271 and 2.9.286. */
import { LIMITS } from '../../limits.js';
import { isCodeStyle, styleMeaning, type StyleMeaning } from '../shared/styles.js';
import { untilNul } from '../shared/unicode.js';
import { readString, type WordFile } from './file.js';
import { applyCharacter, readParagraph, type CharacterProperties, type ParagraphProperties } from './properties.js';

export interface WordStyle {
  names: string[];
  meaning?: StyleMeaning;
  isCode: boolean;
  paragraph: ParagraphProperties;
  character: CharacterProperties;
}

interface Definition {
  name: string;
  parent: number;
  paragraph: Buffer;
  character: Buffer;
}

const PLAIN: WordStyle = { names: [], isCode: false, paragraph: {}, character: {} };
const KIND = { paragraph: 1, character: 2 };
const DEFAULT_FONT_AT = 14;
const FONT_NAME_AT = 40;
const NONE: Buffer = Buffer.alloc(0);

/** Built-in styles are stored under the names of the user's language, and are known by these numbers. */
function builtInName(id: number): string | undefined {
  const [firstContents, lastContents] = [19, 27];
  if (id >= 1 && id <= 9) return `Heading ${id}`;
  if (id >= firstContents && id <= lastContents) return `TOC ${id - firstContents + 1}`;
  return { 34: 'Caption', 62: 'Title', 74: 'Subtitle', 84: 'Block Text', 101: 'HTML Preformatted' }[id];
}

export class WordStyles {
  readonly #definitions: (Definition | undefined)[] = [];
  readonly #resolved = new Map<number, WordStyle>();
  readonly #defaultFont: number;
  readonly fonts: string[];

  constructor(file: WordFile) {
    const sheet = file.table('styles');
    const [count, baseBytes] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
    this.#defaultFont = sheet.readUInt16LE(DEFAULT_FONT_AT);
    for (let at = 2 + sheet.readUInt16LE(0); this.#definitions.length < count && at + 2 <= sheet.length;) {
      const entry = sheet.subarray(at + 2, (at += 2 + sheet.readUInt16LE(at)));
      this.#definitions.push(entry.length > baseBytes ? readDefinition(entry, baseBytes) : undefined);
    }
    this.fonts = readFonts(file.table('fonts'));
  }

  get(index: number, depth = 0): WordStyle {
    const definition = this.#definitions[index];
    const known = this.#resolved.get(index);
    if (known || !definition || depth > LIMITS.nestingDepth) return known ?? PLAIN;
    // A style that is its own ancestor meets this entry and stops.
    this.#resolved.set(index, PLAIN);
    const parent = this.get(definition.parent, depth + 1);
    const names = [definition.name, ...parent.names].slice(0, LIMITS.nestingDepth);
    const style = {
      names,
      meaning: styleMeaning(names),
      isCode: isCodeStyle(names),
      paragraph: { ...parent.paragraph, ...readParagraph(definition.paragraph) },
      character: applyCharacter(parent.character, definition.character),
    };
    this.#resolved.set(index, style);
    return style;
  }

  fontName({ font = this.#defaultFont }: CharacterProperties): string | undefined {
    return this.fonts[font];
  }
}

function readDefinition(entry: Buffer, baseBytes: number): Definition {
  const [name, nameEnd] = readString(entry, baseBytes);
  const lists: Buffer[] = [];
  for (let at = nameEnd + 2; at + 2 <= entry.length; at += at % 2) {
    lists.push(entry.subarray(at + 2, (at += 2 + entry.readUInt16LE(at))));
  }
  const kind = entry.readUInt16LE(2) & 0xf;
  const [first = NONE, second = NONE] = lists;
  return {
    name: builtInName(entry.readUInt16LE(0) & 0xfff) ?? name,
    parent: entry.readUInt16LE(2) >> 4,
    paragraph: kind === KIND.paragraph ? first.subarray(2) : NONE,
    character: kind === KIND.paragraph ? second : kind === KIND.character ? first : NONE,
  };
}

function readFonts(table: Buffer): string[] {
  const fonts: string[] = [];
  for (let at = 4; at < table.length; at += 1 + table[at]!) {
    fonts.push(untilNul(table.toString('utf16le', at + FONT_NAME_AT, at + 1 + table[at]!)));
  }
  return fonts;
}
