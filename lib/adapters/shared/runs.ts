import type { Block } from '../../document/tree.js';

const RUN_BLOCKS = 400;

/** Groups the blocks of a long part into runs, taking no more from `blocks` than the next run needs. */
export function* inRuns(blocks: Iterable<Block>): Generator<Block[]> {
  let run: Block[] = [];
  for (const block of blocks) {
    if (run.push(block) < RUN_BLOCKS) continue;
    yield run;
    run = [];
  }
  if (run.length > 0) yield run;
}
