/**
 * With `mammoth-files.ts`, all that reaches into mammoth, whose version is pinned for that reason. Its body reader is
 * given elements built here, and its ZIP reader, XML parser and HTML writer are not used.
 */
import type { Block, Inline } from '../../document/tree.js';
import type { Part } from '../ooxml/package.js';
import { mammothFile } from './mammoth-files.js';
import type { ParagraphFormat } from './styles.js';

/** What mammoth's model has no place for. It travels through the reader as the name of a bookmark. */
export type Supplement =
  | { kind: 'format'; format: ParagraphFormat }
  | { kind: 'inline'; inline: Inline }
  | { kind: 'equation'; tex: string }
  | { kind: 'blocks'; blocks: Block[] };

/** Text in one format. A list of these travels through the reader as the value of a text. */
export interface Span {
  text: string;
  /** See `MARK_BITS`. */
  marks: number;
  isMonospace: boolean;
}

export interface Container<Type> {
  type: Type;
  children: Node[];
}

export interface Table extends Container<'table'> {
  /** See `columnWidths`. */
  styleId: number[];
}

export interface TableRow extends Container<'tableRow'> {
  isHeader: boolean;
}

export interface TableCell extends Container<'tableCell'> {
  colSpan: number;
  rowSpan: number;
}

/** mammoth's document model, as far as it is used. */
export type Node =
  | Container<'paragraph' | 'run'>
  | Table
  | TableRow
  | TableCell
  | (Container<'hyperlink'> & { href?: string })
  | { type: 'text'; value: Span[] }
  | { type: 'break' }
  | { type: 'noteReference'; noteType: 'footnote' | 'endnote'; noteId: string }
  | { type: 'commentReference'; commentId: string }
  | { type: 'bookmarkStart'; name: Supplement };

/** An XML element in the form that mammoth reads. */
export interface Element {
  readonly name: string;
}

interface BodyReader {
  readXmlElements(elements: Element[]): { value: Node[]; extra: Node[] };
}

const nodes = mammothFile('xml/nodes') as {
  element: (name: string, attributes?: object, children?: object[]) => Element;
  text: (value: string | Span[]) => object;
};
const { createBodyReader } = mammothFile('docx/body-reader') as { createBodyReader: (options: object) => BodyReader };

export const { element } = nodes;

export const spansElement = (spans: Span[]) => element('w:t', undefined, [nodes.text(spans)]);

export const textElement = (text: string) => spansElement([{ text, marks: 0, isMonospace: false }]);

export const instruction = (text: string) => element('w:instrText', undefined, [nodes.text(text)]);

export const supplement = (value: Supplement) => element('w:bookmarkStart', { 'w:name': value });

/** A table has no room for a bookmark, so the widths of its columns travel as its style. */
export const columnWidths = (points: number[]) => element('w:tblPr', {}, [element('w:tblStyle', { 'w:val': points })]);

/** Content that stands after the paragraph that it is anchored in. */
export const floating = (content: Element[]) => element('w:pict', undefined, content);

/** Styles and numbering are resolved before mammoth reads, since it knows neither inheritance nor counts. */
const styles = { findTableStyleById: () => ({}) };

/** The model of some paragraphs and tables. `part` holds their links. */
export function readModel(content: Element[], part: Part): Node[] {
  const relationships = { findTargetByRelationshipId: (id: string) => part.url(id) ?? '' };
  const { value, extra } = createBodyReader({ relationships, styles }).readXmlElements(content);
  return value.concat(extra);
}
