import { bytesIn, charsIn, type Address, type Run } from './run.js';

/** What a reader needs of a document. */
export interface RunSource {
  signal?: AbortSignal;
  cached(address: Address): Run | undefined;
  read(starts: Address[], chars: number, ahead: boolean): Promise<{ runs: Run[]; ms: number }>;
  /** How many jobs are worth running at once, for work of this length. */
  lanes(remainingMs: number): number;
}

export interface Demand {
  /** About how much Markdown the caller will take. Parts are read ahead only that far. */
  chars?: number;
  /** The `performance.now()` at which to give up waiting. Jobs under way still end in the cache. */
  deadline?: number;
}

/** Thrown by a reader whose deadline has passed. */
export class OutOfTime extends Error {}

const JOB_MS = 50;
/** Cached runs come without a wait, so after this long other calls are given the event loop. */
const TURN_MS = 8;
/** What a part is taken to cost before any is measured, and how much of the first job may be loading and sampling. */
const ASSUMED_MS_PER_PART = 5;
const WARM_UP_MS = 300;
const MOST_PARTS_PER_JOB = 64;
const MOST_PARTS_AHEAD = 512;
const MOST_BYTES_AHEAD = 16 * 1024 * 1024;
/** Front pages are often nearly empty, and say little about the pages that follow. */
const LEAST_CHARS_PER_PART = 2000;

const keyOf = ({ part, run }: Address) => `${part} ${run}`;

/** Yields the runs of some parts in order, while workers convert the next ones. */
export class ReadAhead {
  readonly #source: RunSource;
  readonly #parts: readonly number[];
  readonly #deadline: number;
  /** Runs that have arrived and not been yielded. The cache may be too small to hold them. */
  readonly #ready = new Map<string, Run>();
  /** For each part, the first run that has not arrived; Infinity once all have. */
  readonly #nextRun = new Map<number, number>();
  readonly #claimed = new Set<number>();
  readonly #measured = { parts: 0, ms: 0, chars: 0, jobs: 0 };
  #wantedChars: number;
  #readyBytes = 0;
  #at = 0;
  #jobs = 0;
  #ended = false;
  #failure: { reason: unknown } | undefined;
  #wake: (() => void) | undefined;

  constructor(source: RunSource, parts: readonly number[], { chars = Infinity, deadline = Infinity }: Demand) {
    this.#source = source;
    this.#parts = parts;
    this.#wantedChars = chars;
    this.#deadline = deadline;
  }

  async *runs(firstRun = 0): AsyncGenerator<Run> {
    try {
      let rested = performance.now();
      for (let run = firstRun; this.#at < this.#parts.length;) {
        const next = await this.#take({ part: this.#parts[this.#at]!, run });
        this.#wantedChars -= charsIn(next);
        run = next.last ? 0 : run + 1;
        if (next.last) this.#at++;
        yield next;
        if (performance.now() - rested < TURN_MS) continue;
        await new Promise(setImmediate);
        this.#source.signal?.throwIfAborted();
        rested = performance.now();
      }
    } finally {
      this.#ended = true;
    }
  }

  async #take(address: Address): Promise<Run> {
    for (;;) {
      const arrived = this.#ready.get(keyOf(address));
      if (arrived) {
        this.#ready.delete(keyOf(address));
        this.#readyBytes -= bytesIn(arrived);
        this.#fillLanes();
        return arrived;
      }
      const cached = this.#source.cached(address);
      if (cached) {
        this.#advance(cached);
        return cached;
      }
      if (this.#failure) throw this.#failure.reason;
      if (performance.now() >= this.#deadline) throw new OutOfTime();
      if (!this.#claimed.has(address.part)) {
        this.#nextRun.set(address.part, address.run);
        this.#launch([address, ...this.#unclaimed(1)].slice(0, this.#batchSize()));
      }
      this.#fillLanes();
      await this.#anyJob();
    }
  }

  #anyJob(): Promise<void> {
    return new Promise((resolve) => {
      const left = this.#deadline - performance.now();
      const timer = Number.isFinite(left) ? setTimeout(resolve, left + 1) : undefined;
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  #fillLanes(): void {
    if (this.#ended || this.#failure) return;
    const lanes = this.#source.lanes(this.#msPerPart() * (this.#horizon() - this.#at));
    while (this.#jobs < lanes && this.#readyBytes < MOST_BYTES_AHEAD) {
      const starts = this.#unclaimed(0).slice(0, this.#batchSize(lanes));
      if (starts.length === 0) return;
      this.#launch(starts);
    }
  }

  /** The index of the first part that the caller will probably not reach. */
  #horizon(): number {
    const { parts, chars } = this.#measured;
    if (this.#wantedChars === Infinity) return this.#parts.length;
    if (parts === 0) return this.#at;
    const expected = Math.floor(this.#wantedChars / Math.max(LEAST_CHARS_PER_PART, chars / Math.max(1, parts)));
    return Math.min(this.#parts.length, this.#at + Math.max(0, expected));
  }

  /** Where to go on in the next parts that nobody is reading, from `skip` parts after the current one. */
  #unclaimed(skip: number): Address[] {
    const starts: Address[] = [];
    const end = Math.min(this.#horizon(), this.#at + MOST_PARTS_AHEAD);
    for (let i = this.#at + skip; i < end && starts.length < MOST_PARTS_PER_JOB; i++) {
      const part = this.#parts[i]!;
      const run = this.#nextRun.get(part) ?? 0;
      if (run !== Infinity && !this.#claimed.has(part) && !this.#source.cached({ part, run })) {
        starts.push({ part, run });
      }
    }
    return starts;
  }

  #msPerPart(): number {
    const { ms, parts } = this.#measured;
    return (ms + ASSUMED_MS_PER_PART) / (parts + 1);
  }

  #batchSize(lanes = 1): number {
    if (this.#measured.parts === 0) return 1;
    const share = Math.ceil((this.#horizon() - this.#at) / lanes / lanes);
    return Math.max(1, Math.min(Math.floor(JOB_MS / this.#msPerPart()), share, MOST_PARTS_PER_JOB));
  }

  #launch(starts: Address[]): void {
    for (const { part } of starts) this.#claimed.add(part);
    this.#source
      .read(starts, this.#wantedChars, this.#jobs++ > 0)
      .then(
        ({ runs, ms }) => this.#receive(runs, ms),
        (reason: unknown) => (this.#failure ??= { reason }),
      )
      .finally(() => {
        this.#jobs--;
        for (const { part } of starts) this.#claimed.delete(part);
        this.#fillLanes();
        this.#wake?.();
      })
      .catch((reason: unknown) => (this.#failure ??= { reason }));
  }

  #receive(runs: Run[], ms: number): void {
    this.#measured.ms += this.#measured.jobs++ === 0 ? Math.max(0, ms - WARM_UP_MS) : ms;
    for (const run of runs) {
      this.#measured.chars += charsIn(run);
      if (run.last) this.#measured.parts++;
      // The caller may have had it from the cache meanwhile.
      if (run.run < (this.#nextRun.get(run.part) ?? 0)) continue;
      this.#advance(run);
      this.#ready.set(keyOf(run), run);
      this.#readyBytes += bytesIn(run);
    }
  }

  #advance({ part, run, last }: Run): void {
    this.#nextRun.set(part, Math.max(this.#nextRun.get(part) ?? 0, last ? Infinity : run + 1));
  }
}
