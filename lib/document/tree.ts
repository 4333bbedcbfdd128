/** The document tree: what every adapter yields and every output is made from. It is plain JSON data. */

export interface Marks {
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  sup?: boolean;
  sub?: boolean;
}

/** Literal text, never Markdown. The normalizer collapses its white space. */
export interface Text extends Marks {
  type: 'text';
  text: string;
}

export interface Link {
  type: 'link';
  url: string;
  inlines: Inline[];
}

export interface InlineImage {
  type: 'image';
  alt: string;
  url: string;
}

export type Inline =
  | Text
  | Link
  | InlineImage
  | { type: 'math'; tex: string }
  | { type: 'break' }
  | { type: 'footnote_ref'; label: string };

export interface Provenance {
  page_no?: number;
  /** The printed page number, where it differs from `page_no`. */
  page_label?: string;
  /** Left, top, right and bottom, from the top left corner of the upright page, in points. */
  bbox?: [number, number, number, number];
  slide_no?: number;
  sheet_name?: string;
  range?: string;
  /** The 1-based place in a book's spine. */
  chapter?: number;
  /** The path of an archive member or the name of an attachment. */
  member?: string;
}

export type Role =
  | 'Title'
  | 'Subtitle'
  | 'Body'
  | 'Caption'
  | 'Note'
  | 'Code'
  | 'TableHeader'
  | 'TableBody'
  | 'Quote'
  | 'FooterLike'
  | 'Image'
  | 'Separator';

/** Why a block is what it is, written by the code that decided, with the values that it saw. */
export interface Evidence {
  reason: string;
  /** From 0 to 100. Left out where the file itself says what the block is. */
  confidence?: number;
  /** Set on the first block of what looked like a table and was written as paragraphs. */
  rejected?: 'table';
}

/** Marks a paragraph or table at the edge of a part, so that the stitcher can join it to its other half. */
export interface Flow {
  /** It may go on in the next part. Only notes and footer-like blocks may follow it in its own. */
  open?: boolean;
  /** It may be the rest of the previous part's open block. Only footer-like blocks may precede it. */
  resumes?: boolean;
}

interface Node {
  /** Given by the engine to top-level blocks. */
  id?: string;
  /** The engine adds the part's own provenance to top-level blocks. */
  provenance?: Provenance;
  /** Left out where the type implies it. */
  role?: Role;
  evidence?: Evidence;
  flow?: Flow;
}

export interface Heading extends Node {
  type: 'heading';
  level: number;
  inlines: Inline[];
  evidence: Evidence;
}

export interface Paragraph extends Node {
  type: 'paragraph';
  inlines: Inline[];
  /** In a paragraph joined across pages: where in its plain text each later page starts. */
  page_breaks?: { offset: number; provenance: Provenance }[];
}

export interface ListItem {
  blocks: Block[];
  /** A displayed marker that Markdown cannot count, such as "b)" or "2.1". It is written after a bullet. */
  label?: string;
  checked?: boolean;
}

export interface List extends Node {
  type: 'list';
  ordered: boolean;
  start: number;
  items: ListItem[];
}

export interface Quote extends Node {
  type: 'quote';
  blocks: Block[];
}

export interface CodeBlock extends Node {
  type: 'code_block';
  lang?: string;
  content: string;
  /** The next lines of the code block that ended the previous run. */
  continued?: boolean;
}

export interface RichCell {
  blocks: Block[];
  colspan?: number;
  rowspan?: number;
}

/** Plain text (its line feeds are line breaks), a cell with blocks or spans, or null where a span covers the place. */
export type Cell = string | RichCell | null;

export type CellValue = number | boolean | null;

export interface Table extends Node {
  type: 'table';
  /** One entry for each grid position. Short rows are padded by the normalizer. */
  rows: Cell[][];
  /** Leading rows that the source marks as headers. With none, the normalizer takes the first row. */
  header_rows: number;
  /** Repeats the text of a caption that stands in a block of its own; it is not rendered. */
  caption?: string;
  /** A spreadsheet's unrounded numbers, placed as in `rows`; null where the cell is text. */
  values?: CellValue[][];
  /** A spreadsheet's 1-based number of each row. */
  row_numbers?: number[];
  /** The next rows of the table that ended the previous run. Its header rows are repeated here and not rendered. */
  continued?: boolean;
  evidence: Evidence;
}

export interface Image extends Node {
  type: 'image';
  alt: string;
  url: string;
}

export interface MathBlock extends Node {
  type: 'math';
  tex: string;
}

export interface Footnote extends Node {
  type: 'footnote';
  /** Unique in the document, and made without reading another part. Letters, digits, `-` and `_`. */
  label: string;
  blocks: Block[];
}

export interface HorizontalRule extends Node {
  type: 'horizontal_rule';
}

export type Block =
  | Heading
  | Paragraph
  | List
  | Quote
  | CodeBlock
  | Table
  | Image
  | MathBlock
  | Footnote
  | HorizontalRule;

const ASSET_SCHEME = 'moonbitmark-asset://';

/** The URL of an embedded picture. Names are short, have an extension, and use letters, digits, `.`, `-` and `_`. */
export const assetUrl = (name: string) => ASSET_SCHEME + name;

export const assetName = (url: string) => (url.startsWith(ASSET_SCHEME) ? url.slice(ASSET_SCHEME.length) : undefined);

export const text = (value: string, marks?: Marks): Text => ({ type: 'text', text: value, ...marks });

/** Text whose line ends become line breaks. */
export function lines(value: string, marks?: Marks): Inline[] {
  const inlines: Inline[] = [];
  for (const line of value.split(/\r\n?|\n/)) {
    if (inlines.length > 0) inlines.push({ type: 'break' });
    inlines.push(text(line, marks));
  }
  return inlines;
}

export const paragraph = (content: string | Inline[]): Paragraph => ({
  type: 'paragraph',
  inlines: typeof content === 'string' ? lines(content) : content,
});

export const heading = (level: number, content: string | Inline[], reason: string, confidence?: number): Heading => ({
  type: 'heading',
  level,
  inlines: typeof content === 'string' ? [text(content)] : content,
  evidence: { reason, confidence },
});
