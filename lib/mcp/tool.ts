import type { Picture } from '../adapters/adapter.js';
import type { Diagnostic } from '../document/diagnostics.js';
import type { Engine } from '../engine/engine.js';
import type { Explanations } from '../engine/explain.js';
import type { Settings } from './settings.js';

export interface ToolContext {
  engine: Engine;
  settings: Settings;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** The `performance.now()` by which to return what there is. */
  deadline: number;
}

export type Fields = Record<string, unknown>;

/** One value, from which both the text and the JSON reply are made. */
export interface ToolResult {
  metadata: Fields;
  diagnostics?: Fields;
  stats?: Fields;
  /** Given by tools that convert. */
  reported?: Diagnostic[];
  body?: string;
  /** More members of `structuredContent`. */
  extras?: Fields;
  /** An extra holds what the body does, so JSON mode leaves the body out. */
  bodyIsExtra?: boolean;
  /** How a field reads in the text mode's summary, where that is not its value. */
  shown?: Record<string, string>;
  picture?: Picture;
  /** Called only for a JSON reply. */
  explain?: () => Explanations & { comparison_debug?: object };
}

/** A result that can be made smaller, by a `scale` below 1, until the whole reply fits `budget` characters. */
export interface ElasticResult {
  budget: number;
  at: (scale: number) => ToolResult;
}

/** What a module in tools/ exports as `run`. Its name is that of its schema in schemas/tools/. */
export type Tool<Args> = (args: Args, context: ToolContext) => Promise<ToolResult | ElasticResult>;
