import { ConversionError, limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import { require } from './require.js';

const { SaxesParser } = require('saxes') as typeof import('saxes');

export type Attributes = Record<string, string | undefined>;

export interface XmlElement {
  /** As written, prefix included. */
  name: string;
  /** Without the prefix. */
  local: string;
  attributes: Attributes;
  children: XmlNode[];
}

export type XmlNode = XmlElement | string;

export interface XmlHandlers {
  open(name: string, attributes: Attributes): void;
  close(name: string): void;
  text(text: string): void;
}

export interface XmlReader {
  write: (chunk: string) => void;
  end: () => void;
}

export const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/**
 * A streaming reader. It expands no declared entity and loads nothing. `source` names the input in errors. Elements
 * with an `ignored` name are left out, with all that they hold.
 */
export function xmlReader(source: string, handlers: XmlHandlers, ignored?: ReadonlySet<string>): XmlReader {
  const parser = new SaxesParser({ position: false, xmlns: false });
  let depth = 0;
  /** The depth of the ignored element that is open. */
  let ignoredAt = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.nestingDepth) throw limitError('nestingDepth', `The nesting of elements in ${source}`);
    if (!ignoredAt && ignored?.has(name)) ignoredAt = depth;
    if (!ignoredAt) handlers.open(name, attributes);
  });
  parser.on('closetag', ({ name }) => {
    if (!ignoredAt) handlers.close(name);
    if (depth-- === ignoredAt) ignoredAt = 0;
  });
  const onText = (text: string) => ignoredAt || handlers.text(text);
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('error', ({ message }) => {
    const cause = `${source} is not well-formed XML at line ${parser.line}: ${message}`;
    throw new ConversionError('XmlParseError', 'bad_xml', cause, 'Open the file in its own program and save it again.');
  });
  return { write: (chunk) => void parser.write(chunk), end: () => void parser.close() };
}

/** A reader that builds elements as their text comes. The root appears among the children of `top`. */
export function treeReader(source: string, ignored?: ReadonlySet<string>): XmlReader & { top: XmlElement } {
  const top: XmlElement = { name: '', local: '', attributes: {}, children: [] };
  const stack: XmlElement[] = [];
  let current = top;
  function add(node: XmlNode): void {
    // A first push would make room for seventeen children, and most elements have one.
    if (current.children.length === 0) current.children = [node];
    else current.children.push(node);
  }
  const handlers: XmlHandlers = {
    open(name, attributes) {
      const element: XmlElement = { name, local: localName(name), attributes, children: [] };
      add(element);
      stack.push(current);
      current = element;
    },
    close() {
      current = stack.pop()!;
    },
    text: add,
  };
  const { write, end } = xmlReader(source, handlers, ignored);
  return { write, end, top };
}

/** The root element of a whole document. */
export function parseXml(xml: string, source: string, ignored?: ReadonlySet<string>): XmlElement {
  const reader = treeReader(source, ignored);
  reader.write(xml);
  reader.end();
  return elements(reader.top)[0]!;
}

/** The child elements, or those with one local name. */
export function elements(parent: XmlElement | undefined, local?: string): XmlElement[] {
  const found: XmlElement[] = [];
  if (!parent) return found;
  for (const node of parent.children) {
    if (typeof node !== 'string' && (!local || node.local === local)) found.push(node);
  }
  return found;
}

/** The first element along a path of local names. */
export function child(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  for (const local of path) parent &&= firstChild(parent, local);
  return parent;
}

function firstChild(parent: XmlElement, local: string): XmlElement | undefined {
  for (const node of parent.children) if (typeof node !== 'string' && node.local === local) return node;
  return undefined;
}

export function findChild(
  parent: XmlElement | undefined,
  matches: (element: XmlElement) => unknown,
): XmlElement | undefined {
  if (parent) for (const node of parent.children) if (typeof node !== 'string' && matches(node)) return node;
  return undefined;
}

/** The outermost elements with a local name, at any depth. */
export function descendants(parent: XmlElement | undefined, local: string, found: XmlElement[] = []): XmlElement[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === 'string') continue;
    if (node.local === local) found.push(node);
    else descendants(node, local, found);
  }
  return found;
}

/** An attribute by its name as written, or else by its local name under any prefix. */
export function attribute(
  element: { name?: string; attributes: Attributes } | undefined,
  name: string,
): string | undefined {
  if (!element) return undefined;
  const exact = element.attributes[name];
  if (exact !== undefined) return exact;
  // An element with the same prefix shows that the file uses it.
  const prefix = name.slice(0, name.indexOf(':') + 1);
  if (prefix && element.name?.startsWith(prefix)) return undefined;
  const suffix = `:${localName(name)}`;
  for (const key in element.attributes) if (key.endsWith(suffix)) return element.attributes[key];
  return undefined;
}

export function textOf(node: XmlNode | undefined): string {
  if (typeof node !== 'object') return node ?? '';
  let text = '';
  for (const inner of node.children) text += textOf(inner);
  return text;
}
