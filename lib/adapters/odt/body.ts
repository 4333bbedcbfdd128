/** The body of an OpenDocument text as it is parsed, so that its start needs none of the rest. */
import { bodyOf, CONTENT, contentText, type OdfFile } from '../odf/package.js';
import { child, elements, treeReader, type XmlElement } from '../shared/xml.js';

/** Characters of XML that are parsed at a time. */
const SLICE_CHARS = 32 * 1024;

export interface Body {
  /** The root, which holds the automatic styles. */
  root: XmlElement;
  /** The first elements of the body: up to `count` of them. */
  opening: XmlElement[];
  /** Every element of the body. Those that have been taken are let go. */
  all: Iterable<XmlElement>;
}

export function openBody(file: OdfFile, count: number): Body {
  if (file.flat) {
    const all = elements(bodyOf(file.flat, 'text'));
    return { root: file.flat, opening: all.slice(0, count), all };
  }
  const xml = contentText(file.zip);
  const reader = treeReader(CONTENT);
  const root = () => elements(reader.top)[0]!;
  const nodes = () => child(root(), 'body', 'text')?.children ?? [];
  let at = 0;
  /** Whether anything was left to parse. */
  const parseMore = () => {
    if (at > xml.length) return false;
    reader.write(xml.slice(at, (at += SLICE_CHARS)));
    if (at > xml.length) reader.end();
    return true;
  };
  /** The last node may still be open. */
  const takeFinished = () => {
    const finished = nodes().splice(0, nodes().length - Number(at <= xml.length));
    return finished.filter((node) => typeof node !== 'string');
  };

  while (nodes().length <= count && parseMore());
  bodyOf(root(), 'text');
  const first = takeFinished();
  function* all(): Generator<XmlElement> {
    yield* first;
    while (parseMore()) yield* takeFinished();
  }
  return { root: root(), opening: first.slice(0, count), all: all() };
}
