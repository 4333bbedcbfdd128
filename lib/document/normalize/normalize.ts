import { LIMITS } from '../../limits.js';
import { limitError } from '../diagnostics.js';
import { clip } from '../excerpt.js';
import type { Block } from '../tree.js';
import { containers } from '../walk.js';
import { headingLevels } from './heading-levels.js';
import { inlineWhitespace } from './inline-whitespace.js';
import { listItems } from './list-items.js';
import type { PartState, Trace } from './pass.js';
import { tableShape } from './table-shape.js';

export const PASSES = [inlineWhitespace, listItems, tableShape, headingLevels] as const;

const EXCERPT_CHARS = 80;
const LEAD_CHARS = 20;
/** Headings inside cells, items and quotes are no part of the document's outline. */
const NESTED: PartState = { openHeadings: undefined };

/** The first change that one pass made in a top-level block, and how many it made there. */
export interface Change {
  step: string;
  reason: string;
  before?: string;
  after?: string;
  count: number;
}

export interface Normalized {
  block: Block;
  changes?: Change[];
}

/** Normalizes the runs of one part, in order. It changes the blocks that it is given. */
export class Normalizer {
  readonly #state: PartState;
  readonly #traces: (Trace | undefined)[];
  #changes: Change[] | undefined;

  /** `wholeDocument` says that the part is the only one, so that gaps in its heading levels are real. */
  constructor(wholeDocument: boolean, recordsChanges = true) {
    this.#traces = PASSES.map(({ step }) => (recordsChanges ? this.#record.bind(this, step) : undefined));
    this.#state = { openHeadings: wholeDocument ? [] : undefined };
  }

  run(blocks: readonly Block[]): Normalized[] {
    const out: Normalized[] = [];
    for (const original of blocks) {
      this.#changes = undefined;
      const results = this.#normalize(original, 0);
      for (const block of results) out.push({ block, changes: this.#changes });
    }
    return out;
  }

  /** Adds what becomes of `block` to `out`. */
  #normalize(block: Block, depth: number, out: Block[] = []): Block[] {
    if (depth > LIMITS.nestingDepth) throw limitError('nestingDepth', 'The nesting of lists, quotes and tables');
    for (const container of containers(block)) {
      const blocks: Block[] = [];
      for (const inner of container.blocks) this.#normalize(inner, depth + 1, blocks);
      container.blocks = blocks;
    }
    const state = depth === 0 ? this.#state : NESTED;
    let replacement: Block[] | undefined;
    for (let i = 0; i < PASSES.length && !replacement; i++) {
      replacement = PASSES[i]!.run(block, this.#traces[i]!, state);
    }
    if (replacement) for (const result of replacement) out.push(result);
    else out.push(block);
    return out;
  }

  #record(step: string, reason: string, before?: string, after?: string): void {
    const earlier = (this.#changes ??= []).find((change) => change.step === step);
    if (earlier) earlier.count++;
    else this.#changes.push(firstChange(step, reason, before, after));
  }
}

/** Of a long text it keeps what lies around the first difference. */
function firstChange(step: string, reason: string, before?: string, after?: string): Change {
  let same = 0;
  if (before && after) while (same < before.length && before[same] === after[same]) same++;
  const from = same < EXCERPT_CHARS - LEAD_CHARS ? 0 : same - LEAD_CHARS;
  const excerpt = (value?: string) =>
    value && clip((from ? '…' : '') + value.slice(from), EXCERPT_CHARS).toWellFormed();
  return { step, reason, before: excerpt(before), after: excerpt(after), count: 1 };
}
