/** Bookmarks, read only as far as they are asked for: following thousands of them costs more than many pages. */
import type { OutlineEntry } from '../adapter.js';
import type { CoreDocument, Dict } from './core-types.js';
import { asArray, asDict, asName, asNumber, asText, catalogOf, lookUp, orElse } from './objects.js';

/** Longer lists of bookmarks are taken to be in page order, and searched by halves. */
const SHORT_LIST = 24;
const DEEPEST_LEVEL = 32;
const NOWHERE = -1;

interface Bookmark {
  item: Dict;
  level: number;
  /** Those that it lies under. */
  ancestors: readonly Dict[];
  page?: number;
  children?: Bookmark[];
}

const linked = (from: unknown, key: string) => orElse(undefined, () => asDict(lookUp(from, key)));

function childrenOf(bookmark: Bookmark): Bookmark[] {
  if (bookmark.children) return bookmark.children;
  const ancestors = [...bookmark.ancestors, bookmark.item];
  const seen = new Set(ancestors);
  const children: Bookmark[] = [];
  let item = bookmark.level < DEEPEST_LEVEL ? linked(bookmark.item, 'First') : undefined;
  for (; item && !seen.has(item); item = linked(item, 'Next')) {
    seen.add(item);
    children.push({ item, level: bookmark.level + 1, ancestors });
  }
  return (bookmark.children = children);
}

function addEntry({ item, level, page: part = NOWHERE }: Bookmark, entries: OutlineEntry[]): void {
  const title = orElse(undefined, () => asText(item.get('Title')))
    ?.replace(/\s+/g, ' ')
    .trim();
  if (title && part !== NOWHERE) entries.push({ title, level, part });
}

export class Outline {
  readonly #top: Bookmark[];
  readonly #byPage = new Map<number, OutlineEntry[]>();

  constructor(private readonly document: CoreDocument) {
    const item = linked(catalogOf(document.xref), 'Outlines');
    this.#top = item ? childrenOf({ item, level: 0, ancestors: [] }) : [];
  }

  /** Every bookmark that leads to a page, in their order. */
  all(): Promise<OutlineEntry[]> {
    return this.#collect(
      async (siblings) => siblings,
      () => true,
    );
  }

  /** The bookmarks that lead to one page. */
  async on(page: number): Promise<OutlineEntry[]> {
    const entries =
      this.#byPage.get(page) ??
      (await this.#collect(
        (siblings) => this.#around(page, siblings),
        (bookmark) => bookmark.page === page,
      ));
    this.#byPage.set(page, entries);
    return entries;
  }

  async #collect(choose: (siblings: Bookmark[]) => Promise<Bookmark[]>, wanted: (bookmark: Bookmark) => boolean) {
    const entries: OutlineEntry[] = [];
    const seen = new Set<Dict>();
    const visit = async (siblings: Bookmark[]) => {
      for (const bookmark of siblings.length > 0 ? await choose(siblings) : []) {
        if (seen.has(bookmark.item)) continue;
        seen.add(bookmark.item);
        bookmark.page ??= await this.#follow(bookmark);
        if (wanted(bookmark)) addEntry(bookmark, entries);
        await visit(childrenOf(bookmark));
      }
    };
    await visit(this.#top);
    return entries;
  }

  /** The siblings that may lead to `page`, or hold a bookmark that does. */
  async #around(page: number, siblings: Bookmark[]): Promise<Bookmark[]> {
    let low = 0;
    let high = siblings.length;
    while (high - low > SHORT_LIST) {
      const middle = (low + high) >> 1;
      if ((siblings[middle]!.page ??= await this.#follow(siblings[middle]!)) < page) low = middle;
      else high = middle;
    }
    const near: Bookmark[] = [];
    for (let i = low; i < siblings.length; i++) {
      const bookmark = siblings[i]!;
      const next = siblings[i + 1];
      const start = (bookmark.page ??= await this.#follow(bookmark));
      if (start > page && i >= high) break;
      const end = next ? (next.page ??= await this.#follow(next)) : Infinity;
      if (start <= page && (end >= page || end < start)) near.push(bookmark);
    }
    return near;
  }

  async #follow({ item }: Bookmark): Promise<number> {
    const { catalog, numPages } = this.document;
    try {
      const target =
        item.get('Dest') ?? (asName(lookUp(item, 'A', 'S')) === 'GoTo' ? lookUp(item, 'A', 'D') : undefined);
      const name = typeof target === 'string' ? target : asName(target);
      const [page] = asArray(name === undefined ? target : catalog.getDestination(name));
      const index = asNumber(page) ?? (page ? await catalog.getPageIndex(page) : NOWHERE);
      return index >= 0 && index < numPages ? index : NOWHERE;
    } catch {
      return NOWHERE;
    }
  }
}
