import type { ReadOptions } from '../adapters/adapter.js';
import type { Diagnostic } from '../document/diagnostics.js';
import type { NormalizedDocument } from '../document/publish.js';
import type { SemanticDocument } from '../document/semantic.js';
import type { TableData } from '../document/table-data.js';
import { Engine, type EngineOptions } from './engine.js';
import { explain, type Explanations } from './explain.js';
import { inspect, type Inspection } from './inspect.js';
import { about, startReading, type About, type Reading } from './reading.js';
import type { Entry } from './run.js';
import { search, type Hit } from './search/search.js';
import type { Selection } from './selection.js';
import { snapshotOf, type Source } from './source.js';
import { structureView, tablesView, treeView, wholeView } from './views.js';
import type { Detail } from './workers/part-reader.js';

export interface Options extends ReadOptions, Selection {
  signal?: AbortSignal;
}

export interface ConvertOptions extends Options {
  /** Writes `<!-- page 38 -->` before each page. */
  pageMarkers?: boolean;
}

export interface Conversion extends About {
  markdown: string;
}

/** Converts documents, with its own workers and cache. Idle workers do not keep the program running. */
export class Converter {
  readonly #engine: Engine;

  constructor(options?: EngineOptions) {
    this.#engine = new Engine(options);
  }

  async convert(source: Source, options: ConvertOptions = {}): Promise<Conversion> {
    const reading = await this.#read(source, options, 'markdown');
    const markdown = await reading.markdown({ markPages: options.pageMarkers });
    return { ...about(reading), markdown };
  }

  /** The Markdown in chunks, as it is converted. `onDiagnostic` is told what could not be read, at the end. */
  async *stream(
    source: Source,
    options: ConvertOptions & { onDiagnostic?: (diagnostic: Diagnostic) => void } = {},
  ): AsyncGenerator<string> {
    const reading = await this.#read(source, options, 'markdown');
    yield* reading.chunks({ markPages: options.pageMarkers });
    for (const diagnostic of reading.diagnostics()) options.onDiagnostic?.(diagnostic);
  }

  /** The format, size and outline. */
  async inspect(source: Source, options: Options = {}): Promise<Inspection> {
    return inspect(this.#engine, await snapshotOf(source, options.signal), options, { signal: options.signal });
  }

  async search(
    source: Source,
    query: string,
    options: Options & { limit?: number } = {},
  ): Promise<About & { hits: Hit[] }> {
    const reading = await this.#read(source, options);
    const found = await search(reading, query, options.limit);
    return { ...about(reading), hits: found.hits() };
  }

  async tables(source: Source, options: Options = {}): Promise<About & { tables: TableData[] }> {
    const reading = await this.#read(source, options);
    const tables = await wholeView(reading, tablesView());
    return { ...about(reading), tables };
  }

  /** The tree that the Markdown is rendered from. */
  async tree(source: Source, options: Options = {}): Promise<About & Pick<NormalizedDocument, 'blocks'>> {
    const reading = await this.#read(source, options);
    const { blocks } = await wholeView(reading, treeView(reading.document.info));
    return { ...about(reading), blocks };
  }

  /** The sections, and each block's role. */
  async structure(source: Source, options: Options = {}): Promise<About & Omit<SemanticDocument, 'title'>> {
    const reading = await this.#read(source, options);
    const { sections, blocks } = await wholeView(reading, structureView(reading.document.info));
    return { ...about(reading), sections, blocks };
  }

  /** Why each heading, table and OCR decision was made, and what the normalizer changed. */
  async explain(source: Source, options: Options = {}): Promise<Explanations> {
    const reading = await this.#read(source, options);
    const entries: Entry[] = [];
    for await (const pieces of reading.pieces()) for (const { entry } of pieces) entries.push(entry!);
    return explain(entries, reading.reports, options);
  }

  /** Ends the workers and empties the cache. */
  close(): void {
    this.#engine.close();
  }

  async #read(source: Source, options: Options, detail?: Detail): Promise<Reading> {
    const { signal } = options;
    return startReading(this.#engine, await snapshotOf(source, signal), options, { signal, detail });
  }
}
