/** The library. docs/library.md is its manual. */
import { Converter, type Conversion, type ConvertOptions } from './engine/converter.js';
import type { Source } from './engine/source.js';

export { ConversionError, type Category, type Diagnostic } from './document/diagnostics.js';
export type { PublishedBlock as Block, PublishedCell as Cell } from './document/publish.js';
export type { SemanticBlock, SemanticSection } from './document/semantic.js';
export type { TableData } from './document/table-data.js';
export type { Inline, Provenance, Role } from './document/tree.js';
export { Converter, type Conversion, type ConvertOptions, type Options } from './engine/converter.js';
export type { EngineOptions as ConverterOptions } from './engine/engine.js';
export type { Explanations } from './engine/explain.js';
export type { Inspection, OutlineEntry } from './engine/inspect.js';
export type { About } from './engine/reading.js';
export type { Hit } from './engine/search/search.js';
export type { Source } from './engine/source.js';

let shared: Converter | undefined;

/** Converts a path, a URL or bytes to Markdown, with a converter that all such calls share. */
export function convert(source: Source, options?: ConvertOptions): Promise<Conversion> {
  return (shared ??= new Converter()).convert(source, options);
}
