/** Text with its marks, as mammoth's text. */
import { markBits } from '../../document/marks.js';
import { isMonospace } from '../shared/styles.js';
import { element, spansElement, type Element, type Span } from './mammoth.js';
import type { RunFormat } from './styles.js';

const marksOf = ({ bold, italic, strike, position, code }: RunFormat): number =>
  markBits({ bold, italic, strike, code, sup: position === 'superscript', sub: position === 'subscript' });

/** Word splits text into many runs. Handing neighbours over as one element saves most of mammoth's work. */
export class RunWriter {
  #element?: Element;
  #spans: Span[] = [];

  /** mammoth applies the link of a field to runs only, so text within a field needs one. */
  write(text: string, format: RunFormat, isInField: boolean, out: Element[]): void {
    const span = { text, marks: marksOf(format), isMonospace: isMonospace(format.font) };
    if (!this.#element || this.#element !== out.at(-1)) {
      const content = spansElement((this.#spans = [span]));
      out.push((this.#element = isInField ? element('w:r', undefined, [content]) : content));
      return;
    }
    const last = this.#spans.at(-1)!;
    if (last.marks === span.marks && last.isMonospace === span.isMonospace) last.text += text;
    else this.#spans.push(span);
  }
}
