import { availableParallelism } from 'node:os';
import { ConversionError, limitError } from '../../document/diagnostics.js';
import { LIMITS } from '../../limits.js';
import type { Target } from './host.js';
import type { JobArgument, JobName, JobResult } from './session.js';
import { ChildWorker, LocalWorker, type Worker } from './worker.js';

export interface PoolOptions {
  /** How many jobs run at once when nothing is stuck. The default is one a core, up to 8. */
  workers?: number;
  /** False makes this process the first worker, which saves a start and gives up the deadline and memory cap. */
  isolate?: boolean;
  jobMs?: number;
  workerBytes?: number;
  /** Time without a job after which a worker process ends and gives its memory back. */
  idleMs?: number;
}

const MOST_WORKERS = 8;
/** Workers beyond `workers`, started so that a few long jobs never hold up a short call. */
const SPARE_WORKERS = 2;
/** How long a call waits, for its document's worker or for any, before another is used or started. */
const PATIENCE_MS = 250;
/** How long a cancelled job may take to end by itself, which keeps its worker warm. */
const CANCEL_GRACE_MS = 250;
const IDLE_MS = 60_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DOCUMENTS_PER_WORKER = 4;
/** File bytes that a worker holds open besides its current document. */
const HELD_BYTES = 32 * 1024 * 1024;

interface Slot {
  worker: Worker;
  /** The documents that it holds, the latest first. */
  documents: { key: string; size: number }[];
  job?: Job;
  jobBegan: number;
  idleTimer?: NodeJS.Timeout;
}

export interface JobOptions {
  signal?: AbortSignal;
  /** Work ahead for a call that has another job under way. It yields to other jobs and takes any worker. */
  ahead?: boolean;
}

interface Job extends JobOptions {
  target: Target;
  name: JobName;
  argument: unknown;
  queuedAt: number;
  resolve(result: never): void;
  reject(reason: unknown): void;
}

const holds = (slot: Slot, { target }: Job) => slot.documents.some(({ key }) => key === target.key);

/** Work ahead yields only for a while, since its call soon comes to wait for it. */
const yields = ({ ahead = false, queuedAt }: Job, now: number) => ahead && now - queuedAt < PATIENCE_MS;

export class Pool {
  readonly size: number;
  readonly #options: PoolOptions;
  #slots: Slot[] = [];
  #queue: Job[] = [];
  #retry: NodeJS.Timeout | undefined;

  constructor(options: PoolOptions = {}) {
    this.#options = options;
    this.size = options.workers ?? Math.min(availableParallelism(), MOST_WORKERS);
  }

  /** Whether a second worker is there to be used, with no start to pay for. */
  get isWarm(): boolean {
    return this.#slots.filter(({ worker }) => worker.alive).length > 1;
  }

  /** Whether jobs are waiting, so that work ahead would only take another call's turn. */
  get isCrowded(): boolean {
    return this.#queue.some(({ ahead }) => !ahead);
  }

  /** Starts workers before their first job. */
  warm(): void {
    while (this.#slots.length < Math.min(this.size, SPARE_WORKERS)) this.#rest(this.#addSlot());
  }

  run<Name extends JobName>(
    target: Target,
    name: Name,
    argument: JobArgument<Name>,
    options: JobOptions = {},
  ): Promise<JobResult<Name>> {
    const { signal } = options;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const cancel = () => this.#cancel(job);
      const settling =
        <T>(settle: (value: T) => void) =>
        (value: T) => {
          signal?.removeEventListener('abort', cancel);
          settle(value);
        };
      const job: Job = {
        ...options,
        target,
        name,
        argument,
        queuedAt: performance.now(),
        resolve: settling(resolve),
        reject: settling(reject),
      };
      signal?.addEventListener('abort', cancel);
      this.#queue.push(job);
      this.#dispatch();
    });
  }

  close(): void {
    const reason = new ConversionError('ConversionFailed', 'closed', 'The converter was closed.');
    for (const job of this.#queue.splice(0)) job.reject(reason);
    for (const slot of this.#slots.splice(0)) {
      clearTimeout(slot.idleTimer);
      slot.worker.stop(reason);
    }
    clearTimeout(this.#retry);
  }

  #cancel(job: Job): void {
    job.reject(job.signal!.reason);
    this.#queue = this.#queue.filter((queued) => queued !== job);
    const slot = this.#slots.find((candidate) => candidate.job === job);
    if (!slot || slot.worker instanceof LocalWorker) return;
    setTimeout(() => slot.job === job && slot.worker.stop(job.signal!.reason), CANCEL_GRACE_MS).unref();
  }

  #dispatch(): void {
    this.#slots = this.#slots.filter(({ worker }) => worker.alive);
    const now = performance.now();
    const waiting = this.#queue.sort(
      (a, b) => Number(yields(a, now)) - Number(yields(b, now)) || a.queuedAt - b.queuedAt,
    );
    this.#queue = waiting.filter((job) => {
      const slot = this.#slotFor(job, now);
      if (slot) void this.#start(slot, job);
      return !slot;
    });
    clearTimeout(this.#retry);
    if (this.#queue.length > 0) this.#retry = setTimeout(() => this.#dispatch(), PATIENCE_MS / 2);
  }

  #slotFor(job: Job, now: number): Slot | undefined {
    const free = this.#slots.filter((slot) => !slot.job);
    const holder = free.find((slot) => holds(slot, job));
    if (holder) return holder;
    const isStuck = (slot: Slot) => now - Math.max(slot.jobBegan, job.queuedAt) > PATIENCE_MS;
    // Opening the document again, and finding the place in it, costs more than a short wait.
    const holderIsBusy = this.#slots.some((slot) => holds(slot, job) && !isStuck(slot));
    if (!job.ahead && holderIsBusy && now - job.queuedAt < PATIENCE_MS) return undefined;
    if (yields(job, now) && this.#slots.length - free.length >= this.size) return undefined;
    if (free.length > 0) return free[0];
    const mayGrow = this.#slots.length < this.size + (!job.ahead && this.#slots.every(isStuck) ? SPARE_WORKERS : 0);
    return mayGrow ? this.#addSlot() : undefined;
  }

  #addSlot(): Slot {
    const local = this.#options.isolate === false && this.#slots.length === 0;
    const worker = local ? new LocalWorker() : new ChildWorker(this.#options.workerBytes ?? LIMITS.workerBytes);
    const slot: Slot = { worker, documents: [], jobBegan: 0 };
    this.#slots.push(slot);
    return slot;
  }

  async #start(slot: Slot, job: Job): Promise<void> {
    const { target, name, argument } = job;
    const { jobMs = LIMITS.jobMs } = this.#options;
    const held = holds(slot, job);
    clearTimeout(slot.idleTimer);
    slot.job = job;
    slot.jobBegan = performance.now();
    slot.documents = mostRecent(slot.documents, target);
    const deadline = setTimeout(
      () => {
        if (slot.worker instanceof ChildWorker) {
          slot.worker.stop(limitError('jobMs', 'The time to read one part of the document', undefined, jobMs));
        }
      },
      Math.min(jobMs, LONGEST_TIMER_MS),
    );
    try {
      const keep = slot.documents.map(({ key }) => key);
      const reply = await slot.worker.send({
        key: target.key,
        target: held ? undefined : target,
        keep,
        name,
        argument,
      });
      if ('error' in reply) throw ConversionError.from(reply.error);
      job.resolve(reply.result as never);
    } catch (error) {
      slot.documents.shift();
      job.reject(error);
    } finally {
      clearTimeout(deadline);
      slot.job = undefined;
      this.#rest(slot);
      // The call that was just answered gets to queue its next job before the worker is given away.
      setImmediate(() => this.#dispatch());
    }
  }

  #rest(slot: Slot): void {
    if (slot.worker instanceof LocalWorker) return;
    slot.idleTimer = setTimeout(
      () => slot.worker.stop(),
      Math.min(this.#options.idleMs ?? IDLE_MS, LONGEST_TIMER_MS),
    ).unref();
  }
}

function mostRecent(documents: Slot['documents'], { key, snapshot }: Target): Slot['documents'] {
  let bytes = 0;
  const others = documents.filter((other) => other.key !== key && (bytes += other.size) <= HELD_BYTES);
  return [{ key, size: snapshot.size }, ...others].slice(0, DOCUMENTS_PER_WORKER);
}
