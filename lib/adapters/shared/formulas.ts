import type { Inline, MathBlock } from '../../document/tree.js';
import { isBlank } from './inlines.js';

/** The formula that is all there is in a paragraph, and is therefore set on a line of its own. */
export function displayedFormula(inlines: readonly Inline[]): MathBlock | undefined {
  const formula = inlines.find((inline) => inline.type === 'math');
  return formula && isBlank(inlines.filter((inline) => inline !== formula)) ? formula : undefined;
}
