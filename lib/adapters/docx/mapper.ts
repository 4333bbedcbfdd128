/** From mammoth's document model to blocks. */
import { MARK_BITS, markedText } from '../../document/marks.js';
import { text, type Block, type Inline } from '../../document/tree.js';
import { appendLink, isBlank } from '../shared/inlines.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import { checkbox } from '../shared/symbols.js';
import { TYPEWRITTEN_SHARE } from '../shared/typewritten.js';
import { TableMapper } from './grid.js';
import type { Node, Run } from './mammoth.js';
import type { ReferenceKind } from './notes.js';
import type { Numbering } from './numbering.js';
import type { ParagraphFormat } from './styles.js';

/** Gives the reference to a note or comment, if it can be read. */
type Refer = (kind: ReferenceKind, id: string) => Inline | undefined;

const NO_FORMAT: ParagraphFormat = { styleIds: [], run: {} };

export class Mapper {
  #isTypewritten?: boolean;

  constructor(
    private readonly numbering: Numbering,
    private readonly refer: Refer,
  ) {}

  blocks(nodes: Node[]): Block[] {
    return [...proseBlocks(this.flow(nodes))];
  }

  table(): TableMapper {
    return new TableMapper((content) => this.blocks(content));
  }

  /** Learns from the opening of the document whether a fixed-width font marks code in it. */
  sample(nodes: Node[]): void {
    this.#isTypewritten ??= isTypewritten(nodes);
  }

  /** Paragraphs that are yet to be arranged, and the blocks between them. */
  flow(nodes: Node[], out: (Prose | Block)[] = []): (Prose | Block)[] {
    for (const node of nodes) {
      if (node.type === 'table') out.push(this.table().add(node).build());
      else if (node.type === 'tableRow' || node.type === 'tableCell') this.flow(node.children, out);
      else for (const piece of this.#pieces(node)) out.push(piece);
    }
    return out;
  }

  #pieces(node: Node): (Prose | Block)[] {
    if (node.type === 'bookmarkStart' && node.name.kind === 'blocks') return node.name.blocks;
    return this.#paragraph(node.type === 'paragraph' ? node.children : [node]);
  }

  #paragraph(content: Node[]): (Prose | Block)[] {
    let format = NO_FORMAT;
    let hasEquation = false;
    const inlines: Inline[] = [];
    for (const node of content) {
      if (node.type === 'bookmarkStart' && node.name.kind === 'format') format = node.name.format;
      else this.#inline(node, 0, inlines);
      hasEquation ||= node.type === 'bookmarkStart' && node.name.kind === 'equation';
    }
    const { meaning, outlineLevel } = format;
    const { list, indent } = this.numbering.next(format);
    const isDisplay = hasEquation && !list?.marker && isBlank(inlines.filter(({ type }) => type !== 'math'));
    if (isDisplay) return inlines.filter((inline) => inline.type === 'math');
    return [{ type: 'prose', inlines, meaning, outlineLevel, list, indent }];
  }

  #inline(node: Node, marks: number, out: Inline[]): unknown {
    switch (node.type) {
      case 'text':
        return out.push(markedText(node.value, marks));
      case 'run':
        return this.#inlines(node.children, this.#marks(node), out);
      case 'hyperlink':
        if (!node.href || node.href.startsWith('#')) return this.#inlines(node.children, marks, out);
        return appendLink(out, node.href, this.#inlines(node.children, marks, []));
      case 'break':
        return out.push({ type: 'break' });
      case 'checkbox':
        return out.push(text(checkbox(node.checked)));
      case 'noteReference':
        return this.#reference(node.noteType, node.noteId, out);
      case 'commentReference':
        return this.#reference('comment', node.commentId, out);
      case 'bookmarkStart':
        if (node.name.kind === 'equation') return out.push({ type: 'math', tex: node.name.tex });
        return node.name.kind === 'inline' && out.push(node.name.inline);
      default:
        // Only a malformed file has a paragraph or table here. Its text is kept.
        return this.#inlines(node.children, marks, out).push(text(' '));
    }
  }

  #inlines(nodes: Node[], marks: number, out: Inline[]): Inline[] {
    for (const node of nodes) this.#inline(node, marks, out);
    return out;
  }

  #marks(run: Run): number {
    let marks = 0;
    if (run.isBold) marks |= MARK_BITS.bold;
    if (run.isItalic) marks |= MARK_BITS.italic;
    if (run.isStrikethrough) marks |= MARK_BITS.strike;
    if (run.verticalAlignment === 'superscript') marks |= MARK_BITS.sup;
    if (run.verticalAlignment === 'subscript') marks |= MARK_BITS.sub;
    if (run.styleId || (run.font && !this.#isTypewritten)) marks |= MARK_BITS.code;
    return marks;
  }

  #reference(kind: ReferenceKind, id: string, out: Inline[]): void {
    const reference = this.refer(kind, id);
    if (reference) out.push(reference);
  }
}

function isTypewritten(nodes: Node[]): boolean {
  let [all, fixed] = [0, 0];
  const count = (node: Node, isFixed: boolean): void => {
    if (node.type === 'text') {
      all += node.value.length;
      if (isFixed) fixed += node.value.length;
    } else if ('children' in node) {
      for (const inner of node.children) count(inner, node.type === 'run' ? !!node.font : isFixed);
    }
  };
  for (const node of nodes) count(node, false);
  return fixed > all * TYPEWRITTEN_SHARE;
}
