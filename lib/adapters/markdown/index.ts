import type { Block } from '../../document/tree.js';
import type { Open, ReadContext } from '../adapter.js';
import { pageBlocks } from '../html/blocks.js';
import type { Host } from '../html/host.js';
import { find, wordsOf } from '../html/dom.js';
import { resolveUrl } from '../html/urls.js';
import { findNotes } from '../html/notes.js';
import { dataAsset } from '../html/pictures.js';
import { pageRuns } from '../html/runs.js';
import { Styles } from '../html/styles.js';
import { withoutColours } from '../shared/listing.js';
import { decodeText } from '../shared/text.js';
import type { XmlElement } from '../shared/xml.js';
import { parseMarkdown } from './parse.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?=(?:#.*\n)*(?:["\w][^\n:=]*[:=]|\[))[^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;

export const open: Open = async (input, opening) => {
  const source = withoutColours(await decodeText(input, opening.options, opening)).replace(/\r\n?/g, '\n');
  const [whole = '', fence, matter = ''] = FRONT_MATTER.exec(source) ?? [];
  const root = parseMarkdown(source.slice(whole.length));
  const title = /^title *[:=] *(["']?)(.+)\1$/m.exec(matter)?.[2] ?? wordsOf(find(root, ({ local }) => local === 'h1'));
  return {
    info: { title: title || undefined, metadata: {}, parts: [{}] },
    read(_, context) {
      const front: Block[] = matter
        ? [{ type: 'code_block', lang: fence === '---' ? 'yaml' : 'toml', content: matter }]
        : [];
      return pageRuns([...front, ...pageBlocks(root, markdownHost(root, context, input.url))]);
    },
    asset: (name) => dataAsset(root, name),
  };
};

/** Links within the file stay, since a heading's address comes from its words. */
export function markdownHost(root: XmlElement, context: ReadContext, base?: string, notePrefix = ''): Host {
  return {
    context,
    styles: new Styles([]),
    notes: findNotes(root, notePrefix),
    link: (href) => (href.startsWith('#') ? href : resolveUrl(href, base)),
    image: (source) => resolveUrl(source, base),
  };
}
