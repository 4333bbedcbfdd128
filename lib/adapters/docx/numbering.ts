/** The numbers and bullets that paragraphs display. */
import { integer } from '../ooxml/markup.js';
import { ListCounter, type NumberingLevel } from '../shared/numbering.js';
import type { Prose } from '../shared/prose.js';
import { checkState, privateSymbolText, symbolText } from '../shared/symbols.js';
import { attribute, child, descendants, elements, type XmlElement } from '../shared/xml.js';
import type { ParagraphFormat, Styles } from './styles.js';
import { indentOf, integerProperty, isSet, property, valueOf } from './values.js';

interface Level extends NumberingLevel {
  indent?: number;
  /** The paragraph style that is tied to this level. */
  styleId?: string;
}

/** A `w:num`: a use of an abstract list, with overrides. All uses of one abstract list count together. */
interface Instance {
  listId: string;
  levels: (Level | undefined)[];
  /** By level: the number of the first item that this instance has there. */
  restarts: Map<number, number>;
}

const DEEPEST_LEVEL = 8;
const clampLevel = (level = 0) => Math.max(0, Math.min(level, DEEPEST_LEVEL));
const levelOf = (element: XmlElement) => clampLevel(integer(attribute(element, 'w:ilvl')));

/** Counts paragraphs in the order in which they are given, so each reading of a document needs its own. */
export class Numbering {
  readonly #abstracts: Map<string | undefined, XmlElement>;
  readonly #nums: Map<number | undefined, XmlElement>;
  readonly #instances = new Map<number, Instance | undefined>();
  readonly #counters = new Map<string, ListCounter>();

  constructor(
    root: XmlElement | undefined,
    private readonly styles: Styles,
  ) {
    this.#abstracts = new Map(elements(root, 'abstractNum').map((list) => [attribute(list, 'w:abstractNumId'), list]));
    this.#nums = new Map(elements(root, 'num').map((num) => [integer(attribute(num, 'w:numId')), num]));
  }

  /** Counts a paragraph if it is in a list, and gives its place there and its indent. */
  next({ numId, listLevel, styleIds, indent }: ParagraphFormat): Pick<Prose, 'list' | 'indent'> {
    const instance = numId ? this.#instance(numId) : undefined;
    if (!instance) return { indent };
    const { listId, levels, restarts } = instance;
    const level = clampLevel(listLevel ?? levels.findIndex((one) => one?.styleId && styleIds.includes(one.styleId)));
    const own = levels[level];

    let counter = this.#counters.get(listId);
    if (!counter) this.#counters.set(listId, (counter = new ListCounter()));
    const restart = restarts.get(level);
    if (restart !== undefined) counter.restart(level, restart);
    restarts.delete(level);
    const number = counter.next(levels, level);

    const bullet = own?.template.trim() ?? '•';
    const marker = number ?? (bullet ? undefined : '');
    return { list: { id: listId, level, marker, checked: checkState(bullet) }, indent: indent ?? own?.indent };
  }

  #instance(numId: number): Instance | undefined {
    if (!this.#instances.has(numId)) this.#instances.set(numId, this.#readInstance(this.#nums.get(numId)));
    return this.#instances.get(numId);
  }

  #readInstance(num: XmlElement | undefined): Instance | undefined {
    const abstractOf = (of: XmlElement | undefined) => this.#abstracts.get(property(of, 'abstractNumId'));
    const named = abstractOf(num);
    const listStyle = property(named, 'numStyleLink');
    const abstract = (listStyle && abstractOf(this.#nums.get(this.styles.numberingOf(listStyle)))) || named;
    if (!abstract) return undefined;

    const instance: Instance = {
      listId: attribute(abstract, 'w:abstractNumId') ?? '',
      levels: [],
      restarts: new Map(),
    };
    for (const level of elements(abstract, 'lvl')) instance.levels[levelOf(level)] = readLevel(level);
    for (const override of elements(num, 'lvlOverride')) {
      const at = levelOf(override);
      const replacement = child(override, 'lvl');
      const level = (instance.levels[at] = replacement ? readLevel(replacement) : instance.levels[at]);
      const start = integerProperty(override, 'startOverride');
      if (start === undefined) continue;
      instance.restarts.set(at, start);
      if (level) level.start = start;
    }
    return instance;
  }
}

function readLevel(level: XmlElement): Level {
  const formats = descendants(level, 'numFmt');
  const format = formats.map(valueOf).find((name) => name !== 'custom') ?? 'decimal';
  const isPadded = formats.some((custom) => attribute(custom, 'w:format')?.startsWith('0'));
  const font = attribute(child(level, 'rPr', 'rFonts'), 'w:ascii');
  const template = property(level, 'lvlText') ?? (format === 'bullet' ? '•' : `%${levelOf(level) + 1}.`);
  return {
    format: isPadded ? 'decimalZero' : format,
    template: format === 'bullet' ? symbolText(template, font) : privateSymbolText(template, font),
    start: integerProperty(level, 'start') ?? 0,
    restartedBy: integerProperty(level, 'lvlRestart'),
    legal: isSet(child(level, 'isLgl')),
    indent: indentOf(child(level, 'pPr')),
    styleId: property(level, 'pStyle'),
  };
}
