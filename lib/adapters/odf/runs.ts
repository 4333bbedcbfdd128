/** The text of one OpenDocument paragraph. */
import { text, type Inline, type Marks } from '../../document/tree.js';
import { privateSymbolText } from '../shared/symbols.js';
import { attribute, child, textOf, type XmlElement, type XmlNode } from '../shared/xml.js';
import type { Style, Styles } from './styles.js';

/** More spaces than this in one `text:s` show nothing more. */
const MAX_SPACES = 1000;

/** Elements whose text a reader does not see in the line. */
const UNSEEN = new Set(['annotation', 'note', 'frame', 'number', 'script', 'event-listeners', 'ruby-text']);

export interface RunReader {
  styles: Styles;
  /** Is offered each element that is not plain text, such as a note or a frame. Undefined leaves it to the default. */
  element?(element: XmlElement): Inline[] | undefined;
  /** The marks of a span, where they are not just those of its style. */
  marks?(style: Style): Marks;
}

/** The inlines of a `text:p` or `text:h`. `marks` are those that it has from its own style. */
export function readRuns(paragraph: XmlElement, reader: RunReader, marks: Marks = {}): Inline[] {
  const inlines: Inline[] = [];
  addAll(paragraph, reader, marks, inlines);
  return inlines;
}

function addAll(parent: XmlElement | undefined, reader: RunReader, marks: Marks, out: Inline[]): void {
  for (const node of parent?.children ?? []) add(node, reader, marks, out);
}

function add(node: XmlNode, reader: RunReader, marks: Marks, out: Inline[]): void {
  if (typeof node === 'string') return void out.push(text(node.replace(/\s{2,}|[\t\n\r]/g, collapsed), marks));
  switch (node.local) {
    case 'span': {
      const style = reader.styles.get('text', attribute(node, 'text:style-name'));
      if (style.properties.display === 'none') return;
      if (style.symbolFont && node.children.every((inner) => typeof inner === 'string')) {
        return void out.push(text(privateSymbolText(textOf(node), style.symbolFont), marks));
      }
      return addAll(node, reader, { ...marks, ...(reader.marks?.(style) ?? style.marks) }, out);
    }
    case 's':
      return void out.push(text(' '.repeat(count(node, 'text:c', MAX_SPACES)), marks));
    case 'tab':
      return void out.push(text('\t', marks));
    case 'line-break':
      return void out.push({ type: 'break' });
    case 'a': {
      if (node.name === 'draw:a') break;
      const url = attribute(node, 'xlink:href');
      if (!url || url.startsWith('#')) return addAll(node, reader, marks, out);
      return void out.push({ type: 'link', url, inlines: readRuns(node, reader, marks) });
    }
    case 'ruby':
      addAll(child(node, 'ruby-base'), reader, marks, out);
      out.push(text('('));
      addAll(child(node, 'ruby-text'), reader, {}, out);
      return void out.push(text(')'));
    case 'hidden-text':
      if (attribute(node, 'text:is-hidden') !== 'true') addAll(node, reader, marks, out);
      return;
  }
  const special = reader.element?.(node);
  if (special) return special.forEach((inline) => out.push(inline));
  // What is left is a field, which holds the text that it last showed.
  if (!UNSEEN.has(node.local)) addAll(node, reader, marks, out);
}

/** Only XML's own white space collapses; no-break and ideographic spaces are content. */
const collapsed = (spaces: string) => spaces.replace(/[ \t\n\r]+/g, ' ');

/** A repeat or span attribute, from 1 to `most`. */
export const count = (element: XmlElement, name: string, most = Number.MAX_SAFE_INTEGER): number =>
  Math.min(Math.max(parseInt(attribute(element, name) ?? '1', 10) || 1, 1), most);
