import { ConversionError } from '../../document/diagnostics.js';
import type { Part } from '../ooxml/package.js';
import { child, treeReader, type XmlNode } from '../shared/xml.js';
import { joinsNext } from './prepare.js';

/** Characters of XML that are parsed at a time. Their elements are gone before the next are built. */
const SLICE_CHARS = 128 * 1024;

const endsBatch = (node: XmlNode) =>
  typeof node !== 'string' && (node.local === 'p' ? !joinsNext(node) : node.local === 'tbl');

/** The paragraphs and tables of the main part, in batches, parsing no further than the next batch needs. */
export function* bodyBatches(main: Part): Generator<XmlNode[]> {
  const xml = main.text();
  const reader = treeReader(main.name);
  const body = () => child(reader.top, 'document', 'body')?.children;
  for (let at = 0; at < xml.length; at += SLICE_CHARS) {
    reader.write(xml.slice(at, at + SLICE_CHARS));
    if (at + SLICE_CHARS >= xml.length) break;
    const nodes = body() ?? [];
    // The last node may still be open, and a paragraph that runs on stays with the next.
    const end = nodes.findLastIndex((node, i) => i < nodes.length - 1 && endsBatch(node)) + 1;
    if (end > 0) yield nodes.splice(0, end);
  }
  reader.end();
  const rest = body();
  if (!rest) {
    throw new ConversionError(
      'XmlParseError',
      'no_body',
      `${main.name} has no document body.`,
      'Open the file in Word and save it again.',
    );
  }
  yield rest;
}
