import type { Block } from '../../document/tree.js';
import { linesOf } from '../shared/listing.js';
import { inRuns } from '../shared/runs.js';
import { plainRuns } from '../text/plain.js';

/** Deeper quoting keeps its marks as text. */
const QUOTE_DEPTH = 16;

/** A plain body, in which lines that start with `>` quote an earlier message. */
export function* quotingRuns(body: string, depth = 0): Generator<Block[]> {
  for (const { quoted, lines } of passages(body, depth < QUOTE_DEPTH)) {
    if (!quoted) yield* plainRuns(lines.join('\n'));
    else {
      for (const blocks of inRuns([...quotingRuns(lines.join('\n'), depth + 1)].flat())) {
        yield [{ type: 'quote', blocks }];
      }
    }
  }
}

function passages(body: string, mayQuote: boolean): { quoted: boolean; lines: string[] }[] {
  const found: { quoted: boolean; lines: string[] }[] = [];
  for (const line of linesOf(body)) {
    const quoted = mayQuote && line.startsWith('>');
    if (found.at(-1)?.quoted !== quoted) found.push({ quoted, lines: [] });
    found.at(-1)!.lines.push(quoted ? line.replace(/^> ?/, '') : line);
  }
  return found;
}
