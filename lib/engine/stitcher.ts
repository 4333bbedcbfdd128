import type { PartInfo } from '../adapters/adapter.js';
import { renderBlock, renderPageMarker, spliceCode } from '../document/markdown/render.js';
import { joinBlocks } from '../document/stitch.js';
import { blockOf, toEntry, type Address, type Entry, type Run } from './run.js';

/** One stretch of the output: a block or a page marker. */
export interface Piece {
  id: string;
  markdown: string;
  /** Left out of a page marker. */
  entry?: Entry;
  /** It goes on from the previous piece with no blank line. */
  attached?: boolean;
  /** The runs that it comes from. */
  runs: Run[];
  /** Stitching that starts at this run yields this piece and all later ones again. */
  anchor: Address;
}

/** Joined entries by their second half, so that a cached document is stitched once. */
const joins = new WeakMap<Entry, { first: Entry; joined: Entry | undefined }>();

/**
 * Turns runs into pieces, joining the blocks that cross from one to the next. A block that may go on is held back,
 * with the notes and page markers that would split it, until the next run shows whether it does.
 */
export class Stitcher {
  readonly #parts: readonly PartInfo[];
  readonly #markPages: boolean;
  #open: Piece | undefined;
  #deferred: Piece[] = [];
  #previous: Run | undefined;

  constructor(parts: readonly PartInfo[], markPages: boolean) {
    this.#parts = parts;
    this.#markPages = markPages;
  }

  /** The pieces that are complete once `entries`, which are all or some of `run`'s, have come. */
  add(run: Run, entries: readonly Entry[]): Piece[] {
    if (run.run > 0 && entries.length === 0) return [];
    const runs = [run];
    const pieces = entries.map((entry): Piece => ({
      id: entry.id,
      markdown: entry.markdown,
      entry,
      attached: entry.continued && entry.type === 'table',
      runs,
      anchor: run,
    }));
    const provenance = this.#parts[run.part]?.provenance;
    if (this.#markPages && run.run === 0 && provenance?.page_no !== undefined) {
      pieces.unshift({ id: `page-${run.part + 1}`, markdown: renderPageMarker(provenance), runs, anchor: run });
    }
    const done: Piece[] = [];
    const rest = this.#join(run, pieces, done) ?? this.flush().concat(pieces);
    const last = rest.findLastIndex(isBody);
    const mayGoOn = rest[last]?.entry!.flow?.open || (rest[last]?.entry!.type === 'code_block' && !run.last);
    this.#previous = run;
    if (!mayGoOn || !rest[last]!.runs.includes(run)) return done.concat(rest);
    this.#open = rest[last];
    this.#deferred = rest.slice(last + 1);
    return done.concat(rest.slice(0, last));
  }

  /** Whatever is still held back. */
  flush(): Piece[] {
    const held = this.#open ? [this.#open, ...this.#deferred] : [];
    this.#open = undefined;
    this.#deferred = [];
    return held;
  }

  /** If the first block of `pieces` goes on from the open one: the joined piece and all that follows it. */
  #join(run: Run, pieces: Piece[], done: Piece[]): Piece[] | undefined {
    const at = pieces.findIndex(isBody);
    const [first, second] = [this.#open, pieces[at]];
    if (!first || !second || run.part - this.#previous!.part > 1) return undefined;
    const joined = joinPieces(first, second);
    if (!joined) return undefined;
    const deferred = this.flush().slice(1);
    if (joined.length > 1) done.push(joined[0]!);
    const { anchor } = joined.at(-1)!;
    const between = pieces.slice(0, at).map((piece) => ({ ...piece, anchor }));
    const after = pieces.slice(at + 1).map((piece) => ({ ...piece, anchor }));
    return [joined.at(-1)!, ...deferred, ...between, ...after];
  }
}

const isBody = ({ entry }: Piece) => entry !== undefined && !entry.aside;

const flowsOn = (first: Entry, second: Entry) => Boolean(first.flow?.open && second.flow?.resumes);

function joinCode(first: Piece, second: Piece): Piece[] | undefined {
  const crossesPages = flowsOn(first.entry!, second.entry!);
  const halves = (crossesPages || second.entry!.continued) && spliceCode(first.markdown, second.markdown);
  if (!halves) return undefined;
  // Between the runs of one part nothing is deferred, so a replay need not go back to where the block began.
  const anchor = crossesPages ? first.anchor : first.runs[0]!;
  return [
    { ...first, markdown: halves[0] },
    { ...second, markdown: halves[1], attached: true, anchor },
  ];
}

function joinPieces(first: Piece, second: Piece): Piece[] | undefined {
  if (first.entry!.type === 'code_block' && second.entry!.type === 'code_block') return joinCode(first, second);
  const entry = joinEntries(first.entry!, second.entry!);
  if (!entry) return undefined;
  if (entry.type === 'table') {
    return [first, { ...second, entry, markdown: entry.markdown, attached: true, anchor: first.anchor }];
  }
  return [{ ...first, entry, markdown: entry.markdown, runs: [...first.runs, ...second.runs] }];
}

function joinEntries(first: Entry, second: Entry): Entry | undefined {
  if (!flowsOn(first, second)) return undefined;
  const known = joins.get(second);
  if (known?.first === first) return known.joined;
  const block = joinBlocks(blockOf(first), blockOf(second));
  const joined = block && toEntry(block, renderBlock(block), block.type === 'table' ? second.changes : first.changes);
  joins.set(second, { first, joined });
  return joined;
}
