import { findFormat } from '../adapters/formats.js';
import { plural } from '../document/excerpt.js';
import { explain, type Explanations } from './explain.js';
import type { Inspection } from './inspect.js';

/** Explanations for a document that has not been converted: what may happen, and why. */
export function forecast(
  { format, outline, count, unit }: Omit<Inspection, 'bytes'>,
  mode: 'auto' | 'off',
): Explanations {
  const empty = explain([], [], { ocr: mode });
  const isDrawn = findFormat(format ?? '')?.drawn;
  const ocr =
    format === 'image'
      ? 'a picture has text only through OCR'
      : `any of the ${plural(count ?? 0, unit ?? 'page')} that has no usable text layer needs OCR`;
  const headings = isDrawn
    ? `will be inferred from typography${outline.length > 0 ? ` and ${plural(outline.length, 'bookmark')}` : ', with no bookmarks to go by'}`
    : `will come from the markup of ${format ?? 'the file'}`;
  const tables = isDrawn
    ? 'will be inferred from rules and alignment'
    : 'will come from the markup; layout tables become paragraphs';
  return {
    ...empty,
    headings: [{ block_id: null, level: null, text: null, reason: `Headings ${headings}.`, provenance: {} }],
    tables: [{ block_id: null, outcome: 'table', reason: `Tables ${tables}.`, provenance: {} }],
    ocr: isDrawn
      ? { ...empty.ocr, triggered: true, reason: `Forecast: ${ocr}${mode === 'off' ? ', which is off' : ''}.` }
      : empty.ocr,
    uncertainties: isDrawn
      ? [{ kind: 'inferred_layout', message: 'Reading order and structure are inferred, and may be wrong.' }]
      : [],
  };
}
