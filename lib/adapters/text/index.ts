import type { Open } from '../adapter.js';
import { linesOf, listingRuns, withoutColours } from '../shared/listing.js';
import { decodeText } from '../shared/text.js';
import { languageOf } from './languages.js';
import { plainRuns } from './plain.js';

export const open: Open = async (input, context) => {
  const source = withoutColours(await decodeText(input, context.options, context));
  const language = languageOf(input.name, source);
  return {
    info: { metadata: {}, parts: [{}] },
    read: () => (language ? listingRuns(linesOf(source), language) : plainRuns(source)),
  };
};
