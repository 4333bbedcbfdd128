import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { ConversionError, limitError } from '../../document/diagnostics.js';
import { program } from '../../locations.js';
import type { Host, JobMessage, JobReply } from './host.js';

/** Where jobs run, one at a time. */
export interface Worker {
  readonly alive: boolean;
  /** Rejects if the worker dies first. */
  send(message: JobMessage): Promise<JobReply>;
  /** Ends the worker, and fails its job with `reason`. */
  stop(reason?: unknown): void;
}

/** Runs jobs in this process: quick to start, but with no deadline or memory cap. */
export class LocalWorker implements Worker {
  readonly alive = true;
  #host: Promise<Host> | undefined;

  async send(message: JobMessage): Promise<JobReply> {
    const host = await (this.#host ??= import('./host.js').then(({ Host }) => new Host()));
    // Adapters seldom yield to the event loop, which has output to write and other workers to feed.
    await new Promise(setImmediate);
    return host.handle(message);
  }

  stop(): void {
    this.#host = undefined;
  }
}

const MB = 1024 * 1024;
/** A larger young generation spares garbage collections, and takes three times its size in each worker. */
const SEMI_SPACE_MB = 16;
const STDERR_TAIL_CHARS = 4000;

/** Runs jobs in a child process, whose hang, crash or lack of memory costs only its own job. */
export class ChildWorker implements Worker {
  alive = true;
  readonly #child: ChildProcess;
  #job: { resolve(reply: JobReply): void; reject(reason: unknown): void } | undefined;
  #stderr = '';

  constructor(readonly memoryBytes: number) {
    // Loaded here, since the command on a small file starts no process.
    const { fork } = process.getBuiltinModule('node:child_process');
    this.#child = fork(program('worker'), [String(process.pid), String(memoryBytes)], {
      execArgv: [`--max-old-space-size=${Math.ceil(memoryBytes / MB)}`, `--max-semi-space-size=${SEMI_SPACE_MB}`],
      // A worker makes no connection, and loading certificates would double its start.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child.stderr?.on('data', (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(-STDERR_TAIL_CHARS);
    });
    this.#child.on('message', (reply: JobReply) => this.#settle()?.resolve(reply));
    this.#child.on('error', (error) => this.stop(crash(error.message)));
    this.#child.on('close', (code, signal) => this.stop(this.#causeOfDeath(signal ?? `exit code ${code}`)));
    this.#holdProcessOpen(false);
  }

  send(message: JobMessage): Promise<JobReply> {
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject };
      this.#holdProcessOpen(true);
      this.#child.send(message);
    });
  }

  stop(reason?: unknown): void {
    if (this.#job) this.#child.kill('SIGKILL');
    else if (this.#child.connected) this.#child.disconnect();
    this.alive = false;
    this.#settle()?.reject(reason);
  }

  #settle() {
    const job = this.#job;
    this.#job = undefined;
    this.#holdProcessOpen(false);
    return job;
  }

  /** An idle worker never keeps its parent from exiting. */
  #holdProcessOpen(hold: boolean): void {
    for (const handle of [this.#child, this.#child.channel, this.#child.stderr as Socket | null]) {
      if (hold) handle?.ref();
      else handle?.unref();
    }
  }

  #causeOfDeath(status: string): ConversionError {
    return /out of memory/i.test(this.#stderr)
      ? limitError('workerBytes', 'The memory that the document needs', undefined, this.memoryBytes)
      : crash(status);
  }
}

const crash = (status: string) =>
  new ConversionError(
    'ConversionFailed',
    'worker_died',
    `The process that was reading the document ended (${status}).`,
    'Try again; if it fails again, the file is probably damaged.',
  );
