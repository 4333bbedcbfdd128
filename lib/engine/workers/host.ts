import type { ReadOptions } from '../../adapters/adapter.js';
import { diagnose, type Diagnostic } from '../../document/diagnostics.js';
import { loadSnapshot, type Snapshot } from '../snapshot.js';
import { Session, type FormatListener, type JobName } from './session.js';

/** A document as it is read: one state of its content, and one set of options. */
export interface Target {
  key: string;
  snapshot: Snapshot;
  options: ReadOptions;
}

export interface JobMessage {
  key: string;
  /** Sent when the worker does not hold the document. */
  target?: Target;
  /** The documents that the worker goes on holding. The pool decides, so it always knows what a worker has. */
  keep: string[];
  name: JobName;
  argument: unknown;
}

export type JobReply = { result: unknown } | { error: Diagnostic };

/** Runs jobs, one at a time, on the documents that it holds open. */
export class Host {
  readonly #sessions = new Map<string, Session>();

  constructor(private readonly onFormat?: FormatListener) {}

  async handle({ key, target, keep, name, argument }: JobMessage): Promise<JobReply> {
    for (const [held, session] of this.#sessions) {
      if (keep.includes(held) && !(target && held === key)) continue;
      this.#sessions.delete(held);
      // A document that failed to open has nothing to close.
      await session.close().catch(() => undefined);
    }
    try {
      if (target) {
        const { name: fileName, contentType, url } = target.snapshot;
        const bytes = await loadSnapshot(target.snapshot);
        this.#sessions.set(
          key,
          new Session({ bytes, name: fileName, contentType, url }, target.options, this.onFormat),
        );
      }
      return { result: await this.#sessions.get(key)![name](argument as never) };
    } catch (error) {
      return { error: diagnose(error, this.#sessions.get(key)?.input.name || undefined) };
    }
  }
}
