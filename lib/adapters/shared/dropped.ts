import type { ReadContext } from '../adapter.js';
import type { Dropped } from '../layout/index.js';

const EXCERPT_LENGTH = 60;

/** The start of some words, in quotation marks. */
export const excerpt = (words: string) =>
  `"${words.length > EXCERPT_LENGTH ? `${words.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : words}"`;

/** Records what page layout left out, such as running headers. */
export function reportDropped(dropped: readonly Dropped[], context: ReadContext, page_no?: number): void {
  const provenance = page_no ? { page_no } : undefined;
  for (const { text, reason } of dropped) {
    context.warn('text_dropped', `Left out ${excerpt(text)}: ${reason}.`, { level: 'Info', provenance });
  }
}
