import { heading } from '../document/tree.js';
import type { Document } from './engine.js';
import { isWithin } from './extent.js';
import { OutOfTime, type Demand } from './read-ahead.js';
import { positionOf, toEntry } from './run.js';
import { allHeadings, outlineSections, SectionPath, visibleParts, type Section } from './sections.js';
import type { Scope } from './selection.js';
import type { Piece } from './stitcher.js';

export interface OutlineItem extends Section {
  /** 1 for a section that no other encloses, whatever its level. */
  depth: number;
}

/** A flowing document up to this size has its headings read for an outline, which takes well under a second. */
const QUICK_READ_BYTES = 2 * 1024 * 1024;
const QUICK_READ_MS = 3000;

function withDepths(sections: Section[]): OutlineItem[] {
  const path = new SectionPath();
  return sections.map((section) => {
    path.enter(section);
    return { ...section, depth: path.sections.length };
  });
}

/** The outline that can be had at once. */
export async function quickOutline(document: Document): Promise<OutlineItem[]> {
  const own = await document.outline();
  if (own.length > 0 || !document.format.headings || document.target.snapshot.size > QUICK_READ_BYTES) {
    return withDepths(outlineSections(own));
  }
  try {
    return withDepths(
      await allHeadings(document, visibleParts(document), { deadline: performance.now() + QUICK_READ_MS }),
    );
  } catch (error) {
    if (error instanceof OutOfTime) return [];
    throw error;
  }
}

/** The outline of a selection: the document's own where it has one, else its headings. */
export async function fullOutline(
  document: Document,
  { parts, extent }: Scope,
  demand: Demand,
): Promise<OutlineItem[]> {
  const selected = new Set(parts);
  const own = extent ? [] : outlineSections(await document.outline());
  if (own.length > 0) return withDepths(own.filter(({ part }) => selected.has(part)));
  const isInside = ({ id }: Section) => !extent || isWithin(extent, positionOf(id)!);
  return withDepths((await allHeadings(document, parts, demand)).filter(isInside));
}

/** Outline items as heading pieces, so that they are windowed like any blocks. */
export function outlinePieces({ info }: Document, items: OutlineItem[]): Piece[] {
  return items.map(({ id, title, level, part }) => {
    const reason = positionOf(id)
      ? `a level ${level} heading`
      : `listed at level ${level} in the document's own outline`;
    const block = { ...heading(level, title, reason), id, provenance: info.parts[part]?.provenance };
    return { id, markdown: '', entry: toEntry(block, '', undefined), runs: [], anchor: { part: 0, run: 0 } };
  });
}
