/**
 * Restates a story's XML as the elements that mammoth reads. Styles are applied, forms that it does not know become
 * forms that it does, and what its model cannot hold becomes a supplement.
 */
import type { Source } from '../ooxml/graphics.js';
import type { Reporter } from '../shared/report.js';
import { standIn } from '../ooxml/included.js';
import { chosenBranch } from '../ooxml/markup.js';
import { ommlToTex } from '../ooxml/math.js';
import type { Part } from '../ooxml/package.js';
import { checkbox, symbolText } from '../shared/symbols.js';
import { attribute, child, textOf, type XmlElement, type XmlNode } from '../shared/xml.js';
import { drawingContent } from './drawings.js';
import { Fields } from './fields.js';
import { element, supplement, type Element } from './mammoth.js';
import { RunWriter } from './runs.js';
import type { RunFormat, Styles } from './styles.js';
import { cellStart, rowStart, tableStart, withoutHorizontalMerges } from './tables.js';
import { isSet } from './values.js';

/** Elements with no displayed content. Any other that is not known is read through, so that no text is lost. */
const SILENT = new Set(
  'pPr rPr tblPr tblPrEx tblGrid trPr tcPr sdtPr sdtEndPr rubyPr smartTagPr customXmlPr fldData'.split(' '),
);
const CHARACTERS = new Map([
  ['noBreakHyphen', '\u2011'],
  ['tab', '\t'],
  ['ptab', '\t'],
]);
const JOINED_TO_NEXT = element('w:pPr', {}, [element('w:rPr', {}, [element('w:del')])]);

/** Whether a paragraph runs on into the next: its mark is deleted or hidden, or it is a dropped capital. */
export function joinsNext(paragraph: XmlElement): boolean {
  const properties = child(paragraph, 'pPr');
  const mark = child(properties, 'rPr');
  const dropCap = attribute(child(properties, 'framePr'), 'w:dropCap');
  // The hidden mark after a run-in heading is special, and the heading stays one.
  const isHidden = isSet(child(mark, 'vanish')) && !child(mark, 'specVanish');
  return isHidden || !!(child(mark, 'del') ?? child(mark, 'moveFrom')) || dropCap === 'drop' || dropCap === 'margin';
}

export class Preparer implements Source {
  /** The `sectPr` of each section that has ended. */
  readonly sections: XmlElement[] = [];
  readonly #fields = new Fields();
  readonly #runs = new RunWriter();
  #paragraph: RunFormat = {};
  #run: RunFormat = {};
  /** The state of a checkbox whose glyph has not come yet. */
  #checkbox?: string;

  constructor(
    readonly part: Part,
    readonly context: Reporter,
    private readonly styles: Styles,
  ) {}

  prepare(nodes: readonly XmlNode[], out: Element[] = []): Element[] {
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i]!;
      if (typeof node === 'string') continue;
      if (node.local === 'p') out.push(this.#readParagraph(node, isParagraphNext(nodes, i)));
      else if (!SILENT.has(node.local)) this.#read(node, out);
    }
    return out;
  }

  /** A text box, whose fields and formats are its own. */
  story(content: XmlElement): Element[] {
    return new Preparer(this.part, this.context, this.styles).prepare(content.children);
  }

  #read(node: XmlElement, out: Element[]): unknown {
    switch (node.local) {
      case 'r':
        this.#run = this.styles.run(child(node, 'rPr'), this.#paragraph);
        return this.prepare(node.children, out);
      case 't':
        return this.#text(symbolText(textOf(node), this.#run.font), out);
      case 'sym':
        return this.#text(symbolOf(node), out);
      case 'br':
      case 'cr':
        return this.#run.hidden || out.push(element('w:br'));
      case 'instrText':
        return this.#fields.instruct(textOf(node));
      case 'fldChar':
        return out.push(...this.#fields.read(node));
      case 'fldSimple':
        return this.#readSimpleField(node, out);
      case 'hyperlink':
        return out.push(element('w:hyperlink', pick(node, 'r:id', 'w:anchor'), this.prepare(node.children)));
      case 'footnoteReference':
      case 'endnoteReference':
      case 'commentReference':
        return out.push(element(`w:${node.local}`, pick(node, 'w:id')));
      case 'tbl':
        return out.push(element('w:tbl', {}, this.prepare(node.children, tableStart(node))));
      case 'tr':
        return out.push(element('w:tr', {}, this.prepare(withoutHorizontalMerges(node), rowStart(node))));
      case 'tc':
        return out.push(element('w:tc', {}, this.prepare(node.children, cellStart(node))));
      case 'sdt':
        return this.#readControl(node, out);
      case 'ruby':
        return this.#readRuby(node, out);
      case 'oMath':
        return out.push(supplement({ kind: 'inline', inline: { type: 'math', tex: ommlToTex(node) } }));
      case 'oMathPara':
        return out.push(supplement({ kind: 'equation', tex: ommlToTex(node) }));
      case 'drawing':
      case 'pict':
      case 'object':
        return out.push(element('w:r', {}, drawingContent(node, this)));
      case 'AlternateContent':
        return this.prepare(chosenBranch(node)?.children ?? [], out);
      case 'altChunk':
        return this.#readChunk(node, out);
      case 'sectPr':
        return this.sections.push(node);
      case 'subDoc':
        return this.context.warn('subdocument', 'A linked subdocument is left out.', { hint: 'Convert its own file.' });
      case 'del':
      case 'moveFrom':
        return this.#reportChanges();
      case 'ins':
      case 'moveTo':
        this.#reportChanges();
    }
    const character = CHARACTERS.get(node.local);
    return character ? this.#text(character, out) : this.prepare(node.children, out);
  }

  #readParagraph(paragraph: XmlElement, canJoin: boolean): Element {
    const properties = child(paragraph, 'pPr');
    const format = this.styles.paragraph(properties);
    const section = child(properties, 'sectPr');
    if (section) this.sections.push(section);
    this.#paragraph = format.run;
    const runsOn = joinsNext(paragraph);
    // A paragraph whose mark is gone has no number, even where there is no paragraph for it to join.
    const start =
      runsOn && canJoin
        ? JOINED_TO_NEXT
        : supplement({ kind: 'format', format: runsOn ? { ...format, numId: 0 } : format });
    const content = this.prepare(paragraph.children, [start]);
    this.#fields.endParagraph();
    return element('w:p', {}, content);
  }

  #text(text: string, out: Element[]): void {
    if (!this.#fields.shows(text)) return;
    if (this.#run.hidden) {
      if (!text.trim()) return;
      this.context.warn('hidden_text', 'Text that is formatted as hidden is left out.', { level: 'Info' });
    } else if (this.#checkbox && text) this.#writeCheckbox(out);
    else this.#runs.write(text, this.#run, this.#fields.isOpen, out);
  }

  #readSimpleField(field: XmlElement, out: Element[]): void {
    this.#fields.begin();
    this.#fields.instruct(attribute(field, 'w:instr') ?? '');
    out.push(...this.#fields.separate());
    this.prepare(field.children, out).push(...this.#fields.end());
  }

  /** A checkbox shows a glyph of the author's choice, which is replaced with its state. */
  #readControl(control: XmlElement, out: Element[]): unknown {
    const box = child(control, 'sdtPr', 'checkbox');
    if (!box) return this.prepare(control.children, out);
    this.#checkbox = checkbox(isSet(child(box, 'checked')));
    this.prepare(control.children, out);
    return this.#writeCheckbox(out);
  }

  #writeCheckbox(out: Element[]): void {
    if (this.#checkbox) this.#runs.write(this.#checkbox, {}, this.#fields.isOpen, out);
    this.#checkbox = undefined;
  }

  #readRuby(ruby: XmlElement, out: Element[]): void {
    this.prepare(child(ruby, 'rubyBase')?.children ?? [], out);
    const reading = textOf(child(ruby, 'rt')).trim();
    if (reading) this.#text(`(${reading})`, out);
  }

  #readChunk(reference: XmlElement, out: Element[]): void {
    const part = this.part.related(attribute(reference, 'r:id'));
    if (part) out.push(supplement({ kind: 'blocks', blocks: [standIn({ part })] }));
    else this.context.warn('missing_member', 'Imported content is left out, because the file does not hold it.');
  }

  #reportChanges(): void {
    this.context.warn('tracked_changes', 'The document has tracked changes. They are shown as accepted.', {
      level: 'Info',
    });
  }
}

function isParagraphNext(nodes: readonly XmlNode[], from: number): boolean {
  for (let i = from + 1; i < nodes.length; i++) {
    const node = nodes[i]!;
    if (typeof node !== 'string' && (node.local === 'p' || node.children.length > 0)) return node.local === 'p';
  }
  return false;
}

const pick = (node: XmlElement, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, attribute(node, name)]));

function symbolOf(symbol: XmlElement): string {
  const code = Number.parseInt(attribute(symbol, 'w:char') ?? '', 16);
  return code > 0 ? symbolText(String.fromCharCode(code), attribute(symbol, 'w:font')) : '';
}
