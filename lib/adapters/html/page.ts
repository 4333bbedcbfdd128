import type { DocumentInfo, Picture, ReadContext } from '../adapter.js';
import type { Block } from '../../document/tree.js';
import { child } from '../shared/xml.js';
import { pageBlocks } from './blocks.js';
import { removeFurniture } from './content.js';
import { readHead } from './head.js';
import { removeHidden, reportRemovals } from './hidden.js';
import { findNotes } from './notes.js';
import { parseHtml } from './parse.js';
import { dataAsset } from './pictures.js';
import { parseStyleSheet, Styles } from './styles.js';
import { resolveUrl } from './urls.js';

export interface PageOptions {
  url?: string;
  /** The file's name, by which it may link to itself. */
  name?: string;
  xhtml?: boolean;
  leaveOut: 'furniture' | 'hidden' | 'nothing';
  /** The asset URL of a picture that came with the page. */
  attached?(address: string): string | undefined;
}

export interface Page extends Pick<DocumentInfo, 'title' | 'metadata'> {
  blocks(context: ReadContext): Block[];
  asset(name: string): Picture | undefined;
}

/** A page that stands alone. Links within it keep only their text, as their targets have no ids in the output. */
export function openPage(source: string, options: PageOptions): Page {
  const root = parseHtml(source, options.xhtml);
  const { title, metadata, css, base: declared } = readHead(root);
  const base = (declared && resolveUrl(declared, options.url)) || options.url;
  const isOwn = (href: string) => href.startsWith('#') || href.startsWith(`${options.name}#`);
  const body = child(root, 'body');
  const remove = { furniture: removeFurniture, hidden: removeHidden, nothing: () => [] }[options.leaveOut];
  const removals = body ? remove(body) : [];
  return {
    title,
    metadata,
    asset: (name) => dataAsset(root, name),
    blocks(context) {
      reportRemovals(removals, context);
      return pageBlocks(root, {
        context,
        styles: new Styles([parseStyleSheet(css)]),
        notes: findNotes(root, ''),
        link: (href) => (isOwn(href) ? undefined : resolveUrl(href, base)),
        image(address) {
          const url = resolveUrl(address, base);
          return options.attached?.(url ?? address) ?? (address.startsWith('cid:') ? undefined : url);
        },
      });
    },
  };
}
