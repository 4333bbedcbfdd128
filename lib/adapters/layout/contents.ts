/** The entries of a table of contents or an index: a title, a leader or a gap, and page numbers. */

import type { Line } from './lines.js';
import { SPACE, type Span } from './spelling.js';

const PAGE = /^(?:\d{1,4}|[ivxl]{1,6})$/;
const LEADER = /(?:[.·…_．・] ?){4,}|(?:\. ){2,3}/g;
const PAGES = /^ ?(?:[A-Z]-)?[\divxlIVXL][\divxlIVXL, –-]*$/;
/** Ems between a title and its page number, where no leader joins them. */
const GAP = 2.5;

export const isPageNumber = (text: string) => PAGE.test(text);

function leaderIn(text: string): { start: number; end: number } | undefined {
  const found = text.search(LEADER) < 0 ? undefined : [...text.matchAll(LEADER)].at(-1);
  if (!found || found.index === 0) return undefined;
  const end = found.index + found[0].length;
  return PAGES.test(text.slice(end)) ? { start: found.index, end } : undefined;
}

export function isContentsEntry({ text, words, size, look }: Line): boolean {
  if (!/[\divxlIVXL]/.test(text.slice(-1))) return false;
  if (leaderIn(text)) return true;
  const title = words.at(-2);
  const page = words.at(-1);
  if (!title || !page || look.monospace) return false;
  return (
    PAGE.test(page.text) &&
    page.left - title.right > GAP * size &&
    /\p{L}[^:]$/u.test(text.slice(0, -page.text.length - 1))
  );
}

/** The line with its row of dots shortened to an ellipsis. */
export function withShortLeader(line: Line): Line {
  const leader = leaderIn(line.text);
  if (!leader) return line;
  const spans: Span[] = [];
  let at = 0;
  for (const { text, word } of line.spans) {
    const [before, after] = [text.slice(0, Math.max(leader.start - at, 0)), text.slice(Math.max(leader.end - at, 0))];
    if (before) spans.push({ text: before, word });
    if (at <= leader.start && leader.start < at + text.length) spans.push(SPACE, { text: '…', word }, SPACE);
    if (after) spans.push({ text: after, word });
    at += text.length;
  }
  return { ...line, spans };
}
