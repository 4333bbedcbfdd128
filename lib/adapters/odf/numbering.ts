/** The numbers of OpenDocument lists and headings. */
import { ListCounter, type NumberingLevel } from '../shared/numbering.js';
import type { Prose } from '../shared/prose.js';
import { checkState, symbolText } from '../shared/symbols.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import { count } from './runs.js';
import { fontOf, points, type Styles } from './styles.js';

export const DEEPEST_LEVEL = 9;
/** The indent of each level in a list whose style gives none, in points. */
const LEVEL_INDENT = 18;

/** By the first sign of `style:num-format`. */
const FORMATS: Record<string, string> = {
  a: 'lowerLetter',
  A: 'upperLetter',
  i: 'lowerRoman',
  I: 'upperRoman',
  0: 'decimalZero',
  '１': 'decimalFullWidth',
  '①': 'decimalEnclosedCircle',
  一: 'chineseCounting',
  壹: 'chineseLegalSimplified',
  甲: 'ideographTraditional',
  子: 'ideographZodiac',
  ア: 'aiueo',
  イ: 'iroha',
  가: 'ganada',
  ㄱ: 'chosung',
  а: 'russianLower',
  А: 'russianUpper',
  א: 'hebrew2',
  أ: 'arabicAlpha',
};
const WORD_FORMATS: Record<string, string> = { '1st': 'ordinal', One: 'cardinalText', First: 'ordinalText' };

interface Level extends NumberingLevel {
  indent?: number;
  checked?: boolean;
}

/** A list, or one of the lists inside it. */
export interface ListScope {
  counter: ListCounter;
  style: XmlElement | undefined;
  level: number;
}

export class Numbering {
  readonly #byId = new Map<string, ListCounter>();
  readonly #latestByStyle = new Map<XmlElement | undefined, ListCounter>();
  readonly #headings = new ListCounter();

  constructor(readonly styles: Styles) {}

  /** The scope of a `text:list`. `fallback` is the style of one that names none and is in no other. */
  enter(list: XmlElement, outer: ListScope | undefined, fallback: XmlElement | undefined): ListScope {
    const style = this.styles.list(attribute(list, 'text:style-name')) ?? outer?.style ?? fallback;
    if (outer) return { counter: outer.counter, style, level: Math.min(outer.level + 1, DEEPEST_LEVEL) };
    const listId = attribute(list, 'text:list-id');
    const resumed =
      this.#byId.get(attribute(list, 'text:continue-list') ?? listId ?? '') ??
      (attribute(list, 'text:continue-numbering') === 'true' ? this.#latestByStyle.get(style) : undefined);
    const counter = resumed ?? new ListCounter();
    const id = listId ?? attribute(list, 'xml:id');
    if (id) this.#byId.set(id, counter);
    this.#latestByStyle.set(style, counter);
    return { counter, style, level: 0 };
  }

  /** The scope of a heading that is in no list. */
  outline(outlineLevel: number): ListScope | undefined {
    const style = this.styles.outline;
    return style && { counter: this.#headings, style, level: Math.min(outlineLevel - 1, DEEPEST_LEVEL) };
  }

  /** Counts an item. `holder` is the list item or heading, which may give the number. */
  next({ counter, style, level }: ListScope, holder: XmlElement): NonNullable<Prose['list']> {
    const levels = levelsOf(this.styles.list(attribute(holder, 'text:style-override')) ?? style);
    const start = parseInt(attribute(holder, 'text:start-value') ?? '', 10);
    if (start >= 0) counter.restart(level, start);
    const id = attribute(style, 'style:name') ?? '';
    return { id, level, marker: counter.next(levels, level), checked: levels[level]?.checked };
  }

  indent({ style, level }: ListScope): number {
    return levelsOf(style)[level]?.indent || (level + 1) * LEVEL_INDENT;
  }
}

const known = new WeakMap<XmlElement, Level[]>();

function levelsOf(style: XmlElement | undefined): Level[] {
  let levels = style && known.get(style);
  if (levels || !style) return levels ?? [];
  known.set(style, (levels = []));
  for (const element of elements(style)) {
    const number = count(element, 'text:level', DEEPEST_LEVEL + 1);
    levels[number - 1] = readLevel(element, number, levels);
  }
  return levels;
}

function readLevel(element: XmlElement, number: number, outer: Level[]): Level {
  const layout = child(element, 'list-level-properties');
  const indent =
    points(attribute(child(layout, 'list-level-label-alignment'), 'fo:margin-left')) ??
    (points(attribute(layout, 'text:space-before')) ?? 0) + (points(attribute(layout, 'text:min-label-width')) ?? 0);
  if (element.local === 'list-level-style-bullet' || element.local === 'list-level-style-image') {
    const font = child(element, 'text-properties');
    const family = fontOf({ 'font-name': attribute(font, 'style:font-name') ?? attribute(font, 'fo:font-family') });
    const checked = checkState(symbolText(attribute(element, 'text:bullet-char') ?? '', family));
    return { format: 'bullet', template: '', start: 1, indent, checked };
  }
  const format = formatOf(attribute(element, 'style:num-format') ?? '');
  const start = parseInt(attribute(element, 'text:start-value') ?? '', 10);
  return { format, template: templateOf(element, number, format, outer), start: start >= 0 ? start : 1, indent };
}

const formatOf = (signs: string) =>
  signs ? (WORD_FORMATS[signs.split(',', 1)[0]!] ?? FORMATS[signs[0]!] ?? 'decimal') : 'none';

function templateOf(element: XmlElement, number: number, format: string, outer: Level[]): string {
  const stated = attribute(element, 'loext:num-list-format');
  if (stated !== undefined) return stated.replace(/%(\d)%/g, '%$1');
  const shown = count(element, 'text:display-levels', number);
  const counts = Array.from({ length: shown }, (_, i) => number - shown + i + 1)
    .filter((level) => format !== 'none' && !['none', 'bullet'].includes(outer[level - 1]?.format ?? ''))
    .map((level) => `%${level}`);
  return (
    (attribute(element, 'style:num-prefix') ?? '') + counts.join('.') + (attribute(element, 'style:num-suffix') ?? '')
  );
}
