/** What a tagged PDF says of its tables: which words make a table, a row and a cell, but not where a cell stands. */

import { groupBy, overlapX, union } from '../geometry.js';
import type { Tag, Word } from '../page.js';
import { flatten, splitWhere } from '../tally.js';

function ancestor(tag: Tag | undefined, roles: string[]): Tag | undefined {
  while (tag && !roles.includes(tag.role)) tag = tag.parent;
  return tag;
}

const CELL_ROLES = ['TD', 'TH'];

export const cellTag = (word: Word) => ancestor(word.tag, CELL_ROLES);

export const rowTag = (word: Word) => cellTag(word)?.parent;

/** The file says that the word is part of something that only looks like a table. */
export const isTaggedOtherwise = (word: Word) =>
  ancestor(word.tag, ['TOC', 'TOCI', 'L', 'Code', 'Formula']) !== undefined;

export const isTaggedHeading = (word: Word) => ancestor(word.tag, ['H', 'H1', 'H2', 'H3']) !== undefined;

const tableOf = (tag: Tag | undefined) => ancestor(tag, ['Table']);

/**
 * The words of each tagged table, or of each piece of one that runs on into the page's next column. A table around
 * another is left out, since it only arranges it.
 */
export function taggedTables(words: Word[]): Word[][] {
  const tables = groupBy(words.filter(cellTag), (word) => tableOf(cellTag(word)));
  const outer = new Set([...tables.keys()].map((table) => tableOf(table?.parent)));
  return [...tables].flatMap(([table, own]) => {
    if (!table || outer.has(table)) return [];
    const rows = [...groupBy(own, rowTag).values()];
    return splitWhere(
      rows,
      (row, above) => overlapX(union(row), union(above)) < 0 && row[0]!.bottom < above[0]!.top,
    ).map(flatten);
  });
}
