import type { OutlineEntry } from '../adapter.js';
import type { CoreDocument, Dict } from './core-types.js';
import { asArray, asDict, asName, asNumber, asText, catalogOf, lookUp, orElse } from './objects.js';

async function pageOf(item: Dict, { catalog, numPages }: CoreDocument): Promise<number | undefined> {
  const target = item.get('Dest') ?? (asName(lookUp(item, 'A', 'S')) === 'GoTo' ? lookUp(item, 'A', 'D') : undefined);
  const name = typeof target === 'string' ? target : asName(target);
  const [page] = asArray(name === undefined ? target : catalog.getDestination(name));
  const index = page === undefined ? undefined : (asNumber(page) ?? (await catalog.getPageIndex(page)));
  return index !== undefined && index >= 0 && index < numPages ? index : undefined;
}

/** The bookmarks that lead to a page, in their order. */
export async function readOutline(document: CoreDocument): Promise<OutlineEntry[]> {
  const entries: OutlineEntry[] = [];
  const seen = new Set<Dict>();
  const linked = (from: unknown, ...keys: string[]) => orElse(undefined, () => asDict(lookUp(from, ...keys)));
  const pending = [{ item: linked(catalogOf(document.xref), 'Outlines', 'First'), level: 1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { item, level } = next;
    if (!item || seen.has(item)) continue;
    seen.add(item);
    pending.push({ item: linked(item, 'Next'), level }, { item: linked(item, 'First'), level: level + 1 });
    const title = orElse(undefined, () => asText(item.get('Title')))
      ?.replace(/\s+/g, ' ')
      .trim();
    const part = await pageOf(item, document).catch(() => undefined);
    if (title && part !== undefined) entries.push({ title, level, part });
  }
  return entries;
}
