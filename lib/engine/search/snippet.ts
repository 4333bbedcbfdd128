import { clip, oneLine, safeCut } from '../../document/excerpt.js';
import { columnNames, flatRows } from '../../document/flat.js';
import { fold } from '../../document/fold.js';
import { provenanceOfRows } from '../../document/slice.js';
import { lastParagraph } from '../../document/stitch.js';
import type { Block, Provenance, Table } from '../../document/tree.js';
import { blockText, cellText } from '../../document/walk.js';
import { blockOf } from '../run.js';
import { passagesOf } from './passages.js';
import { scan, type Query } from './query.js';
import type { Candidate } from './rank.js';

/** Share of a snippet that comes before its first match. */
const LEAD = 0.25;
const HEADER_CHARS = 30;
/** Occurrences of one term that are considered for the snippet's place. */
const MOST_OCCURRENCES = 50;

/** Where in `text` the stretch of `width` with the rarest distinct terms starts, and their weight. */
function densest(text: string, { terms }: Query, width: number): { at: number; weight: number } {
  const origins: number[] = [];
  let folded = '';
  for (const { 0: word, index } of text.matchAll(/[\0-\x7f]+|[^]/gu)) {
    const piece = fold(word);
    for (let i = 0; i < piece.length; i++) origins.push(index + Math.min(i, word.length - 1));
    folded += piece;
  }
  const found = terms.flatMap((term, t) => {
    const own: { at: number; t: number }[] = [];
    scan(term, folded, (at) => own.length < MOST_OCCURRENCES && own.push({ at: origins[at]!, t }));
    return own;
  });
  let best = { at: 0, weight: 0 };
  for (const { at } of found.toSorted((a, b) => a.at - b.at)) {
    const near = new Set(
      found.filter((other) => other.at >= at && other.at < at + width * (1 - LEAD)).map(({ t }) => t),
    );
    const weight = [...near].reduce((sum, t) => sum + terms[t]!.rarity, 0);
    if (weight > best.weight) best = { at, weight };
  }
  return best;
}

function excerpt(text: string, at: number, width: number): string {
  const wanted = Math.max(0, Math.min(at - Math.floor(width * LEAD), text.length - width));
  const wordStart = text.slice(wanted, at).search(/\s/) + 1;
  const start = wanted === 0 ? 0 : safeCut(text, wanted + wordStart);
  return clip((start > 0 ? '…' : '') + oneLine(text.slice(start, start + 4 * width)), width);
}

/** A row as `header: value` pairs. If they do not all fit, the first cell and those that match are kept. */
function rowSnippet(table: Table, y: number, query: Query, width: number): string {
  const rows = flatRows(table);
  const names = y < table.header_rows ? [] : columnNames(table, rows);
  const cells = rows[y]!.flatMap((cell, x) => {
    const text = cellText(cell);
    if (!text) return [];
    const { at, weight } = densest(text, query, width);
    const name = names[x] ?? '';
    const shown = (name && `${clip(oneLine(name), HEADER_CHARS)}: `) + excerpt(text, at, Math.floor(width / 2));
    return { shown, priority: weight > 0 ? 3 : densest(name, query, width).weight > 0 ? 2 : x === 0 ? 1 : 0 };
  });
  let left = width;
  const kept = new Set(
    cells
      .toSorted((a, b) => b.priority - a.priority)
      .filter(({ shown }, i) => (left -= shown.length + 3) >= 0 || i === 0),
  );
  const snippet = cells.flatMap((cell) => (kept.has(cell) ? cell.shown : [])).join(' | ');
  return kept.size < cells.length ? `${snippet} …` : snippet;
}

/** What a hit shows, in about `width` characters, and exactly where that is. */
export function snippetOf(
  { entry, passage, following }: Candidate,
  query: Query,
  width: number,
): { snippet: string; provenance: Provenance } {
  const block = blockOf(entry);
  if (block.type === 'table') {
    return { snippet: rowSnippet(block, passage, query, width), provenance: provenanceOfRows(block, passage, passage) };
  }
  const passages = passagesOf(block);
  const own = passages[passage]!;
  const { at } = densest(own, query, width);
  const isLast = passage === passages.length - 1;
  const goesOn = isLast && own.length < width / 2 && following && !following.heading;
  const text = [own, goesOn ? blockText(blockOf(following)) : ''].filter(Boolean).join(' — ');
  return {
    snippet: excerpt(text, at, width),
    provenance: (isLast && laterPage(block, own.length - at)) || (block.provenance ?? {}),
  };
}

/** The page of a place `fromEnd` characters before the end of a block, if that is not the page where it began. */
function laterPage(block: Block, fromEnd: number): Provenance | undefined {
  const last = lastParagraph(block);
  return last?.page_breaks?.findLast(({ offset }) => offset <= blockText(last).length - fromEnd)?.provenance;
}
