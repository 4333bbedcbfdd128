import { OCR_MODES, type DocumentInfo, type OutlineEntry, type ReadOptions } from '../adapters/adapter.js';
import { findFormat, type Format } from '../adapters/formats.js';
import { inputError, type Diagnostic } from '../document/diagnostics.js';
import { LIMITS } from '../limits.js';
import { Cache } from './cache.js';
import { ReadAhead, type Demand, type RunSource } from './read-ahead.js';
import { bytesIn, type Address, type Run } from './run.js';
import { digest, type Snapshot } from './snapshot.js';
import type { Target } from './workers/host.js';
import type { Detail } from './workers/part-reader.js';
import { Pool, type PoolOptions } from './workers/pool.js';
import type { JobArgument, JobName, JobResult, Opened } from './workers/session.js';

export interface EngineOptions extends PoolOptions {
  /** Memory for converted parts. */
  cacheBytes?: number;
}

export interface Call {
  signal?: AbortSignal;
  /** The default is `tree`. */
  detail?: Detail;
}

/** Work for which it pays to open the document in a second worker, and to start a second worker. */
const WORTH_OPENING_MS = 30;
const WORTH_STARTING_MS = 700;

/** The workers and the cache that documents share. */
export class Engine {
  readonly pool: Pool;
  readonly cache: Cache;

  constructor(options: EngineOptions = {}) {
    this.pool = new Pool(options);
    this.cache = new Cache(options.cacheBytes ?? LIMITS.cacheBytes);
  }

  /** The name of a snapshot's format, without opening it. */
  detect(snapshot: Snapshot, options: ReadOptions, { signal }: Call = {}): Promise<string> {
    return this.pool.run(targetOf(snapshot, options), 'detect', undefined, { signal });
  }

  async open(snapshot: Snapshot, options: ReadOptions, call: Call = {}): Promise<Document> {
    call.signal?.throwIfAborted();
    const target = targetOf(snapshot, options);
    const opened = await this.cache.remember(`${target.key} open`, () =>
      this.pool.run(target, 'open', undefined, call),
    );
    return new Document(this.pool, this.cache, target, opened, call);
  }

  close(): void {
    this.pool.close();
    this.cache.clear();
  }
}

function targetOf(snapshot: Snapshot, given: ReadOptions): Target {
  if (!OCR_MODES.includes(given.ocr ?? 'auto')) {
    throw inputError('bad_argument', `ocr: it must be one of ${OCR_MODES.join(', ')}.`);
  }
  const options: Required<{ [Key in keyof ReadOptions]: ReadOptions[Key] | null }> = {
    format: given.format ?? null,
    password: given.password ?? null,
    encoding: given.encoding ?? null,
    wholePage: given.wholePage ?? false,
    range: given.range ?? null,
    ocr: given.ocr ?? 'auto',
    ocrLang: given.ocrLang ?? null,
    ocrTimeoutMs: given.ocrTimeoutMs ?? null,
    ocrImages: given.ocrImages ?? false,
  };
  const { hash, name, contentType, url } = snapshot;
  const key = digest(JSON.stringify([hash, name, contentType, url, options]));
  return { key, snapshot, options: Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null)) };
}

/** One call's view of an open document. */
export class Document {
  readonly format: Format;
  readonly info: DocumentInfo;
  /** What concerns the whole document. */
  readonly diagnostics: Diagnostic[];
  readonly #pool: Pool;
  readonly #cache: Cache;
  readonly #call: Call;
  readonly #detail: Detail;

  constructor(
    pool: Pool,
    cache: Cache,
    readonly target: Target,
    opened: Opened,
    call: Call,
  ) {
    this.#pool = pool;
    this.#cache = cache;
    this.#call = call;
    this.format = findFormat(opened.format)!;
    // Page layout and OCR cost far more than keeping their tree for a later call does.
    this.#detail = call.detail === 'markdown' && this.format.drawn && cache.isOn ? 'tree' : (call.detail ?? 'tree');
    this.info = opened.info;
    this.diagnostics = opened.diagnostics;
  }

  job<Name extends JobName>(name: Name, argument: JobArgument<Name>, ahead = false): Promise<JobResult<Name>> {
    return this.#pool.run(this.target, name, argument, { signal: this.#call.signal, ahead });
  }

  outline(): Promise<OutlineEntry[]> {
    return this.#cache.remember(`${this.target.key} outline`, () => this.job('outline', undefined));
  }

  cached(address: Address): Run | undefined {
    const whole = this.#detail === 'markdown' ? this.#cache.get(this.#keyOf(address, 'tree')) : undefined;
    return (whole ?? this.#cache.get(this.#keyOf(address))) as Run | undefined;
  }

  /** The runs of `parts` in order, from run `firstRun` of the first. */
  runs(parts: readonly number[], demand: Demand = {}, firstRun = 0): AsyncGenerator<Run> {
    const source: RunSource = {
      signal: this.#call.signal,
      cached: (address) => this.cached(address),
      read: (starts, chars, ahead) => this.#read(starts, chars, ahead),
      lanes: (ms) =>
        !this.#pool.isCrowded && ms > (this.#pool.isWarm ? WORTH_OPENING_MS : WORTH_STARTING_MS) ? this.#pool.size : 1,
    };
    return new ReadAhead(source, parts, demand).runs(firstRun);
  }

  /** Yields no runs if another call was converting the first; they are then in the cache. */
  async #read(wanted: Address[], chars: number, ahead: boolean): Promise<JobResult<'read'>> {
    const other = this.#cache.underWay(this.#keyOf(wanted[0]!));
    if (other) return other.then(() => ({ runs: [], ms: 0 }));
    const starts = wanted.filter((start) => !this.#cache.underWay(this.#keyOf(start)));
    const reading = this.job('read', { starts, chars, detail: this.#detail }, ahead).then((result) => {
      for (const run of result.runs) if (!run.transient) this.#cache.set(this.#keyOf(run), run, bytesIn(run));
      return result;
    });
    return this.#cache.share(
      starts.map((start) => this.#keyOf(start)),
      reading,
    );
  }

  #keyOf({ part, run }: Address, detail = this.#detail): string {
    return `${this.target.key} ${detail} ${part} ${run}`;
  }
}
