import { messageOf } from '../../document/diagnostics.js';
import type { Reading } from '../reading.js';
import { visibleParts } from '../sections.js';
import { loadSnapshot } from '../snapshot.js';
import { MissingProgram, PROGRAMS, runProgram, type ProgramName, type ProgramOptions } from './programs.js';

export type BaselineName = 'builtin' | ProgramName;

export interface BaselineOutcome {
  status: 'compared' | 'baseline_unavailable' | 'unsupported_format' | 'baseline_error';
  reason: string;
  markdown?: string;
  ms?: number;
  /** It read more of the document than was selected. */
  isWider?: boolean;
}

/** Runs a baseline. Its failure is an outcome, not an error. */
export async function runBaseline(
  name: BaselineName,
  { document, scope }: Reading,
  options: ProgramOptions,
): Promise<BaselineOutcome> {
  const { format, target } = document;
  const began = performance.now();
  try {
    let markdown: string | undefined;
    if (name === 'builtin') markdown = await document.job('baseline', scope.parts);
    else if (PROGRAMS[name].formats.includes(format.name)) {
      markdown = await runProgram(name, await loadSnapshot(target.snapshot), format.extensions[0]!, options);
    }
    if (markdown === undefined) {
      return {
        status: 'unsupported_format',
        reason: `${name} does not read ${format.name}; pass baseline_markdown instead`,
      };
    }
    const isWider =
      Boolean(scope.extent ?? target.options.range) ||
      (name !== 'builtin' && scope.parts.length < visibleParts(document).length);
    const ms = Math.round(performance.now() - began);
    return {
      status: 'compared',
      reason: `${name} gave ${markdown.length} characters in ${ms} ms`,
      markdown,
      ms,
      isWider,
    };
  } catch (error) {
    options.signal?.throwIfAborted();
    return {
      status: error instanceof MissingProgram ? 'baseline_unavailable' : 'baseline_error',
      reason: messageOf(error),
    };
  }
}
