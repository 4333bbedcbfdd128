/** Tells tables from the other things that line up. A false table destroys more than a missed one. */

import type { Facts, Objection } from './facts.js';
import * as flaw from './flaws.js';
import * as like from './lookalikes.js';
import type { Region } from './sheet.js';

const PROSE = [like.proseAcross, like.proseRunningOn];
const UNWALLED = [like.chart, flaw.tiny, flaw.scattered, flaw.wordless, ...PROSE, like.proseColumns, like.textBlocks];
const LISTS = [like.list, like.listsAbreast, like.contents, like.code];
const UNTIDY = [flaw.crowded, flaw.ragged];

/** The less a region is marked out, the more objections it must meet. */
const OBJECTIONS: Record<Region['source'], Objection[]> = {
  tags: [flaw.undivided, like.contents, like.pageLayout],
  grid: [flaw.undivided, like.chart, flaw.scattered, ...PROSE],
  shading: [flaw.undivided, ...UNWALLED],
  frame: [like.chart, flaw.framedText],
  rules: [flaw.undivided, ...LISTS, ...UNWALLED, ...UNTIDY],
  alignment: [
    flaw.undivided,
    like.otherwiseTagged,
    ...LISTS,
    flaw.slight,
    like.definitions,
    like.equations,
    ...UNWALLED,
    flaw.piled,
    ...UNTIDY,
  ],
};

/** Why a candidate is no table; undefined if it is one. */
export function objectionTo(facts: Facts): string | undefined {
  for (const objection of OBJECTIONS[facts.source]) {
    const reason = objection(facts);
    if (reason) return reason;
  }
  return undefined;
}
