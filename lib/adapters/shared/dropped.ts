import type { ReadContext } from '../adapter.js';
import type { Dropped } from '../layout/index.js';

const EXCERPT_LENGTH = 60;

/** The start of some words, in quotation marks. */
export const excerpt = (words: string) =>
  `"${words.length > EXCERPT_LENGTH ? `${words.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : words}"`;

/** Records what page layout left out, such as running headers and logos. */
export function reportDropped(dropped: readonly Dropped[], context: ReadContext, page_no?: number): void {
  const provenance = page_no ? { page_no } : undefined;
  for (const { kind, text, reason } of dropped) {
    const what = kind === 'text' ? excerpt(text) : `the picture${text.includes(',') ? 's' : ''} ${excerpt(text)}`;
    context.warn('page_furniture', `Left out ${what}: ${reason}.`, { level: 'Info', provenance });
  }
}
