import type { Pass } from './pass.js';

const DEEPEST = 6;

export const headingLevels: Pass = {
  step: 'heading_levels',
  description: 'Keeps levels within 1 to 6, and closes gaps in documents that have a single part.',

  run(block, trace, { openHeadings }) {
    if (block.type !== 'heading') return undefined;
    const written = Math.round(block.level) || 1;
    while (openHeadings?.length && openHeadings.at(-1)!.written >= written) openHeadings.pop();
    const parent = openHeadings?.at(-1);
    const given = Math.max(1, Math.min(written, DEEPEST, parent ? parent.given + 1 : DEEPEST));
    openHeadings?.push({ written, given });
    if (given === block.level) return undefined;
    const reason =
      parent && parent.given < DEEPEST
        ? `level ${written} directly under a level ${parent.given} heading left a gap`
        : `level ${written} is outside 1 to ${DEEPEST}`;
    trace?.(reason, `level ${written}`, `level ${given}`);
    block.level = given;
    return undefined;
  },

  kept: (block) => (block.type === 'heading' ? `level ${block.level} is within 1 to ${DEEPEST}` : undefined),
};
