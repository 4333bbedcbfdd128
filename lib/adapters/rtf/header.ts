/** The tables at the start of an RTF file: fonts, styles, lists and document properties. */
import type { Marks } from '../../document/tree.js';
import { LIMITS } from '../../limits.js';
import type { DocumentInfo } from '../adapter.js';
import { WESTERN } from '../shared/codepage.js';
import { isCodeStyle, isMonospace, styleMeaning, type StyleMeaning } from '../shared/styles.js';
import { numberFormat, numberTemplate, type ListDefinitions, type ListLevel } from '../word/lists.js';
import { decode, plainText } from './characters.js';
import { find, groups, isGroup, valueOf, type Group } from './groups.js';

export interface Font {
  name: string;
  codePage: number;
  isFixed: boolean;
}

export interface RtfStyle {
  meaning?: StyleMeaning;
  isCode: boolean;
  outlineLevel?: number;
  marks: Marks;
}

export interface Header extends ListDefinitions {
  codePage: number;
  fonts: Map<number, Font>;
  defaultFont: Font;
  /** Paragraph and character styles share one range of numbers. */
  styles: Map<number, RtfStyle>;
}

const MAC_ROMAN = 10000;
/** The code page of each `\fcharset`. */
const CHARSETS: Record<number, number> = {
  0: WESTERN,
  77: MAC_ROMAN,
  78: 932,
  79: 949,
  80: 936,
  81: 950,
  89: 10007,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};
const INFO_KEYS = {
  author: 'author',
  subject: 'subject',
  doccomm: 'description',
  keywords: 'keywords',
  category: 'category',
  operator: 'last_modified_by',
};

/** A table that has names outside the code page is stored twice, inside `\upr`. */
function tableOf(root: Group, word: string): Group | undefined {
  for (const item of root.items) {
    const table = isGroup(item) && (item.word === 'upr' ? groups(item, word)[0] : item);
    if (table && table.word === word) return table;
  }
  return undefined;
}

export function readHeader(root: Group): Header {
  const codePage = valueOf(root, 'ansicpg') || (valueOf(root, 'mac') ? MAC_ROMAN : WESTERN);
  const fonts = readFonts(root, codePage);
  const defaultFont = fonts.get(valueOf(root, 'deff') ?? 0) ?? { name: '', codePage, isFixed: false };
  const styles = readStyles(groups(tableOf(root, 'stylesheet')), codePage);
  return { codePage, fonts, defaultFont, styles, ...readLists(root, fonts, codePage) };
}

/** Each `\f` starts an entry, whether or not it has a group of its own. */
function readFonts(root: Group, codePage: number): Map<number, Font> {
  const fonts = new Map<number, Font>();
  const entries = (tableOf(root, 'fonttbl')?.items ?? []).flatMap((item) =>
    isGroup(item) && !item.isOptional ? item.items : item,
  );
  let font: Font = { name: '', codePage, isFixed: false };
  for (const item of entries) {
    if (typeof item === 'string') font.name += decode(item, font.codePage);
    else if (item.word === 'f') fonts.set(item.value ?? 0, (font = { name: '', codePage, isFixed: false }));
    else if (item.word === 'fcharset') font.codePage = CHARSETS[item.value ?? 0] ?? codePage;
    else if (item.word === 'cpg') font.codePage = item.value ?? codePage;
  }
  for (const each of fonts.values()) {
    each.name = nameOf(each.name);
    each.isFixed = isMonospace(each.name);
  }
  return fonts;
}

const nameOf = (entry: string) => entry.split(';', 1)[0]!.trim();

function readStyles(entries: Group[], codePage: number): Map<number, RtfStyle> {
  const definitions = new Map<number, { entry: Group; name: string; parent?: number }>();
  for (const entry of entries) {
    if (entry.word === 'ts' || entry.word === 'ds') continue;
    const name = nameOf(plainText(entry, codePage));
    definitions.set(valueOf(entry, 's') ?? valueOf(entry, 'cs') ?? 0, {
      entry,
      name,
      parent: valueOf(entry, 'sbasedon'),
    });
  }
  const styles = new Map<number, RtfStyle>();
  for (const [id, own] of definitions) {
    const lineage = new Set([own]);
    for (const { parent = -1 } of lineage) {
      if (definitions.has(parent) && lineage.size < LIMITS.nestingDepth) lineage.add(definitions.get(parent)!);
    }
    const names = [...lineage].map(({ name }) => name);
    styles.set(id, {
      meaning: styleMeaning(names),
      isCode: isCodeStyle(names),
      outlineLevel: valueOf(own.entry, 'outlinelevel'),
      marks: { bold: !!valueOf(own.entry, 'b'), italic: !!valueOf(own.entry, 'i') },
    });
  }
  return styles;
}

function readLists(root: Group, fonts: Map<number, Font>, codePage: number): ListDefinitions {
  const levelOf = (level: Group) => readLevel(level, fonts.get(valueOf(level, 'f') ?? -1), codePage);
  const definitions: ListDefinitions = { lists: new Map(), overrides: new Map() };
  for (const list of groups(tableOf(root, 'listtable'), 'list')) {
    definitions.lists.set(valueOf(list, 'listid') ?? 0, groups(list, 'listlevel').map(levelOf));
  }
  for (const override of groups(tableOf(root, 'listoverridetable'), 'listoverride')) {
    const levels = groups(override, 'lfolevel').map((change) => {
      const level = groups(change, 'listlevel').map(levelOf)[0];
      const start = level?.start ?? valueOf(change, 'levelstartat');
      return { level, start: valueOf(change, 'listoverridestartat') ? start : undefined };
    });
    definitions.overrides.set(valueOf(override, 'ls') ?? 0, { listId: valueOf(override, 'listid') ?? 0, levels });
  }
  return definitions;
}

function readLevel(level: Group, font: Font | undefined, codePage: number): ListLevel {
  // The text starts with its length and ends in a semicolon.
  const stored = plainText(groups(level, 'leveltext')[0], font?.codePage ?? codePage);
  return {
    format: numberFormat(valueOf(level, 'levelnfc') ?? valueOf(level, 'levelnfcn') ?? 0),
    template: numberTemplate(stored.replace(/^ /, '').slice(1).replace(/;$/, '')),
    start: valueOf(level, 'levelstartat') ?? 1,
    legal: !!valueOf(level, 'levellegal'),
    restartedBy: valueOf(level, 'levelnorestart') ? 0 : undefined,
    font: font?.name,
  };
}

export function readInfo(root: Group, codePage: number): Pick<DocumentInfo, 'title' | 'metadata'> {
  const info = tableOf(root, 'info');
  const field = (word: string) => plainText(find(find(info, 'ud'), word) ?? find(info, word), codePage).trim();
  const entries = Object.entries(INFO_KEYS).map(([word, key]) => [key, field(word)] as const);
  const dates = [
    ['created', dateOf(find(info, 'creatim'))] as const,
    ['modified', dateOf(find(info, 'revtim'))] as const,
  ];
  const metadata = Object.fromEntries([...entries, ...dates].filter(([, value]) => value));
  return { title: field('title') || undefined, metadata };
}

function dateOf(time: Group | undefined): string {
  const part = (word: string) => String(valueOf(time, word) ?? 0).padStart(2, '0');
  return valueOf(time, 'yr') ? `${part('yr')}-${part('mo')}-${part('dy')}T${part('hr')}:${part('min')}:00` : '';
}
