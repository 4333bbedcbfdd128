import type { OpenDocument, ReadOptions } from '../../adapters/adapter.js';
import { ConversionError, diagnose } from '../../document/diagnostics.js';
import { Normalizer } from '../../document/normalize/normalize.js';
import type { Block } from '../../document/tree.js';
import { toEntries, type Run } from '../run.js';
import { Reporter } from './reporter.js';

/** How much of the tree a run carries: none, all of it, or the adapter's blocks before the normalizer. */
export type Detail = 'markdown' | 'tree' | 'raw';

/** Reads the runs of one part, in order. A part that fails ends in a run that says why. */
export async function* readPart(
  document: OpenDocument,
  part: number,
  options: ReadOptions,
  detail: Detail,
): AsyncGenerator<Run> {
  const { parts, unit } = document.info;
  const provenance = parts[part]?.provenance;
  const reporter = new Reporter(options, provenance);
  const normalizer = new Normalizer(parts.length === 1, detail === 'tree');
  let run = 0;

  async function toRun(blocks: Block[], last: boolean): Promise<Run> {
    if (options.ocrImages && options.ocr !== 'off') {
      const { readEmbeddedPictures } = await import('../../adapters/ocr/embedded.js');
      blocks = await readEmbeddedPictures(blocks, document, reporter);
    }
    const normalized = detail === 'raw' ? blocks.map((block) => ({ block })) : normalizer.run(blocks);
    const entries = toEntries(normalized, { part, run }, provenance, detail !== 'markdown');
    return { part, run: run++, last, entries, ...reporter.take() };
  }

  try {
    const content = await document.read(part, reporter);
    if (!Array.isArray(content)) for await (const blocks of content) yield await toRun(blocks, false);
    yield await toRun(Array.isArray(content) ? content : [], true);
  } catch (error) {
    // What the caller asked for, or the whole document, is at fault: no other part would fare better.
    if (error instanceof ConversionError && error.category === 'InputError') throw error;
    const subject = unit ? `${unit[0]!.toUpperCase()}${unit.slice(1)} ${part + 1}` : 'The document';
    const failure = diagnose(error, subject);
    if (error instanceof ConversionError && unit) failure.message = `${subject} could not be read: ${failure.message}`;
    const report = reporter.take();
    report.diagnostics.push({ ...failure, provenance });
    yield { part, run, last: true, entries: [], ...report };
  }
}
