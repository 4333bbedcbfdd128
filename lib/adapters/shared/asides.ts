/** How comments, speaker notes, headers and footers are set apart from the body, alike in every format. */
import { paragraph, text, type Block, type Footnote, type Quote } from '../../document/tree.js';
import { blocksText } from '../../document/walk.js';

export interface Comment {
  author?: string;
  isReply?: boolean;
  blocks: Block[];
}

export interface PageMargin {
  kind: 'header' | 'footer';
  blocks: Block[];
}

const PAGE_WORDS = /\b(?:page|p|of|seite|von|página|de|sur)\b|стр|из|[第页共]/g;
const AT_MOST_TWO_NUMBERS = /^\D*(?:\d{1,3}(?:\D+\d{1,3})?\D*)?$/;

/** Whether a line of a header or footer is only a page number, which says nothing once there are no pages. */
const isPageNumber = (line: string) =>
  !/\p{L}/u.test(line.toLowerCase().replace(PAGE_WORDS, '')) && AT_MOST_TWO_NUMBERS.test(line);

/** Puts a label at the start of the first paragraph, or before whatever else comes first. */
function labelled(label: string, blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  const lead = [text(`${label}:`, { bold: true }), text(' ')];
  return first?.type === 'paragraph' ? [paragraph([...lead, ...first.inlines]), ...rest] : [paragraph(lead), ...blocks];
}

const commentBlocks = ({ author, isReply, blocks }: Comment) =>
  labelled(`${isReply ? 'Reply' : 'Comment'}${author ? ` by ${author}` : ''}`, blocks);

/** A comment on a place in the text, which refers to it by `label`. */
export const commentNote = (label: string, comment: Comment): Footnote => ({
  type: 'footnote',
  label,
  blocks: commentBlocks(comment),
});

/** A comment on a whole slide or page. */
export const commentQuote = (comment: Comment): Quote => ({
  type: 'quote',
  role: 'Note',
  blocks: commentBlocks(comment),
});

export const speakerNotes = (blocks: Block[]): Quote => ({
  type: 'quote',
  role: 'Note',
  blocks: labelled('Speaker notes', blocks),
});

/** The content of an object that another program made, such as a `workbook`. */
export const embeddedQuote = (kind: string, blocks: Block[]): Quote => ({
  type: 'quote',
  role: 'Body',
  blocks: labelled(`Embedded ${kind}`, blocks),
});

/** Each different header and footer once, for the end of the document. */
export function marginBlocks(margins: Iterable<PageMargin>): Block[] {
  const seen = new Set<string>();
  const isNew = (block: Block) => {
    const words = blocksText([block]).replace(/\s+/g, ' ').trim();
    return !isPageNumber(words) && !seen.has(words) && seen.add(words);
  };
  return [...margins]
    .sort((a, b) => Number(a.kind === 'footer') - Number(b.kind === 'footer'))
    .flatMap(({ kind, blocks }) => {
      const fresh = blocks.filter(isNew);
      return fresh.length > 0 ? labelled(`Page ${kind}`, fresh) : [];
    })
    .map((block) => ({ ...block, role: 'FooterLike' }));
}
