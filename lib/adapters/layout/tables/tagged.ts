/** What a tagged PDF says of its tables: which words make a table, a row and a cell, but not where a cell stands. */

import { groupBy } from '../geometry.js';
import type { Tag, Word } from '../page.js';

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

/** The words of each tagged table. Those of a table within a table are the inner one's alone. */
export function taggedTables(words: Word[]): Word[][] {
  const tables = groupBy(
    words.filter((word) => word.tag),
    (word) => ancestor(cellTag(word), ['Table']),
  );
  tables.delete(undefined);
  return [...tables.values()];
}
