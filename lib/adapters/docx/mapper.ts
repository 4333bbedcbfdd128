/** From mammoth's document model to blocks. */
import { MARK_BITS, markedText } from '../../document/marks.js';
import { text, type Block, type Inline } from '../../document/tree.js';
import { appendLink, isBlank } from '../shared/inlines.js';
import { proseBlocks, type Prose } from '../shared/prose.js';
import { TYPEWRITTEN_SHARE } from '../shared/typewritten.js';
import { TableMapper } from './grid.js';
import type { Node, Span } from './mammoth.js';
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
      else this.#inline(node, inlines);
      hasEquation ||= node.type === 'bookmarkStart' && node.name.kind === 'equation';
    }
    const { meaning, outlineLevel } = format;
    const { list, indent } = this.numbering.next(format);
    const isDisplay = hasEquation && !list?.marker && isBlank(inlines.filter(({ type }) => type !== 'math'));
    if (isDisplay) return inlines.filter((inline) => inline.type === 'math');
    return [{ type: 'prose', inlines, meaning, outlineLevel, list, indent }];
  }

  #inline(node: Node, out: Inline[]): unknown {
    switch (node.type) {
      case 'text':
        return this.#spans(node.value, out);
      case 'run':
        return this.#inlines(node.children, out);
      case 'hyperlink':
        if (!node.href || node.href.startsWith('#')) return this.#inlines(node.children, out);
        return appendLink(out, node.href, this.#inlines(node.children, []));
      case 'break':
        return out.push({ type: 'break' });
      case 'noteReference':
        return this.#reference(node.noteType, node.noteId, out);
      case 'commentReference':
        return this.#reference('comment', node.commentId, out);
      case 'bookmarkStart':
        if (node.name.kind === 'equation') return out.push({ type: 'math', tex: node.name.tex });
        return node.name.kind === 'inline' && out.push(node.name.inline);
      default:
        // Only a malformed file has a paragraph or table here. Its text is kept.
        return this.#inlines(node.children, out).push(text(' '));
    }
  }

  #inlines(nodes: Node[], out: Inline[]): Inline[] {
    for (const node of nodes) this.#inline(node, out);
    return out;
  }

  #spans(spans: Span[], out: Inline[]): void {
    for (const { text, marks, isMonospace } of spans) {
      out.push(markedText(text, isMonospace && !this.#isTypewritten ? marks | MARK_BITS.code : marks));
    }
  }

  #reference(kind: ReferenceKind, id: string, out: Inline[]): void {
    const reference = this.refer(kind, id);
    if (reference) out.push(reference);
  }
}

function isTypewritten(nodes: Node[]): boolean {
  let [all, fixed] = [0, 0];
  const count = (node: Node): void => {
    if ('children' in node) node.children.forEach(count);
    for (const span of node.type === 'text' ? node.value : []) {
      all += span.text.length;
      if (span.isMonospace) fixed += span.text.length;
    }
  };
  nodes.forEach(count);
  return fixed > all * TYPEWRITTEN_SHARE;
}
