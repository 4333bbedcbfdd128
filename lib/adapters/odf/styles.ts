import type { Marks } from '../../document/tree.js';
import { LIMITS } from '../../limits.js';
import { isSymbolFont } from '../shared/symbols.js';
import { attribute, child, elements, localName, type XmlElement } from '../shared/xml.js';

/** A style with all that it inherits. */
export interface Style {
  /** The names that a user sees, of itself and its ancestors, nearest first. Automatic styles have none. */
  names: string[];
  /** The attributes of the style and of its property elements, by local name, such as `font-weight`. */
  properties: Record<string, string | undefined>;
  /** The marks that it turns on or off. */
  marks: Marks;
  /** Its font, if that has signs in place of letters. */
  symbolFont?: string;
  /** The left margin of an automatic style itself, which unlike an inherited one overrides a list's. */
  ownIndent?: string;
  /** A list style that is written inside it, as presentation styles do. */
  list?: XmlElement;
}

const PLAIN: Style = { names: [], properties: {}, marks: {} };
const BOLD_WEIGHT = 600;
const POINTS: Record<string, number> = { pt: 1, pc: 12, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, px: 0.75 };

/** A length such as `2.5cm`, in points. */
export function points(length: string | undefined): number | undefined {
  const value = parseFloat(length ?? '') * (POINTS[length?.slice(-2) ?? ''] ?? NaN);
  return Number.isNaN(value) ? undefined : value;
}

/** A font that a file declares more than once has a number after its name. */
export const fontOf = (properties: Style['properties']) =>
  (properties['font-name'] ?? properties['font-family'])?.replace(/'|(?<=[a-z])\d+$/gi, '');

/** The styles that one part sees: the common ones, and its own automatic ones. */
export class Styles {
  readonly #definitions = new Map<string, { element: XmlElement; automatic: boolean }>();
  /** By family, then by name. */
  readonly #resolved: Record<string, Map<string, Style>> = {};
  readonly #lists = new Map<string, XmlElement>();
  /** The numbering of headings. */
  readonly outline: XmlElement | undefined;

  /** `styleRoot` holds `office:styles`; `automatic` is the part's `office:automatic-styles`. */
  constructor(styleRoot: XmlElement | undefined, automatic: XmlElement | undefined) {
    const common = child(styleRoot, 'styles');
    this.outline = child(common, 'outline-style');

    for (const holder of [common, automatic]) {
      for (const element of elements(holder)) {
        const name = attribute(element, 'style:name') ?? '';
        if (element.local === 'list-style') this.#lists.set(name, element);
        if (element.local !== 'style') continue;
        const key = `${attribute(element, 'style:family')} ${name}`;
        this.#definitions.set(key, { element, automatic: holder === automatic });
      }
    }
  }

  /** `family` is `text`, `paragraph`, `table-cell` and so on. An unknown name gives a style that sets nothing. */
  get(family: string, name: string | undefined): Style {
    return name === undefined ? PLAIN : this.#resolve(family, name, 0);
  }

  list(name: string | undefined): XmlElement | undefined {
    return this.#lists.get(name ?? '');
  }

  #resolve(family: string, name: string, depth: number): Style {
    const resolved = (this.#resolved[family] ??= new Map<string, Style>());
    const known = resolved.get(name);
    if (known) return known;
    // A style that is its own ancestor meets this entry and stops.
    const undefinedStyle = { ...PLAIN, names: [displayName(name)] };
    resolved.set(name, undefinedStyle);
    const definition = this.#definitions.get(`${family} ${name}`);
    if (!definition) return undefinedStyle;
    const { element, automatic } = definition;
    const parentName = depth < LIMITS.nestingDepth ? attribute(element, 'style:parent-style-name') : undefined;
    const parent = parentName === undefined ? PLAIN : this.#resolve(family, parentName, depth + 1);
    const properties = { ...parent.properties };
    for (const { attributes } of [element, ...elements(element)]) {
      for (const property in attributes) properties[localName(property)] = attributes[property];
    }
    const own = automatic ? [] : [attribute(element, 'style:display-name') ?? displayName(name)];
    const font = fontOf(properties);
    const style: Style = {
      names: [...own, ...parent.names].slice(0, LIMITS.nestingDepth),
      properties,
      marks: marksOf(properties),
      symbolFont: isSymbolFont(font) ? font : undefined,
      ownIndent: automatic ? attribute(child(element, 'paragraph-properties'), 'fo:margin-left') : undefined,
      list: child(element, 'graphic-properties', 'list-style') ?? parent.list,
    };
    resolved.set(name, style);
    return style;
  }
}

/** `Heading_20_1` is shown as `Heading 1`. */
const displayName = (name: string) =>
  name.replace(/_([\da-f]{2})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

function marksOf(properties: Style['properties']): Marks {
  const { 'font-weight': weight, 'font-style': slant, 'text-position': position } = properties;
  const strike = properties['text-line-through-style'];
  const marks: Marks = {};
  if (weight) marks.bold = weight === 'bold' || Number(weight) >= BOLD_WEIGHT;
  if (slant) marks.italic = slant !== 'normal';
  if (strike) marks.strike = strike !== 'none';
  if (position) {
    marks.sup = position.startsWith('super') || parseFloat(position) > 0;
    marks.sub = position.startsWith('sub') || parseFloat(position) < 0;
  }
  return marks;
}
