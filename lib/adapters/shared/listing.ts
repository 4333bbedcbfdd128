/** Long stretches of lines, in pieces that a window, a search hit or a cache can hold. */
import type { Block, List } from '../../document/tree.js';

/** Characters after which a code block ends at the next line end. */
const PIECE_CHARS = 16_384;
export const LIST_ITEMS = 1000;

/** The lines of `source`, found one at a time, so that a preview does not split a whole log. */
export function* linesOf(source: string): Generator<string> {
  const lineEnd = /\r\n?|\n/g;
  let start = 0;
  for (let match; (match = lineEnd.exec(source)); start = lineEnd.lastIndex) yield source.slice(start, match.index);
  if (start < source.length) yield source.slice(start);
}

/** One code block of any length, as runs that continue one another. Blank lines at its two ends are dropped. */
export function* listingRuns(lines: Iterable<string>, lang?: string): Generator<Block[]> {
  let piece: string[] = [];
  let size = 0;
  let continued = false;
  const run = (content: string): Block[] => [{ type: 'code_block', lang, content, ...(continued && { continued }) }];
  for (const line of lines) {
    const blank = line.trim() === '';
    if (blank && size === 0) continue;
    if (size >= PIECE_CHARS && !blank) {
      yield run(`${piece.join('\n')}\n`);
      [piece, size, continued] = [[], 0, true];
    }
    piece.push(line);
    size += line.length + 1;
  }
  if (size > 0) yield run(piece.join('\n').trimEnd());
}

/** A long list as several, whose numbers go on. */
export const listPieces = (list: List): List[] =>
  Array.from({ length: Math.ceil(list.items.length / LIST_ITEMS) }, (_, i) => ({
    ...list,
    start: list.ordered ? list.start + i * LIST_ITEMS : 1,
    items: list.items.slice(i * LIST_ITEMS, (i + 1) * LIST_ITEMS),
  }));

/** Text without the escape sequences with which a terminal coloured it. */
export const withoutColours = (source: string) => source.replace(/\x1b\[[\d;?]*[a-zA-Z]/g, '');
