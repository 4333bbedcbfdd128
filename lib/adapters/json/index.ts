import { messageOf } from '../../document/diagnostics.js';
import type { Open, ReadContext } from '../adapter.js';
import { linesOf, listingRuns } from '../shared/listing.js';
import { decodeText } from '../shared/text.js';
import { layOut, onOneLine } from './layout.js';

const HINT = 'Nothing is left out. Check whether the file is damaged or cut short.';
/** Bad lines of a JSON Lines file that are named one by one. */
const NAMED_LINES = 5;

export const open: Open = async (input, opening) => {
  const source = await decodeText(input, opening.options, opening);
  return {
    info: { metadata: {}, parts: [{}] },
    read: (_, context) => listingRuns(jsonLines(source, context), 'json'),
  };
};

function faultIn(json: string): string | undefined {
  try {
    JSON.parse(json);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/\s+/g, ' ');
  }
}

function jsonLines(source: string, context: ReadContext): Iterable<string> {
  const fault = faultIn(source);
  if (!fault) return layOut(source);
  const [first = ''] = linesOf(source.trimStart());
  if (!faultIn(first)) return records(source, context);
  context.warn('invalid_json', `The file is not strict JSON (${fault}), so it is shown as written.`, { hint: HINT });
  return linesOf(source);
}

/** JSON Lines: a value on each line. */
function* records(source: string, context: ReadContext): Generator<string> {
  let number = 0;
  let faults = 0;
  for (const line of linesOf(source)) {
    number++;
    if (!line.trim()) continue;
    const fault = faultIn(line);
    if (fault && ++faults <= NAMED_LINES) {
      context.warn('invalid_json', `Line ${number} is not JSON (${fault}), so it is shown as written.`, { hint: HINT });
    }
    yield fault ? line : onOneLine(line);
  }
}
