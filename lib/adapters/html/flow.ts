import { markBits, markedText } from '../../document/marks.js';
import { paragraph, type Block, type Inline, type Link, type Marks } from '../../document/tree.js';
import { nestLists, type ListEntry } from '../shared/lists.js';

/** What text inherits from the elements around it. */
export interface Inherited {
  marks?: Marks;
  /** One object for each anchor, so that its pieces join. */
  link?: { url: string };
  keepsLines?: boolean;
  /** The language that a wrapper names for the code inside it. */
  lang?: string;
  /** The lists and quotes around it. */
  depth: number;
}

/** It has every key, so that its copies share one shape. */
export const NOTHING_INHERITED: Inherited = {
  marks: undefined,
  link: undefined,
  keepsLines: false,
  lang: undefined,
  depth: 0,
};

const BLANK = /^[\s\u200b]*$/;

const isBlank = (inline: Inline): boolean =>
  inline.type === 'break' ||
  (inline.type === 'text' && BLANK.test(inline.text)) ||
  (inline.type === 'link' && inline.inlines.every(isBlank));

/** Collects the content of one container, making paragraphs of the inlines that lie between its blocks. */
export class Flow {
  readonly #blocks: (Block | ListEntry)[] = [];
  #inlines: Inline[] = [];
  #anchor: Inherited['link'];
  #afterBreak: 'written' | 'implied' | false = false;

  text(text: string, inherited: Inherited): void {
    if ((this.#afterBreak || this.#inlines.length === 0) && BLANK.test(text)) return;
    this.inline(markedText(text, inherited.marks ? markBits(inherited.marks) : 0), inherited);
  }

  inline(inline: Inline, { link }: Inherited): void {
    if (!link) this.#inlines.push(inline);
    else if (link === this.#anchor) (this.#inlines.at(-1) as Link).inlines.push(inline);
    else this.#inlines.push({ type: 'link', url: link.url, inlines: [inline] });
    this.#anchor = link;
    this.#afterBreak = false;
  }

  /** Two breaks in a row end the paragraph. */
  lineBreak(inherited: Inherited): void {
    if (this.#afterBreak === 'written') return this.endParagraph();
    this.endLine(inherited);
    this.#afterBreak = 'written';
  }

  /** Starts a new line, unless one has just started. */
  endLine(inherited: Inherited): void {
    if (this.#afterBreak || this.#inlines.length === 0) return;
    this.inline({ type: 'break' }, inherited);
    this.#afterBreak = 'implied';
  }

  /** Whether the last thing added is a picture with this address. */
  endsWithImage(url: string): boolean {
    const last = this.#inlines.findLast((inline) => !isBlank(inline));
    const inner = last?.type === 'link' ? last.inlines.findLast((inline) => !isBlank(inline)) : last;
    return inner?.type === 'image' && inner.url === url;
  }

  endParagraph(): void {
    const inlines = this.#inlines;
    if (inlines.length === 0) return;
    while (inlines.length > 0 && isBlank(inlines.at(-1)!)) inlines.pop();
    const [first] = inlines;
    if (first) this.#blocks.push(inlines.length === 1 && first.type === 'image' ? { ...first } : paragraph(inlines));
    this.#inlines = [];
    this.#anchor = undefined;
    this.#afterBreak = false;
  }

  add(blocks: (Block | ListEntry)[]): void {
    this.endParagraph();
    // The rule above a page's notes has nothing to divide once they are footnotes.
    if (blocks[0]?.type === 'footnote' && this.#blocks.at(-1)?.type === 'horizontal_rule') this.#blocks.pop();

    for (const block of blocks) this.#blocks.push(block);
  }

  finish(): Block[] {
    this.endParagraph();
    const blocks = this.#blocks;
    return blocks.every((block) => block.type !== 'list_entry') ? blocks : [...nestLists(blocks)];
  }
}
