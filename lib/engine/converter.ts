import type { ReadOptions } from '../adapters/adapter.js';
import type { Diagnostic } from '../document/diagnostics.js';
import type { Block } from '../document/tree.js';
import { Engine, type Call, type EngineOptions } from './engine.js';
import { gapBefore, Reading } from './reading.js';
import { blockOf } from './run.js';
import { select, type Selection } from './selection.js';
import { snapshotOf, type Source } from './source.js';

export interface ConvertOptions extends ReadOptions, Selection {
  /** Writes `<!-- page 38 -->` before each page. */
  pageMarkers?: boolean;
  signal?: AbortSignal;
}

export interface About {
  format: string;
  title?: string;
  metadata: Record<string, string>;
  /** What could not be read or shown. */
  diagnostics: Diagnostic[];
}

export function about(reading: Reading): About {
  const { format, info } = reading.document;
  return { format: format.name, title: info.title, metadata: info.metadata, diagnostics: reading.diagnostics() };
}

/** Converts documents, with its own workers and cache. Idle workers do not keep the program running. */
export class Converter {
  readonly #engine: Engine;

  constructor(options?: EngineOptions) {
    this.#engine = new Engine(options);
  }

  async convert(source: Source, options: ConvertOptions = {}): Promise<About & { markdown: string }> {
    const reading = await this.#read(source, options);
    let markdown = '';
    for await (const pieces of reading.pieces({ markPages: options.pageMarkers })) {
      for (const piece of pieces) markdown += `${gapBefore(piece, !markdown)}${piece.markdown}\n`;
    }
    return { ...about(reading), markdown };
  }

  async tree(source: Source, options: ConvertOptions = {}): Promise<About & { blocks: Block[] }> {
    const reading = await this.#read(source, options);
    const blocks: Block[] = [];
    for await (const pieces of reading.pieces()) for (const { entry } of pieces) blocks.push(blockOf(entry!));
    return { ...about(reading), blocks };
  }

  close(): void {
    this.#engine.close();
  }

  async #read(source: Source, options: ConvertOptions, detail?: Call['detail']): Promise<Reading> {
    const { signal } = options;
    const document = await this.#engine.open(await snapshotOf(source, signal), options, { signal, detail });
    return new Reading(document, await select(document, options));
  }
}
