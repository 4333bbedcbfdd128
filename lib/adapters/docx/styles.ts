/** The formatting that a paragraph or run has once its styles are applied. */
import { isOn } from '../ooxml/markup.js';
import { isCodeStyle, styleMeaning, type StyleMeaning } from '../shared/styles.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import { indentOf, integerProperty, isSet, property, valueOf } from './values.js';

export interface RunFormat {
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  hidden?: boolean;
  /** `superscript`, `subscript` or `baseline`. */
  position?: string;
  font?: string;
  /** It has a character style for code. */
  code?: boolean;
}

export interface ParagraphFormat {
  /** The ids of its style and of that style's ancestors. */
  styleIds: readonly string[];
  meaning?: StyleMeaning;
  /** From 1, and 0 for body text. */
  outlineLevel?: number;
  indent?: number;
  numId?: number;
  listLevel?: number;
  /** What its style gives to its runs. */
  run: RunFormat;
}

interface Style {
  id: string;
  name: string;
  element: XmlElement;
}

const MAX_ANCESTORS = 32;
const BODY_TEXT_OUTLINE = 9;
const TOGGLES = ['bold', 'italic', 'strike', 'hidden'] as const;

export class Styles {
  readonly #styles = new Map<string, Style>();
  readonly #paragraphs = new Map<string | undefined, ParagraphFormat>();
  readonly #characters = new Map<string, RunFormat>();
  readonly #defaultId?: string;

  constructor(root: XmlElement | undefined) {
    for (const element of elements(root, 'style')) {
      const id = attribute(element, 'w:styleId') ?? '';
      if (!this.#styles.has(id)) this.#styles.set(id, { id, name: property(element, 'name') ?? id, element });
      if (attribute(element, 'w:type') === 'paragraph' && isOn(attribute(element, 'w:default'))) this.#defaultId = id;
    }
  }

  /** `properties` is the paragraph's `pPr`. */
  paragraph(properties: XmlElement | undefined): ParagraphFormat {
    const id = property(properties, 'pStyle') ?? this.#defaultId;
    let style = this.#paragraphs.get(id);
    if (!style) this.#paragraphs.set(id, (style = this.#paragraphStyle(id)));
    return properties ? withParagraphProperties(style, properties) : style;
  }

  /** `properties` is the run's `rPr`, and `inherited` what its paragraph gives it. */
  run(properties: XmlElement | undefined, inherited: RunFormat): RunFormat {
    if (!properties) return inherited;
    const id = property(properties, 'rStyle');
    if (id === undefined) return withRunProperties(inherited, properties);
    const style = this.#characterStyle(id);
    const format = copyOf(style);
    format.position ??= inherited.position;
    format.font ??= inherited.font;
    // Where both styles ask for italics, say, the text is upright.
    for (const toggle of TOGGLES) format[toggle] = !inherited[toggle] !== !style[toggle];
    return withRunProperties(format, properties);
  }

  /** The numbering that a list style stands for. */
  numberingOf(id: string): number | undefined {
    return integerProperty(child(this.#styles.get(id)?.element, 'pPr', 'numPr'), 'numId');
  }

  #paragraphStyle(id: string | undefined): ParagraphFormat {
    const lineage = this.#lineage(id);
    // Generators refer to built-in styles without defining them.
    const meaning = styleMeaning(lineage.length > 0 ? lineage.map(({ name }) => name) : [id ?? '']);
    const run = runFormatOf(lineage);
    // The bold of a heading and the italics of a quote are how that kind of block looks, and stress nothing.
    const plain: ParagraphFormat = {
      styleIds: lineage.map((style) => style.id),
      meaning,
      run: meaning ? { hidden: run.hidden } : run,
    };
    const format = lineage.reduceRight(
      (outer, { element }) => withParagraphProperties(outer, child(element, 'pPr')),
      plain,
    );
    // Word fixes the levels of its own heading styles, whatever they are based on.
    const isBuiltIn = meaning?.kind === 'heading' && meaning.style === lineage[0]?.name;
    return isBuiltIn ? { ...format, outlineLevel: meaning.level } : format;
  }

  #characterStyle(id: string): RunFormat {
    let format = this.#characters.get(id);
    if (!format) {
      const lineage = this.#lineage(id);
      format = runFormatOf(lineage);
      format.code = isCodeStyle([id, ...lineage.map(({ name }) => name)]);
      this.#characters.set(id, format);
    }
    return format;
  }

  /** A style and its ancestors, nearest first. */
  #lineage(id: string | undefined): Style[] {
    const lineage: Style[] = [];
    for (let style; id !== undefined && (style = this.#styles.get(id)); id = property(style.element, 'basedOn')) {
      if (lineage.includes(style) || lineage.push(style) === MAX_ANCESTORS) break;
    }
    return lineage;
  }
}

const runFormatOf = (lineage: Style[]) =>
  lineage.reduceRight<RunFormat>((outer, { element }) => withRunProperties(outer, child(element, 'rPr')), {});

function withParagraphProperties(outer: ParagraphFormat, properties: XmlElement | undefined): ParagraphFormat {
  const outline = integerProperty(properties, 'outlineLvl');
  const numbering = child(properties, 'numPr');
  const numId = integerProperty(numbering, 'numId');
  return {
    styleIds: outer.styleIds,
    meaning: outer.meaning,
    outlineLevel: outline === undefined ? outer.outlineLevel : levelOf(outline),
    // A list's own indent comes before one that is only inherited.
    indent: indentOf(properties) ?? (numId ? undefined : outer.indent),
    numId: numId ?? outer.numId,
    listLevel: integerProperty(numbering, 'ilvl') ?? outer.listLevel,
    run: outer.run,
  };
}

const levelOf = (outline: number) => (outline >= 0 && outline < BODY_TEXT_OUTLINE ? outline + 1 : 0);

/** Every format gets every key: one shape keeps the code that reads them fast. */
const copyOf = ({ bold, italic, strike, hidden, position, font, code }: RunFormat): RunFormat => ({
  bold,
  italic,
  strike,
  hidden,
  position,
  font,
  code,
});

function withRunProperties(outer: RunFormat, properties: XmlElement | undefined): RunFormat {
  const format = copyOf(outer);
  for (const element of properties?.children ?? []) {
    if (typeof element === 'string') continue;
    switch (element.local) {
      case 'b':
        format.bold = isSet(element);
        break;
      case 'i':
        format.italic = isSet(element);
        break;
      case 'strike':
        format.strike = isSet(element);
        break;
      case 'dstrike':
        format.strike ||= isSet(element);
        break;
      case 'vanish':
        format.hidden = isSet(element);
        break;
      case 'vertAlign':
        format.position = valueOf(element);
        break;
      case 'rFonts':
        format.font = attribute(element, 'w:asciiTheme') ?? attribute(element, 'w:ascii') ?? format.font;
    }
  }
  return format;
}
