/** List numbering as DOC and RTF store it: lists of nine levels, which paragraphs reach through overrides. */
import { ListCounter, type NumberingLevel } from '../shared/numbering.js';
import type { Prose } from '../shared/prose.js';
import { checkState, symbolText } from '../shared/symbols.js';

export const LIST_LEVELS = 9;

export interface ListLevel extends NumberingLevel {
  font?: string;
  /** In points. */
  indent?: number;
}

export interface ListOverride {
  listId: number;
  /** By level: what replaces the list's own level, and the number at which the level starts again. */
  levels: ({ level?: ListLevel; start?: number } | undefined)[];
}

/** The number formats by their code, [MS-OSHARED] 2.2.1.3. */
const FORMATS = `decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText ordinalText hex chicago
  ideographDigital japaneseCounting aiueo iroha decimalFullWidth decimalHalfWidth japaneseLegal
  japaneseDigitalTenThousand decimalEnclosedCircle decimalFullWidth2 aiueoFullWidth irohaFullWidth decimalZero bullet
  ganada chosung decimalEnclosedFullstop decimalEnclosedParen decimalEnclosedCircleChinese ideographEnclosedCircle
  ideographTraditional ideographZodiac ideographZodiacTraditional taiwaneseCounting ideographLegalTraditional
  taiwaneseCountingThousand taiwaneseDigital chineseCounting chineseLegalSimplified chineseCountingThousand decimal
  koreanDigital koreanCounting koreanLegal koreanDigital2 hebrew1 arabicAlpha hebrew2 arabicAbjad hindiVowels
  hindiConsonants hindiNumbers hindiCounting thaiLetters thaiNumbers thaiCounting vietnameseCounting numberInDash
  russianLower russianUpper`.split(/\s+/);
const NO_NUMBER = 0xff;

export const numberFormat = (code: number) => (code === NO_NUMBER ? 'none' : (FORMATS[code] ?? 'decimal'));

/** In a level's stored text, the characters 0 to 8 stand for the counts. */
export const numberTemplate = (stored: string) => stored.replace(/[\0-\x08]/g, (sign) => `%${sign.charCodeAt(0) + 1}`);

export interface ListDefinitions {
  lists: Map<number, ListLevel[]>;
  overrides: Map<number, ListOverride>;
}

/** Counts the items of one reading of a document. Overrides of one list share its counts. */
export class ListNumbers {
  readonly #counters = new Map<number, ListCounter>();
  readonly #used = new Map<number, (ListLevel | undefined)[]>();

  constructor(readonly definitions: ListDefinitions) {}

  next(overrideId: number, wantedLevel: number): Pick<Prose, 'list' | 'indent'> | undefined {
    const override = this.definitions.overrides.get(overrideId);
    const base = override && this.definitions.lists.get(override.listId);
    if (!base) return undefined;
    let counter = this.#counters.get(override.listId);
    if (!counter) this.#counters.set(override.listId, (counter = new ListCounter()));
    const levels = this.#used.get(overrideId) ?? this.#begin(overrideId, override, base, counter);
    const level = Math.max(0, Math.min(wantedLevel, LIST_LEVELS - 1));
    const own = levels[level];
    const marker = counter.next(levels, level);
    const checked = own?.format === 'bullet' ? checkState(symbolText(own.template, own.font)) : undefined;
    return { list: { id: overrideId, level, marker, checked }, indent: own?.indent };
  }

  #begin(id: number, override: ListOverride, base: ListLevel[], counter: ListCounter): (ListLevel | undefined)[] {
    const levels = Array.from({ length: LIST_LEVELS }, (_, at) => {
      const { level = base[at], start } = override.levels[at] ?? {};
      if (start !== undefined) counter.restart(at, start);
      return level;
    });
    this.#used.set(id, levels);
    return levels;
  }
}
