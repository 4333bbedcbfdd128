import type { Block } from '../tree.js';

/** Records a change as it is made. A pass gets none when nobody will ask what changed. */
export type Trace = (reason: string, before?: string, after?: string) => void;

/** What a pass remembers from one block of a part to the next. */
export interface PartState {
  /** The headings that enclose the current block, or undefined where other parts share the scale of levels. */
  openHeadings?: { written: number; given: number }[];
}

export interface Pass {
  readonly step: string;
  readonly description: string;
  /** Changes one block in place, or returns what replaces it. The blocks inside it have been through every pass. */
  run(block: Block, trace: Trace | undefined, state: PartState): Block[] | undefined;
  /** Why a normalized block needs nothing from this pass, or undefined if the pass is not about its kind. */
  kept(block: Block): string | undefined;
}
