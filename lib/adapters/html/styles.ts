/** The little of CSS that changes what text means: emphasis, kept white space, and spans that are lines. */
import type { Marks } from '../../document/tree.js';
import type { XmlElement } from '../shared/xml.js';

export interface Style {
  marks?: Marks;
  block?: boolean;
  /** Line feeds in the source are shown. */
  keepsLines?: boolean;
  /** The `list-style-type`. */
  numbering?: string;
}

const BOLD_WEIGHT = 600;
const DECLARATION =
  /(?:^|[;\s])(font-weight|font-style|text-decoration(?:-line)?|vertical-align|display|white-space|list-style(?:-type)?)\s*:\s*([^;!]+)/g;
const CLASS_SELECTOR = /^([a-z\d]*)(\.[\w-]+)$/i;

function parseStyle(declarations: string): Style | undefined {
  let style: Style | undefined;
  for (const [, property, written] of declarations.toLowerCase().matchAll(DECLARATION)) {
    style = merge(style, declare(property!, written!.trim()));
  }
  return style;
}

function declare(property: string, value: string): Style | undefined {
  if (value === 'inherit') return undefined;
  if (property === 'font-weight') return { marks: { bold: value.startsWith('bold') || Number(value) >= BOLD_WEIGHT } };
  if (property === 'font-style') return { marks: { italic: value !== 'normal' } };
  if (property === 'display') return { block: value === 'block' };
  if (property === 'white-space') return { keepsLines: value.startsWith('pre') };
  if (property.startsWith('list-style')) return { numbering: value };
  if (value.includes('line-through')) return { marks: { strike: true } };
  if (value === 'super') return { marks: { sup: true } };
  return value === 'sub' ? { marks: { sub: true } } : undefined;
}

const merge = (under: Style | undefined, over: Style | undefined): Style | undefined =>
  under && over ? { ...under, ...over, marks: { ...under.marks, ...over.marks } } : (over ?? under);

/** The rules of a style sheet whose selector is one class, with or without a tag. */
export type StyleSheet = ReadonlyMap<string, Style>;

export function parseStyleSheet(css: string): StyleSheet {
  const rules = new Map<string, Style>();
  let depth = 0;
  let selectors = '';
  for (const [, before, brace] of css.replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '').matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{' && depth++ === 0) selectors = before!.slice(before!.lastIndexOf(';') + 1);
    if (brace !== '}' || depth === 0 || --depth > 0) continue;
    const style = parseStyle(before!);
    for (const selector of style ? selectors.split(',') : []) {
      const [, tag = '', name] = CLASS_SELECTOR.exec(selector.trim()) ?? [];
      const key = tag.toLowerCase() + name;
      if (name) rules.set(key, merge(rules.get(key), style)!);
    }
  }
  return rules;
}

/** Finds the style of elements, once for each mix of tag, class and style attribute. */
export class Styles {
  readonly #sheets: StyleSheet[];
  readonly #known = new Map<string, Style | undefined>();

  constructor(sheets: StyleSheet[]) {
    this.#sheets = sheets.filter((sheet) => sheet.size > 0);
  }

  of({ local, attributes: { class: classes = '', style: inline = '' } }: XmlElement): Style | undefined {
    if (!inline && !(classes && this.#sheets.length > 0)) return undefined;
    const key = `${local} ${classes};${inline}`;
    if (!this.#known.has(key)) this.#known.set(key, merge(this.#byClass(local, classes), parseStyle(inline)));
    return this.#known.get(key);
  }

  #byClass(tag: string, classes: string): Style | undefined {
    const names = classes.split(/\s+/);
    const selectors = [...names.map((name) => `.${name}`), ...names.map((name) => `${tag}.${name}`)];
    return selectors.flatMap((selector) => this.#sheets.map((sheet) => sheet.get(selector))).reduce(merge, undefined);
  }
}
