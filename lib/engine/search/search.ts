import { clip, oneLine } from '../../document/excerpt.js';
import type { Provenance } from '../../document/tree.js';
import { OutOfTime } from '../read-ahead.js';
import { unreadPages, type Reading } from '../reading.js';
import { parseQuery } from './query.js';
import { Ranker, type Candidate } from './rank.js';
import { snippetOf } from './snippet.js';

export interface Hit {
  snippet: string;
  /** The enclosing headings, joined by ` > `. */
  section: string | null;
  /** The innermost of them, to pass as `section`. */
  section_id: string | null;
  provenance: Provenance;
  score: number;
}

export interface SearchResult {
  /** The best hits, with snippets of about `width` characters. */
  hits(width?: number): Hit[];
  /** Passages that match at all. */
  total: number;
  /** 1-based parts that were damaged, left unread by OCR or not reached in time. */
  unsearched: number[];
  outOfTime: boolean;
}

export const SNIPPET_CHARS = 220;
export const DEFAULT_HITS = 5;
const TITLE_SHARE = 0.25;

export async function search(
  reading: Reading,
  text: string,
  limit = DEFAULT_HITS,
  deadline?: number,
): Promise<SearchResult> {
  const query = parseQuery(text);
  const ranker = new Ranker(query);
  let outOfTime = false;
  try {
    for await (const pieces of reading.pieces({ deadline })) for (const { entry } of pieces) ranker.add(entry!);
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    outOfTime = true;
  }
  const { reports, scope } = reading;
  const finished = new Set(reports.filter(({ last }) => last).map(({ part }) => part));
  const failed = reports
    .filter(({ diagnostics }) => diagnostics.some(({ level }) => level === 'Error'))
    .map(({ part }) => part);
  const missed = [...failed, ...(outOfTime ? scope.parts.filter((part) => !finished.has(part)) : [])].map(
    (part) => part + 1,
  );
  const { candidates, total } = ranker.best(limit);
  return {
    hits: (width = SNIPPET_CHARS) =>
      candidates.map((candidate) => {
        const { snippet, provenance } = snippetOf(candidate, query, width);
        const { bbox: _, ...place } = provenance;
        const section_id = candidate.path.at(-1)?.id ?? null;
        return {
          snippet,
          section: pathOf(candidate, width),
          section_id,
          provenance: place,
          score: Number(candidate.score.toPrecision(3)),
        };
      }),
    total,
    unsearched: [...missed, ...unreadPages(reports.flatMap(({ ocr }) => ocr))],
    outOfTime,
  };
}

/** The innermost headings that fit half a snippet. */
function pathOf({ path }: Candidate, width: number): string | null {
  const titles = path.map(({ title }) => clip(oneLine(title), Math.ceil(width * TITLE_SHARE)));
  while (titles.length > 1 && titles.join(' > ').length > width / 2) titles.shift();
  return titles.join(' > ') || null;
}
