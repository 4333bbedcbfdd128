/** The main part in small batches, so that few elements are alive at a time and the start needs none of the rest. */
import { ConversionError } from '../../document/diagnostics.js';
import { LOOKS } from '../ooxml/markup.js';
import type { Part } from '../ooxml/package.js';
import { child, treeReader, type XmlElement, type XmlNode } from '../shared/xml.js';
import { joinsNext } from './prepare.js';
import { startsAfresh } from './tables.js';

export interface Batch {
  nodes: XmlNode[];
  /** The last node is the start of a table, which goes on in the first node of the next batch. */
  endsWithinTable: boolean;
}

/** Characters of XML that are parsed at a time. */
const SLICE_CHARS = 16 * 1024;
/** Only so many of the newest nodes are tried as the end of a batch, which keeps the search linear. */
const LOOKBACK = 8;

export function* bodyBatches(main: Part): Generator<Batch> {
  const xml = main.text();
  const reader = treeReader(main.name, LOOKS);
  const body = () => child(reader.top, 'document', 'body')?.children;
  for (let at = 0; at < xml.length; at += SLICE_CHARS) {
    const batch = takeFinished(body() ?? []);
    if (batch.nodes.length > 0) yield batch;
    reader.write(xml.slice(at, at + SLICE_CHARS));
  }
  reader.end();
  const nodes = body();
  if (!nodes) {
    throw new ConversionError(
      'XmlParseError',
      'no_body',
      `${main.name} has no document body.`,
      'Open the file in Word and save it again.',
    );
  }
  yield { nodes, endsWithinTable: false };
}

/** Removes what can be read without what follows. The last node, and its last child, may still be open. */
function takeFinished(body: XmlNode[]): Batch {
  const last = body.at(-1);
  if (typeof last === 'object' && last.local === 'tbl') {
    const rows = last.children.splice(0, lastFinished(last.children, startsAfresh) ?? 0);
    if (rows.length > 0) {
      return { nodes: [...body.splice(0, body.length - 1), { ...last, children: rows }], endsWithinTable: true };
    }
  }
  const end = lastFinished(body, (node) => node.local === 'tbl' || (node.local === 'p' && !joinsNext(node)));
  return { nodes: end === undefined ? [] : body.splice(0, end + 1), endsWithinTable: false };
}

function lastFinished(nodes: XmlNode[], matches: (element: XmlElement) => boolean): number | undefined {
  for (let i = nodes.length - 2; i >= Math.max(0, nodes.length - LOOKBACK); i--) {
    const node = nodes[i]!;
    if (typeof node !== 'string' && matches(node)) return i;
  }
  return undefined;
}
