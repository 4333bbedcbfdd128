/** XML means nothing without its vocabulary, so all but news feeds is shown as written. */
import { ConversionError } from '../../document/diagnostics.js';
import type { Open, ReadContext } from '../adapter.js';
import { linesOf, listingRuns } from '../shared/listing.js';
import { decodeText } from '../shared/text.js';
import { localName, parseXml, xmlReader } from '../shared/xml.js';

/** A longer line was written by a program, and is cut between its elements. */
const LINE_CHARS = 1000;
const FILLED_CHARS = 100;
const FEED_ROOT = /^(?:rss|feed)$/;

export const open: Open = async (input, context) => {
  const source = await decodeText(input, { ...context.options, markup: true }, context);
  if (FEED_ROOT.test(rootName(source.trimStart(), input.name || 'The input', context) ?? '')) {
    const { openFeed } = await import('./feed.js');
    const feed = openFeed(parseXml(source.trimStart(), 'The feed'), input.url);
    if (feed) return feed;
  }
  return { info: { metadata: {}, parts: [{}] }, read: () => listingRuns(shortLines(source), 'xml') };
};

/** The root's name, if the whole can be parsed. Declared entities are never expanded, and are no fault. */
function rootName(source: string, name: string, context: ReadContext): string | undefined {
  let root: string | undefined;
  const reader = xmlReader(name, { open: (name) => void (root ??= localName(name)), close() {}, text() {} });
  try {
    reader.write(source);
    reader.end();
    return root;
  } catch (error) {
    if (!(error instanceof ConversionError) || error.code !== 'bad_xml') throw error;
    if (!(error.message.includes('entity') && source.includes('<!DOCTYPE'))) {
      const hint = 'It is shown as written. Check whether it is damaged or cut short.';
      context.warn(error.code, error.message, { category: error.category, hint });
    }
    return undefined;
  }
}

function* shortLines(source: string): Generator<string> {
  for (const line of linesOf(source)) {
    let from = 0;
    const boundary = /(?:<\/[\w:.-]+|\/)>(?=<[^/])/g;
    while (line.length > LINE_CHARS) {
      boundary.lastIndex = from + FILLED_CHARS;
      if (!boundary.test(line)) break;
      yield line.slice(from, boundary.lastIndex);
      from = boundary.lastIndex;
    }
    yield line.slice(from);
  }
}
