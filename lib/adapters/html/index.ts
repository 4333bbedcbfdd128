import type { Open } from '../adapter.js';
import { decodeText } from '../shared/text.js';
import { openPage } from './page.js';
import { pageRuns } from './runs.js';

export const open: Open = async (input, context) => {
  const { options } = context;
  const source = await decodeText(input, { ...options, markup: true }, context);
  const page = openPage(source, {
    url: input.url,
    name: input.name,
    xhtml: /^\s*<\?xml/.test(source) || /\.xht(?:ml)?$/i.test(input.name),
    leaveOut: options.wholePage ? 'nothing' : 'furniture',
  });
  return {
    info: { title: page.title, metadata: page.metadata, parts: [{}] },
    read(_, partContext) {
      const blocks = page.blocks(partContext);
      if (blocks.length === 0 && /<script/i.test(source)) {
        partContext.warn(
          'scripted_page',
          'The page has no text of its own: its scripts, which are never run, make it.',
          {
            hint: 'Open it in a browser, and save or print it from there.',
          },
        );
      }
      return pageRuns(blocks);
    },
    asset: (name) => page.asset(name),
  };
};
