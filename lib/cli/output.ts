/** What the command writes for one input. */
import { buffer } from 'node:stream/consumers';
import { ConversionError, describe } from '../document/diagnostics.js';
import { renderFrontMatter } from '../document/markdown/render.js';
import { blockText } from '../document/walk.js';
import type { Engine } from '../engine/engine.js';
import { about, startReading, type Reading } from '../engine/reading.js';
import { blockOf } from '../engine/run.js';
import type { Snapshot } from '../engine/snapshot.js';
import { snapshotOf } from '../engine/source.js';
import type { Piece } from '../engine/stitcher.js';
import type { Command } from './arguments.js';

export interface Job {
  engine: Engine;
  command: Command;
  /** The folder that the output will stand in. */
  base: string;
  say: (message: string) => void;
  onProgress?: (done: number, total: number, unit: string) => void;
}

export const snapshotInput = async (input: string): Promise<Snapshot> =>
  snapshotOf(input === '-' ? await buffer(process.stdin) : input);

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export async function* outputOf(snapshot: Snapshot, job: Job): AsyncGenerator<string> {
  const { engine, command } = job;
  const { view, flags, options } = command;
  if (view === 'detect-only') {
    yield `${await engine.detect(snapshot, options)}\n`;
    return;
  }
  const began = performance.now();
  const needsTree = view !== 'markdown' || flags.debug || flags['asset-dir'] !== undefined;
  const reading = await startReading(engine, snapshot, options, {
    detail: view === 'dump-raw-ast' ? 'raw' : needsTree ? 'tree' : 'markdown',
  });
  const { title, metadata } = flags['no-metadata'] ? { title: undefined, metadata: {} } : reading.document.info;

  if (view === 'diag-json') {
    const stats = { chars: 0, block_count: 0, asset_count: 0 };
    const count = ({ entry, markdown }: Piece) => {
      if (entry) stats.block_count++;
      stats.asset_count += entry?.assets?.length ?? 0;
      return markdown;
    };
    for await (const chunk of reading.chunks({ markPages: flags['page-markers'] }, count)) stats.chars += chunk.length;
    const { format, diagnostics } = about(reading);
    const { unit, parts } = reading.document.info;
    const totals = {
      ...stats,
      page_count: unit ? parts.length : null,
      duration_ms: Math.round(performance.now() - began),
    };
    yield json({
      metadata: { detected_format: format, title: title ?? null, document_metadata: metadata },
      diagnostics,
      stats: totals,
    });
    return;
  }
  if (view === 'markdown' || view === 'plain-text') {
    const hasFrontMatter = flags.frontmatter && !flags['no-metadata'];
    const lead = hasFrontMatter
      ? renderFrontMatter({ ...(title && { title }), format: reading.document.format.name, ...metadata })
      : '';
    let isEmpty = true;
    for await (const chunk of await textOf(reading, job)) {
      yield isEmpty ? lead + chunk : chunk;
      isEmpty = false;
    }
    const unread = isEmpty && reading.diagnostics().find(({ code }) => code === 'unread_pages');
    if (unread) throw ConversionError.from(unread);
  } else {
    const { structureView, treeView, wholeView } = await import('../engine/views.js');
    yield json(
      await wholeView<unknown>(reading, (view === 'dump-semantic' ? structureView : treeView)({ title, metadata })),
    );
  }
  if (flags.debug) await (await import('./debug.js')).sayDecisions(reading, job.say);
  for (const diagnostic of reading.diagnostics()) {
    if (diagnostic.level !== 'Info' || flags.debug) {
      job.say(`${diagnostic.level === 'Info' ? 'note' : 'warning'}: ${describe(diagnostic)}`);
    }
  }
}

async function textOf(
  reading: Reading,
  { command: { view, flags }, base, say, onProgress }: Job,
): Promise<AsyncIterable<string>> {
  const { document } = reading;
  const options = {
    markPages: flags['page-markers'],
    onProgress: (done: number, total: number) => onProgress?.(done, total, document.info.unit ?? 'part'),
  };
  if (view === 'plain-text') {
    return reading.chunks(options, ({ entry, markdown }) => (entry ? blockText(blockOf(entry)) : markdown));
  }
  if (flags['asset-dir'] === undefined) return reading.chunks(options);
  const { assetLinker } = await import('./assets.js');
  return reading.chunks(
    options,
    assetLinker(document, flags['asset-dir'], base, (message) => say(`warning: ${message}`)),
  );
}
