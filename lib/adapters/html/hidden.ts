import type { ReadContext } from '../adapter.js';
import type { XmlElement } from '../shared/xml.js';
import { isHidden, wordsOf } from './dom.js';
import { wrapsFormula } from './math.js';

export interface Removal {
  what: string;
  chars: number;
}

/** Removes buttons and what a browser would not show, and says what went. */
export function removeHidden(parent: XmlElement, removals: Removal[] = []): Removal[] {
  const { children } = parent;
  for (let i = 0; i < children.length; i++) {
    const node = children[i]!;
    if (typeof node === 'string' || wrapsFormula(node)) continue;
    const what = isHidden(node) ? 'hidden text' : node.local === 'button' && 'controls';
    if (!what) removeHidden(node, removals);
    else {
      removals.push({ what, chars: wordsOf(node).length });
      children[i] = '';
    }
  }
  return removals;
}

export function reportRemovals(removals: Removal[], context: ReadContext): void {
  const totals = new Map<string, number>();
  for (const { what, chars } of removals) if (chars > 0) totals.set(what, (totals.get(what) ?? 0) + chars);
  if (totals.size === 0) return;
  const list = [...totals].map(([what, chars]) => `${what} (${chars.toLocaleString('en')} characters)`).join(', ');
  context.warn('page_furniture', `Left out: ${list}. Set whole_page to keep all of it.`, { level: 'Info' });
}
