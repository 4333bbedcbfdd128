/** Text with its marks, as mammoth's runs. */
import { isMonospace } from '../shared/styles.js';
import { element, textNode, type Element } from './mammoth.js';
import type { RunFormat } from './styles.js';

const MARKS: [applies: (format: RunFormat) => boolean | undefined, property: Element][] = [
  [({ bold }) => bold, element('w:b')],
  [({ italic }) => italic, element('w:i')],
  [({ strike }) => strike, element('w:strike')],
  [({ position }) => position === 'superscript', element('w:vertAlign', { 'w:val': 'superscript' })],
  [({ position }) => position === 'subscript', element('w:vertAlign', { 'w:val': 'subscript' })],
  [({ code }) => code, element('w:rStyle', { 'w:val': 'code' })],
  [({ font }) => isMonospace(font), element('w:rFonts', { 'w:ascii': 'monospace' })],
];

/** Word splits text into many runs that look the same. Joining them here saves most of mammoth's work. */
export class RunWriter {
  #last?: { element: Element; marks: number; node: { value: string } };

  /** mammoth applies the link of a field to runs only, so text within a field needs one even if it has no marks. */
  write(value: string, format: RunFormat, isInField: boolean, out: Element[]): void {
    const marks = MARKS.reduce((bits, [applies], bit) => (applies(format) ? bits | (1 << bit) : bits), 0);
    if (this.#last?.marks === marks && this.#last.element === out.at(-1)) {
      this.#last.node.value += value;
      return;
    }
    const node = textNode(value);
    let content = element('w:t', undefined, [node]);
    if (marks || isInField) {
      const properties = MARKS.filter((_, bit) => marks & (1 << bit)).map(([, property]) => property);
      content = element('w:r', undefined, [element('w:rPr', undefined, properties), content]);
    }
    out.push(content);
    this.#last = { element: content, marks, node };
  }
}
