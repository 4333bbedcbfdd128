import { explain } from '../engine/explain.js';
import type { Reading } from '../engine/reading.js';

/** Says each decision behind a conversion on a line of its own. */
export async function sayDecisions(reading: Reading, say: (message: string) => void): Promise<void> {
  const { format, target } = reading.document;
  const { ocr, uncertainties } = explain([], reading.reports, target.options);
  say(`format: ${format.name}`);
  for await (const pieces of reading.again().pieces()) {
    const decided = explain(
      pieces.map(({ entry }) => entry!),
      [],
      target.options,
    );
    for (const { block_id, level, text, reason } of decided.headings) {
      say(`${block_id} heading ${level} "${text}": ${reason}`);
    }
    for (const { block_id, outcome, reason } of decided.tables) say(`${block_id} ${outcome}: ${reason}`);
    for (const { block_id, decisions } of decided.normalizer.blocks) {
      for (const { step, status, reason } of decisions) if (status === 'changed') say(`${block_id} ${step}: ${reason}`);
    }
  }
  for (const { page_no, asset, reason } of ocr.pages) say(`ocr ${asset ?? `page ${page_no ?? 1}`}: ${reason}`);
  for (const { kind, message } of uncertainties) say(`uncertain, ${kind}: ${message}`);
}
