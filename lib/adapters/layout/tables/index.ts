/**
 * Finds the tables of a page. Tags, grids of lines, stacks of rules and bare alignment each propose regions, the
 * surest first; every region is laid out as a grid in the same way and then judged.
 */

import type { Table } from '../../../document/tree.js';
import { union } from '../geometry.js';
import type { Box, PageContent, Word } from '../page.js';
import { alignedRegions } from './aligned.js';
import { tableBlock } from './block.js';
import { edgesIn } from './edges.js';
import { findFigures } from './figures.js';
import { latticeBoxes, latticeRegions, ruleStacks, stackRegions } from './frames.js';
import { layOut } from './grid.js';
import { objectionTo } from './judge.js';
import { wordsOf } from './phrases.js';
import { Sheet, type Region } from './sheet.js';
import { taggedTables } from './tagged.js';

export interface FoundTable {
  box: Box;
  /** Each is in exactly one cell, but for dot leaders and typed rules, which are left out. */
  words: Word[];
  block: Table;
}

export interface PageTables {
  tables: FoundTable[];
  /** What lined up like a table and is none. */
  rejected: { box: Box; reason: string }[];
  /** Charts and diagrams. */
  figures: Box[];
}

export function findTables(page: PageContent): PageTables {
  const sheet = new Sheet(page);
  const found: PageTables = { tables: [], rejected: [], figures: findFigures(page, sheet) };
  for (const region of regionsOf(page, sheet)) {
    if (region.lines.length < 2) continue;
    const grid = layOut(region.lines, edgesIn(sheet.edges, region.box), region.source === 'tags');
    if (grid.rows < 2 || grid.columns < 2) continue;
    const candidate = { ...region, grid };
    const reason = objectionTo(candidate, sheet, found.figures);
    if (reason) {
      found.rejected.push({ box: region.box, reason });
      continue;
    }
    const words = wordsOf(region.lines);
    sheet.take(words);
    found.tables.push({ box: region.box, words, block: tableBlock(candidate) });
  }
  return found;
}

/** Lazy, so that each finder sees only the words that the tables before it have left. */
function* regionsOf(page: PageContent, sheet: Sheet): Generator<Region> {
  for (const words of taggedTables(page.words)) {
    const box = union(words);
    yield { source: 'tags', box, lines: sheet.linesIn(box) };
  }
  const lattices = latticeBoxes(sheet.edges);
  for (const lattice of lattices) {
    yield* latticeRegions(
      sheet,
      lattice,
      lattices.filter((other) => other !== lattice),
    );
  }
  for (const stack of ruleStacks(sheet.edges.level)) yield* stackRegions(sheet, stack);
  yield* alignedRegions(sheet);
}
