/** From a word processor's flat paragraphs to headings, lists, quotes and code. */
import {
  heading,
  paragraph,
  text,
  type Block,
  type CodeBlock,
  type Heading,
  type Inline,
  type Quote,
} from '../../document/tree.js';
import { inlineText } from '../../document/walk.js';
import { withCaptions } from './captions.js';
import { ListDepths, type ListPlace } from './depths.js';
import { headingInlines, isBlank } from './inlines.js';
import { nestLists, type ListEntry } from './lists.js';
import type { StyleMeaning } from './styles.js';

export interface Prose {
  type: 'prose';
  /** Tabs and repeated spaces are kept, for code. */
  inlines: Inline[];
  meaning?: StyleMeaning;
  /** From 1. It makes a heading, and 0 says that the paragraph is body text whatever its style. */
  outlineLevel?: number;
  /** The left indent in points. */
  indent?: number;
  list?: ListPlace & Pick<ListEntry, 'marker' | 'checked'>;
}

type Piece = Block | ListEntry;

/** A block that takes in the paragraphs of its kind that follow it. */
interface Group {
  block: CodeBlock | Quote;
  piece: Piece;
}

/** A paragraph that is longer than this is body text, although it has an outline level. */
const MAX_OUTLINED_CHARS = 300;

/** Arranges paragraphs, and passes the blocks between them through. It reads no further than it must. */
export const proseBlocks = (sequence: Iterable<Prose | Block>): Generator<Block> =>
  withCaptions(nestLists(pieces(sequence)));

function* pieces(sequence: Iterable<Prose | Block>): Generator<Piece> {
  const depths = new ListDepths();
  let group: Group | undefined;
  for (const next of sequence) {
    if (next.type === 'prose' && group && extend(group.block, next)) continue;
    if (next.type === 'prose' && isEmpty(next)) continue;
    if (group) yield finish(group);
    group = undefined;
    const block = next.type === 'prose' ? blockOf(next) : next;
    const piece = next.type === 'prose' && block.type !== 'heading' ? place(next, block, depths) : block;
    if (piece === block) depths.end();
    if (next !== block && (block.type === 'code_block' || block.type === 'quote')) group = { block, piece };
    else yield piece;
    if (next.type === 'prose' && block.type === 'heading') {
      yield* next.inlines.filter((inline) => inline.type === 'image');
    }
  }
  if (group) yield finish(group);
}

/** A number with no text after it still shows, as where a table's rows are numbered. */
const isEmpty = (prose: Prose) => isBlank(prose.inlines) && !prose.list?.marker && prose.meaning?.kind !== 'rule';

function extend(block: CodeBlock | Quote, prose: Prose): boolean {
  if (prose.list || prose.outlineLevel) return false;
  if (block.type === 'code_block') {
    if (!isCode(prose) && !isBlank(prose.inlines)) return false;
    block.content += `\n${codeText(prose)}`;
  } else {
    if (prose.meaning?.kind !== 'quote') return false;
    block.blocks.push(bodyBlock(prose.inlines));
  }
  return true;
}

function finish({ block, piece }: Group): Piece {
  if (block.type === 'code_block') block.content = block.content.trimEnd();
  return piece;
}

function isCode({ inlines, meaning, list }: Prose): boolean {
  if (!inlines.every((inline) => inline.type === 'text' || inline.type === 'break')) return false;
  if (meaning) return meaning.kind === 'code';
  return !list && inlines.every((inline) => inline.type !== 'text' || inline.code || !inline.text.trim());
}

const codeText = ({ inlines }: Prose) => inlineText(inlines).replaceAll('\u00a0', ' ');

function blockOf(prose: Prose): Block {
  const { inlines, meaning, list } = prose;
  const title = headingOf(prose);
  if (title) return title;
  if (isBlank(inlines)) return list?.marker ? paragraph(list.marker) : { type: 'horizontal_rule' };
  if (isCode(prose)) {
    const reason = meaning
      ? `paragraph style "${meaning.style}"`
      : 'every character has a code style or a fixed-width font';
    return { type: 'code_block', content: codeText(prose), evidence: { reason } };
  }
  const block = bodyBlock(inlines);
  if (meaning?.kind === 'quote' && !list) return { type: 'quote', blocks: [block] };
  if (block.type === 'paragraph' && meaning?.kind === 'subtitle') block.role = 'Subtitle';
  if (block.type === 'paragraph' && meaning?.kind === 'caption') block.role = 'Caption';
  return block;
}

function bodyBlock(inlines: Inline[]): Block {
  const [only] = inlines;
  return inlines.length === 1 && only?.type === 'image' ? only : paragraph(inlines);
}

/** Pictures that are anchored in a heading are no part of its name, and are left out of it. */
function headingOf({ inlines, meaning, outlineLevel, list }: Prose): Heading | undefined {
  const isTitle = meaning?.kind === 'title';
  const isStyled = isTitle || (meaning?.kind === 'heading' && outlineLevel !== 0);
  if (!isStyled && (!outlineLevel || meaning)) return undefined;
  const content = headingInlines(inlines.filter((inline) => inline.type !== 'image'));
  const words = inlineText(content).trim();
  if (words ? !isStyled && words.length > MAX_OUTLINED_CHARS : !list?.marker) return undefined;

  const level = isTitle ? 1 : outlineLevel || meaning!.level;
  const reasons = [meaning && `paragraph style "${meaning.style}"`, outlineLevel && `outline level ${outlineLevel}`];
  if (list?.marker) content.unshift(text(`${list.marker} `));
  const block = heading(level, content, reasons.filter(Boolean).join(', '));
  if (isTitle) block.role = 'Title';
  return block;
}

/** Makes a paragraph an item of a list, or more of the item that it is indented under. */
function place({ inlines, list, meaning, indent = 0 }: Prose, block: Block, depths: ListDepths): Piece {
  if (isBlank(inlines)) return block;
  if (meaning?.kind === 'contents') {
    const level = depths.enter({ id: 'contents', level: meaning.level }, 0);
    return { type: 'list_entry', level, blocks: [block] };
  }
  if (list && list.marker !== '') {
    const { marker, checked } = list;
    return { type: 'list_entry', level: depths.enter(list, indent), marker, checked, blocks: [block] };
  }
  const level = depths.under(indent);
  return level === undefined ? block : { type: 'list_entry', level, continues: true, blocks: [block] };
}
