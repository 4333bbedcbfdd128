/** Everything that a worker can be asked to do with a document. */
import type { DocumentInfo, Input, OpenDocument, OutlineEntry, Picture, ReadOptions } from '../../adapters/adapter.js';
import { detectFormat } from '../../adapters/detect.js';
import { extensionOf, findFormat, type Format } from '../../adapters/formats.js';
import type { Diagnostic } from '../../document/diagnostics.js';
import type { Agreement } from '../compare/agreement.js';
import { charsIn, type Run } from '../run.js';
import { readPart, type Detail } from './part-reader.js';
import { Reporter } from './reporter.js';

/** A job ends with the first run that passes this time, so that other calls get the worker. */
const SLICE_MS = 80;
/** Unfinished parts of one document whose readers are kept for their next run. */
const PAUSED_PARTS = 4;

export interface Opened {
  format: string;
  info: DocumentInfo;
  diagnostics: Diagnostic[];
}

export interface ReadRequest {
  /** The parts to read in turn, each with the run to start at. */
  starts: { part: number; run: number }[];
  detail: Detail;
  /** Markdown after which the job may stop. */
  chars: number;
}

/** Told a document's format just before its adapter runs. */
export type FormatListener = (format: Format) => void;

interface Paused {
  nextRun: number;
  runs: AsyncGenerator<Run>;
}

/** One document in one worker. It is opened by the first job that needs it open. */
export class Session {
  #document: Promise<{ format: Format; document: OpenDocument; diagnostics: Diagnostic[] }> | undefined;
  readonly #paused = new Map<string, Paused>();

  constructor(
    readonly input: Input,
    readonly options: ReadOptions,
    private readonly onFormat?: FormatListener,
  ) {}

  async detect(): Promise<string> {
    return (await detectFormat(this.input, this.options)).name;
  }

  async open(): Promise<Opened> {
    const { format, document, diagnostics } = await this.#open();
    return { format: format.name, info: document.info, diagnostics };
  }

  async outline(): Promise<OutlineEntry[]> {
    return (await this.#open()).document.outline?.() ?? [];
  }

  async read({ starts, detail, chars }: ReadRequest): Promise<{ runs: Run[]; ms: number }> {
    const { document } = await this.#open();
    const began = performance.now();
    const runs: Run[] = [];
    const spent = () => performance.now() - began;
    for (const { part, run: first } of starts) {
      const key = `${detail} ${part}`;
      const reader = this.#resume(key, first) ?? readPart(document, part, this.options, detail);
      for (let step; !(step = await reader.next()).done;) {
        const run = step.value;
        if (run.run < first) continue;
        runs.push(run);
        if ((chars -= charsIn(run)) > 0 && spent() < SLICE_MS) continue;
        if (!run.last) this.#pause(key, { nextRun: run.run + 1, runs: reader });
        return { runs, ms: spent() };
      }
      // The part has fewer runs than the caller's cursor claims.
      if (runs.at(-1)?.part !== part) {
        runs.push({ part, run: first, last: true, entries: [], ...new Reporter({}).take() });
      }
    }
    return { runs, ms: spent() };
  }

  async asset({ name, maxSide }: { name: string; maxSide?: number }): Promise<Picture | undefined> {
    const picture = await (await this.#open()).document.asset?.(name);
    if (!picture || !maxSide) return picture;
    const { fitPicture } = await import('../../adapters/image/scale.js');
    return fitPicture(picture, maxSide);
  }

  async picture({ part, maxSide }: { part: number; maxSide: number }): Promise<Picture | undefined> {
    return (await this.#open()).document.picture?.(part, maxSide);
  }

  async baseline(parts: number[]): Promise<string | undefined> {
    const { builtinBaseline } = await import('../compare/builtin.js');
    return builtinBaseline(await this.detect(), this.input, this.options, parts);
  }

  async agreement({ ours, theirs }: { ours: string; theirs: string }): Promise<Agreement> {
    return (await import('../compare/agreement.js')).scoreAgreement(ours, theirs);
  }

  async close(): Promise<void> {
    await (await this.#document)?.document.close?.();
  }

  #open() {
    return (this.#document ??= (async () => {
      const format = await detectFormat(this.input, this.options);
      this.onFormat?.(format);
      const reporter = new Reporter(this.options);
      const named = findFormat(extensionOf(this.input.name) ?? '');
      if (named && !named.text && named !== format && !this.options.format) {
        const message = `${this.input.name} is named as ${named.label} but holds ${format.label}, and was read as that.`;
        reporter.warn('misnamed', message, { level: format.text ? 'Warning' : 'Info' });
      }
      const document = await (await format.load()).open(this.input, reporter);
      return { format, document, diagnostics: reporter.take().diagnostics };
    })());
  }

  #resume(key: string, run: number): AsyncGenerator<Run> | undefined {
    const paused = this.#paused.get(key);
    this.#paused.delete(key);
    return paused && paused.nextRun <= run ? paused.runs : undefined;
  }

  #pause(key: string, paused: Paused): void {
    this.#paused.set(key, paused);
    if (this.#paused.size > PAUSED_PARTS) this.#paused.delete(this.#paused.keys().next().value!);
  }
}

export type JobName = 'detect' | 'open' | 'outline' | 'read' | 'asset' | 'picture' | 'baseline' | 'agreement';
export type JobArgument<Name extends JobName> = Parameters<Session[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Session[Name]>>;
