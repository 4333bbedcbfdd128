import { warning } from '../../document/diagnostics.js';
import { clip, oneLine } from '../../document/excerpt.js';
import type { Provenance } from '../../document/tree.js';
import { formatPages } from '../../engine/pages.js';
import { DEFAULT_HITS, search, SNIPPET_CHARS, type Hit } from '../../engine/search/search.js';
import type { SearchDocumentArguments as Arguments } from '../../generated/schemas.js';
import { describeSource, openSource, read, underPolicy } from '../sources.js';
import type { Tool, ToolResult } from '../tool.js';
import { ceilingWarning } from '../windowed.js';

/** For the whole reply with the default number of hits, less room for its envelope. */
const REPLY_CHARS = 1800;
const LEAST_SNIPPET_CHARS = 60;
const PAGE_LIST_CHARS = 200;
const NO_HITS = 'No hits. Try fewer or other words, without quotes.';

function placeOf({ page_no, page_label, slide_no, chapter, sheet_name, range, member }: Provenance): string[] {
  const places = [
    member && `member ${member}`,
    page_no && `page ${page_no}${page_label && page_label !== String(page_no) ? `, printed ${page_label}` : ''}`,
    slide_no && `slide ${slide_no}`,
    // A book's own chapter numbers seldom agree with its spine.
    chapter && `part ${chapter}`,
    sheet_name && `sheet ${JSON.stringify(sheet_name)}`,
    range,
  ];
  return places.filter((place) => typeof place === 'string');
}

function hitLines({ snippet, section, section_id, provenance }: Hit, i: number): string {
  const where = [...placeOf(provenance), ...(section ? [`section ${section_id}: ${section}`] : [])];
  return `${i + 1}. ${oneLine(where.join('; '))}\n   ${snippet}`;
}

export const run: Tool<Arguments> = async (args, context) => {
  const { query, limit = DEFAULT_HITS } = args;
  const { maxOutputChars } = context.settings;
  const source = await openSource(args, context);
  const reading = await read(source, args, context);
  const found = await search(reading, query, limit, context.deadline);
  const reported = underPolicy(reading.diagnostics(), context.settings).filter(({ level }) => level !== 'Info');
  if (found.outOfTime) {
    reported.unshift(
      warning('out_of_time', 'Time ran out before the end.', 'Search again to go on; what was read is kept.'),
    );
  }
  const at = (scale: number): ToolResult => {
    // Snippets shrink first. Only when they are at their shortest do the last hits go.
    const width = SNIPPET_CHARS * scale;
    const count = Math.ceil(limit * Math.min(1, (2 * width) / LEAST_SNIPPET_CHARS));
    const best = found.hits(Math.ceil(Math.max(width, LEAST_SNIPPET_CHARS))).slice(0, count);
    let left = maxOutputChars + 1;
    const hits = best.filter((hit, i) => (left -= hitLines(hit, i).length + 1) >= 0);
    return {
      metadata: describeSource(source, reading.document, scale * scale),
      diagnostics: { unsearched_pages: clip(formatPages(found.unsearched), PAGE_LIST_CHARS) || null },
      stats: { hit_count: hits.length, match_count: found.total },
      reported:
        hits.length < best.length
          ? [ceilingWarning(maxOutputChars, 'Raise it to see more hits.'), ...reported]
          : reported,
      body: hits.map(hitLines).join('\n') || clip(best.length > 0 ? '' : NO_HITS, maxOutputChars),
      bodyIsExtra: true,
      extras: { hits },
    };
  };
  return { budget: REPLY_CHARS * Math.max(1, limit / DEFAULT_HITS), at };
};
