import type { DocumentInfo, OutlineEntry, ReadOptions } from '../adapters/adapter.js';
import { findFormat, type Format } from '../adapters/formats.js';
import type { Diagnostic } from '../document/diagnostics.js';
import { LIMITS } from '../limits.js';
import { LRUCache } from 'lru-cache';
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

type Cache = LRUCache<string, object>;

/** The workers and the cache that documents share. */
export class Engine {
  readonly pool: Pool;
  readonly #cache: Cache;

  constructor(options: EngineOptions = {}) {
    this.pool = new Pool(options);
    this.#cache = new LRUCache({ maxSize: Math.max(1, options.cacheBytes ?? LIMITS.cacheBytes) });
  }

  /** The name of a snapshot's format, without opening it. */
  detect(snapshot: Snapshot, options: ReadOptions, { signal }: Call = {}): Promise<string> {
    return this.pool.run(targetOf(snapshot, options), 'detect', undefined, { signal });
  }

  async open(snapshot: Snapshot, options: ReadOptions, call: Call = {}): Promise<Document> {
    const target = targetOf(snapshot, options);
    const opened = await remembered(this.#cache, `${target.key} open`, () =>
      this.pool.run(target, 'open', undefined, call),
    );
    return new Document(this.pool, this.#cache, target, opened, call);
  }

  close(): void {
    this.pool.close();
    this.#cache.clear();
  }
}

function targetOf(snapshot: Snapshot, given: ReadOptions): Target {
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

async function remembered<T extends object>(cache: Cache, key: string, make: () => Promise<T>): Promise<T> {
  const known = cache.get(key) as T | undefined;
  if (known) return known;
  const value = await make();
  cache.set(key, value, { size: 2 * JSON.stringify(value).length });
  return value;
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
    this.info = opened.info;
    this.diagnostics = opened.diagnostics;
  }

  job<Name extends JobName>(name: Name, argument: JobArgument<Name>, ahead = false): Promise<JobResult<Name>> {
    return this.#pool.run(this.target, name, argument, { signal: this.#call.signal, ahead });
  }

  outline(): Promise<OutlineEntry[]> {
    return remembered(this.#cache, `${this.target.key} outline`, () => this.job('outline', undefined));
  }

  cached(address: Address): Run | undefined {
    return this.#cache.get(this.#keyOf(address)) as Run | undefined;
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

  async #read(starts: Address[], chars: number, ahead: boolean) {
    const result = await this.job('read', { starts, chars, detail: this.#call.detail ?? 'tree' }, ahead);
    for (const run of result.runs) if (!run.transient) this.#cache.set(this.#keyOf(run), run, { size: bytesIn(run) });
    return result;
  }

  #keyOf({ part, run }: Address): string {
    return `${this.target.key} ${this.#call.detail ?? 'tree'} ${part} ${run}`;
  }
}
