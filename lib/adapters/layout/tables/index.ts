/**
 * Finds the tables of a page. Tags, grids of lines, stacks of rules and bare alignment each propose regions, the
 * surest first; every region is laid out as a grid in the same way and then judged.
 */

import type { Table } from '../../../document/tree.js';
import { holdsCentre, union } from '../geometry.js';
import type { Box, PageContent, Word } from '../page.js';
import { alignedRegions } from './aligned.js';
import { tableBlock } from './block.js';
import { edgesBetween, REACH, type Edge } from './edges.js';
import { factsOf } from './facts.js';
import { findFigures } from './figures.js';
import { layOut } from './grid.js';
import { withRepeatedHeads } from './growth.js';
import { objectionTo } from './judge.js';
import { latticeRegions, latticesOf, type Lattice } from './lattices.js';
import { wordsOf } from './lines.js';
import { partAtRepeatedHeads } from './repeats.js';
import { Sheet, type Region } from './sheet.js';
import { stackRegions, stacksOf } from './stacks.js';
import { taggedTables } from './tagged.js';

export interface FoundTable {
  box: Box;
  /** Each is in exactly one cell, but for dot leaders and typed or misread rules, which are left out. */
  words: Word[];
  block: Table;
}

export interface PageTables {
  tables: FoundTable[];
  /** What lined up like a table and is none. */
  rejected: { box: Box; reason: string }[];
  /** Charts and diagrams. */
  figures: Box[];
  /** The words that are in no table. */
  rest: Word[];
}

type Found = Omit<PageTables, 'rest'>;

/** Where a page's text starts, below any running head, as shares of its height. */
const TEXT_TOP = { from: 0.065, to: 0.12 };

export function findTables(page: PageContent): PageTables {
  const sheet = new Sheet(page);
  const stacks = stacksOf(sheet.edges.level);
  const found: Found = { tables: [], rejected: [], figures: findFigures(page, sheet, stacks) };
  for (const proposed of regionsOf(page, sheet, stacks)) {
    for (const region of partAtRepeatedHeads(proposed)) consider(region, sheet, found);
  }
  const isSettled = ({ box }: { box: Box }) => found.tables.some((table) => holdsCentre(table.box, box));
  const rejected = found.rejected.filter((candidate) => !isSettled(candidate));
  return { tables: found.tables, rejected, figures: found.figures, rest: sheet.freeWords() };
}

function consider(region: Region, sheet: Sheet, found: Found): void {
  const { source, box, lines } = region;
  const fewestRows = mayBeCarriedOver(region, sheet) ? 1 : 2;
  if (lines.length < fewestRows) return;
  const grid = layOut(region, sheet);
  if (grid.rows < fewestRows || (grid.columns < 2 && source !== 'frame')) return;
  const candidate = { source, box, lines, grid };
  const reason = objectionTo(factsOf(candidate, sheet, found.figures));
  if (reason) {
    found.rejected.push({ box, reason });
    return;
  }
  const words = wordsOf(lines);
  sheet.take(words);
  found.tables.push({ box, words, block: tableBlock(candidate) });
}

/** One ruled or tagged row at the top of the text may be the last of the table on the page before. */
function mayBeCarriedOver({ source, box }: Region, sheet: Sheet): boolean {
  const depth = box.top / sheet.height;
  return (source === 'grid' || source === 'tags') && depth > TEXT_TOP.from && depth < TEXT_TOP.to;
}

/** As an inner generator it would get a hidden class for each page, which keeps the page until a full collection. */
function* inLattices(sheet: Sheet, lattices: Lattice[], kind: Lattice['kind']): Generator<Region> {
  for (const lattice of lattices) if (lattice.kind === kind) yield* latticeRegions(sheet, lattice, lattices);
}

/** Lazy, so that each finder sees only the words that the tables before it have left. */
function* regionsOf(page: PageContent, sheet: Sheet, stacks: Edge[][]): Generator<Region> {
  for (const words of taggedTables(page.words)) {
    const box = withRepeatedHeads(sheet, union(words));
    yield { source: 'tags', box, lines: sheet.linesIn(box) };
  }
  const { level } = sheet.edges;
  const lattices = latticesOf(sheet.edges);
  yield* inLattices(sheet, lattices, 'grid');
  const drawn = level.filter((edge) => edge.drawn);
  for (const stack of drawn.length < level.length ? stacksOf(drawn) : stacks) yield* stackRegions(sheet, stack);
  yield* inLattices(sheet, lattices, 'shading');
  const isNew = ({ at }: Edge) => !edgesBetween(level, at - REACH, at + REACH).some((edge) => edge.drawn);
  for (const stack of stacks) if (stack.some(isNew)) yield* stackRegions(sheet, stack);
  yield* inLattices(sheet, lattices, 'frame');
  yield* alignedRegions(sheet);
}
