import type { Open, ReadContext } from '../adapter.js';
import { decodeText } from '../shared/text.js';
import { child } from '../shared/xml.js';
import { pageBlocks } from './blocks.js';
import { removeFurniture, type Removal } from './content.js';
import { readHead } from './head.js';
import { webHost } from './host.js';
import { parseHtml } from './parse.js';
import { dataAsset } from './pictures.js';
import { pageRuns } from './runs.js';

export const open: Open = async (input, { options }) => {
  const source = await decodeText(input, { ...options, markup: true });
  const root = parseHtml(source, /^\s*<\?xml/.test(source) || /\.xht(?:ml)?$/i.test(input.name));
  const head = readHead(root);
  const body = child(root, 'body');
  const removals = body && !options.wholePage ? removeFurniture(body) : [];
  return {
    info: { title: head.title, metadata: head.metadata, parts: [{}] },
    read(_, context) {
      report(removals, context);
      const blocks = pageBlocks(root, webHost(root, head, input.url, context));
      if (blocks.length === 0 && /<script/i.test(source)) {
        context.warn('scripted_page', 'The page has no text of its own: its scripts, which are never run, make it.', {
          hint: 'Open it in a browser, and save or print it from there.',
        });
      }
      return pageRuns(blocks);
    },
    asset: (name) => dataAsset(root, name),
  };
};

function report(removals: Removal[], context: ReadContext): void {
  const totals = new Map<string, number>();
  for (const { what, chars } of removals) if (chars > 0) totals.set(what, (totals.get(what) ?? 0) + chars);
  if (totals.size === 0) return;
  const list = [...totals].map(([what, chars]) => `${what} (${chars.toLocaleString('en')} characters)`).join(', ');
  context.warn('page_furniture', `Left out of the page: ${list}. Set whole_page to keep them.`, { level: 'Info' });
}
