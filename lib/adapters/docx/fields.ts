/** Complex fields, restated in the one form of link that mammoth parses rightly. */
import { LIMITS } from '../../limits.js';
import { limitError } from '../../document/diagnostics.js';
import { fieldText, fieldUrl, parseField, type Field } from '../shared/fields.js';
import { checkbox } from '../shared/symbols.js';
import { attribute, child, elements, type XmlElement } from '../shared/xml.js';
import { element, instruction, textElement, type Element } from './mammoth.js';
import { integerProperty, isSet, valueOf } from './values.js';

interface OpenField {
  instruction: string;
  /** The `ffData` of a form field. */
  form?: XmlElement;
  /** Set once the instruction has ended and the result has begun. */
  field?: Field;
  hasResult?: boolean;
}

const mark = (type: string) => element('w:fldChar', { 'w:fldCharType': type });

/** Follows the fields of a story, which may nest and may span paragraphs. */
export class Fields {
  readonly #open: OpenField[] = [];

  get isOpen(): boolean {
    return this.#open.length > 0;
  }

  instruct(text: string): void {
    const open = this.#open.at(-1);
    if (open) open.instruction += text;
  }

  /** Whether text that comes now is displayed. The result of a field within an instruction is not. */
  shows(text: string): boolean {
    const instructed = this.#open.findLast(({ field }) => !field);
    if (instructed) instructed.instruction += text;
    else if (this.#open.length > 0) this.#open.at(-1)!.hasResult = true;
    return !instructed;
  }

  /** An instruction that is never ended must not hide the rest of the document. */
  endParagraph(): void {
    for (const open of this.#open) open.field ??= parseField('');
  }

  /** What mammoth is to read for a `fldChar`. */
  read(character: XmlElement): Element[] {
    const type = attribute(character, 'w:fldCharType');
    if (type !== 'begin') return type === 'end' ? this.end() : this.separate();
    this.begin(child(character, 'ffData'));
    return [];
  }

  begin(form?: XmlElement): void {
    if (this.#open.push({ instruction: '', form }) > LIMITS.nestingDepth) {
      throw limitError('nestingDepth', 'The nesting of fields');
    }
  }

  separate(): Element[] {
    const open = this.#open.at(-1);
    if (!open || open.field) return [];
    const url = fieldUrl((open.field = parseField(open.instruction)));
    return url ? [mark('begin'), instruction(`HYPERLINK "${url}"`), mark('separate')] : [];
  }

  end(): Element[] {
    const open = this.#open.pop();
    if (!open) return [];
    const text = open.hasResult ? '' : formText(open.form) || fieldText(open.field ?? parseField(open.instruction));
    const closing = open.field && fieldUrl(open.field) ? [mark('end')] : [];
    return text && this.shows(text) ? [...closing, textElement(text)] : closing;
  }
}

function formText(form: XmlElement | undefined): string | undefined {
  const box = child(form, 'checkBox');
  if (box) return checkbox(isSet(child(box, 'checked') ?? child(box, 'default')));
  const list = child(form, 'ddList');
  return valueOf(elements(list, 'listEntry')[integerProperty(list, 'result') ?? integerProperty(list, 'default') ?? 0]);
}
