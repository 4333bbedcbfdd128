/** Gathers the decisions that adapters and passes recorded. It guesses nothing. */
import type { ReadOptions } from '../adapters/adapter.js';
import type { OcrDecision, Uncertainty } from '../document/diagnostics.js';
import { clip } from '../document/excerpt.js';
import { PASSES, type Change } from '../document/normalize/normalize.js';
import { confidenceOf, LOW_CONFIDENCE } from '../document/semantic.js';
import type { Block, Provenance } from '../document/tree.js';
import { blockText, walkBlocks } from '../document/walk.js';
import { formatPages } from './pages.js';
import { blockOf, type Entry, type Report } from './run.js';

interface Decision {
  step: string;
  status: 'changed' | 'kept' | 'not_applicable';
  reason: string;
  before: string | null;
  after: string | null;
}

export interface Explanations {
  normalizer: {
    pipeline: { step: string; description: string; changed_blocks: number }[];
    block_count: number;
    changed_blocks: number;
    blocks: { block_id: string; block_kind: string; decisions: Decision[] }[];
  };
  headings: {
    block_id: string | null;
    level: number | null;
    text: string | null;
    reason: string;
    provenance: Provenance;
  }[];
  tables: {
    block_id: string | null;
    outcome: 'table' | 'paragraph_fallback';
    reason: string;
    provenance: Provenance;
  }[];
  ocr: {
    mode: string;
    attempted: boolean;
    used: boolean;
    triggered: boolean;
    recovery_page_numbers: number[];
    reason: string;
    pages: OcrDecision[];
  };
  uncertainties: Uncertainty[];
  /** How many items of each list were left out to keep the reply small. */
  omitted?: Record<string, number>;
}

const TEXT_CHARS = 120;

function decisionsFor(block: Block, changes: Change[] = []): Decision[] {
  return PASSES.map((pass): Decision => {
    const { step } = pass;
    const change = changes.find((candidate) => candidate.step === step);
    if (change) {
      const reason = change.count > 1 ? `${change.reason} (the first of ${change.count} changes)` : change.reason;
      return { step, status: 'changed', reason, before: change.before ?? null, after: change.after ?? null };
    }
    let kept: string | undefined;
    walkBlocks([block], (inner) => (kept ??= pass.kept(inner)));
    return {
      step,
      status: kept ? 'kept' : 'not_applicable',
      reason: kept ?? `it is a ${block.type}`,
      before: null,
      after: null,
    };
  });
}

function explainOcr(decisions: OcrDecision[], { ocr: mode = 'auto' }: ReadOptions): Explanations['ocr'] {
  const pagesOf = (some: OcrDecision[]) => some.flatMap(({ page_no }) => page_no ?? []);
  const triggered = decisions.filter((decision) => decision.triggered);
  const example = triggered[0] ?? decisions[0];
  const pages = formatPages(pagesOf(triggered));
  const lead =
    triggered.length === 0
      ? 'No page needed OCR.'
      : pages
        ? `OCR was called for on page ${pages}.`
        : 'OCR was called for.';
  return {
    mode,
    attempted: decisions.some(({ attempted }) => attempted),
    used: decisions.some(({ used }) => used),
    triggered: triggered.length > 0,
    recovery_page_numbers: [...new Set(pagesOf(decisions.filter(({ used }) => used)))],
    reason: example
      ? `${lead} ${example.asset ?? `Page ${example.page_no ?? 1}`}: ${example.reason}`
      : 'The format stores its text as text; embedded pictures are read only with ocr_images.',
    pages: [...triggered, ...decisions.filter((decision) => !decision.triggered)],
  };
}

export function explain(entries: readonly Entry[], reports: readonly Report[], options: ReadOptions): Explanations {
  const changedBy = (step?: string) =>
    entries.filter(({ changes }) => changes?.some((change) => !step || change.step === step)).length;
  const explanations: Explanations = {
    normalizer: {
      pipeline: PASSES.map(({ step, description }) => ({ step, description, changed_blocks: changedBy(step) })),
      block_count: entries.length,
      changed_blocks: changedBy(),
      blocks: [],
    },
    headings: [],
    tables: [],
    ocr: explainOcr(
      reports.flatMap(({ ocr }) => ocr),
      options,
    ),
    uncertainties: reports.flatMap(({ uncertainties }) => uncertainties),
  };
  for (const entry of entries) {
    const block = blockOf(entry);
    explanations.normalizer.blocks.push({
      block_id: entry.id,
      block_kind: block.type,
      decisions: decisionsFor(block, entry.changes),
    });
    walkBlocks([block], (inner) => addEvidence(explanations, inner, entry.id, block.provenance ?? {}));
  }
  return explanations;
}

function addEvidence(
  { headings, tables, uncertainties }: Explanations,
  block: Block,
  block_id: string,
  provenance: Provenance,
): void {
  if (!block.evidence) return;
  const { reason, rejected } = block.evidence;
  if (block.type === 'heading') {
    headings.push({ block_id, level: block.level, text: clip(blockText(block), TEXT_CHARS), reason, provenance });
  }
  if (rejected) tables.push({ block_id, outcome: 'paragraph_fallback', reason, provenance });
  else if (block.type === 'table') tables.push({ block_id, outcome: 'table', reason, provenance });
  const confidence = confidenceOf(block);
  if (confidence < LOW_CONFIDENCE) {
    uncertainties.push({ kind: `weak_${block.type}`, message: reason, block_id, confidence, provenance });
  }
}

/** Shortens the lists until all fits in about `chars`. They take turns, and blocks that a pass changed come first. */
export function capExplanations(full: Explanations, chars: number): Explanations {
  const isChanged = ({ decisions }: { decisions: Decision[] }) => decisions.some(({ status }) => status === 'changed');
  const { blocks } = full.normalizer;
  const lists = {
    uncertainties: full.uncertainties,
    tables: full.tables,
    headings: full.headings,
    ocr_pages: full.ocr.pages,
    normalizer_blocks: [...blocks.filter(isChanged), ...blocks.filter((block) => !isChanged(block))],
  };
  const kept = new Set<object>();
  const keep = <T extends object>(list: T[]) => list.filter((item) => kept.has(item));
  const shown = (): Explanations => ({
    normalizer: { ...full.normalizer, blocks: keep(blocks) },
    headings: keep(full.headings),
    tables: keep(full.tables),
    ocr: { ...full.ocr, pages: keep(full.ocr.pages) },
    uncertainties: keep(full.uncertainties),
  });
  let left = chars - JSON.stringify(shown()).length;
  const queues = Object.entries<object[]>(lists).map(([name, items]) => ({ name, items, taken: 0, spent: 0 }));
  const unfinished = () => queues.filter(({ items, taken }) => taken < items.length);
  // The list that has had the fewest characters goes next, so the wordy normalizer cannot crowd out the others.
  for (let queue; (queue = unfinished().sort((a, b) => a.spent - b.spent)[0]); queue.taken++) {
    const item = queue.items[queue.taken]!;
    const size = JSON.stringify(item).length + 1;
    if (size > left) {
      return {
        ...shown(),
        omitted: Object.fromEntries(unfinished().map(({ name, items, taken }) => [name, items.length - taken])),
      };
    }
    kept.add(item);
    left -= size;
    queue.spent += size;
  }
  return shown();
}
