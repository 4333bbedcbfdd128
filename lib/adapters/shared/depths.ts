/** How deep list items look. Authors nest by level within one list, and by indent between lists. */
import { closeFrom, MAX_LIST_DEPTH } from './lists.js';

export interface ListPlace {
  /** Tells one list from another. */
  id: string | number;
  level: number;
}

interface Outer extends ListPlace {
  indent: number;
}

/** Indents that differ by fewer points than this look the same. */
const SAME_INDENT = 9;

function isInside(inner: Outer, outer: Outer): boolean {
  const step = inner.indent - outer.indent;
  return inner.id === outer.id || Math.abs(step) < SAME_INDENT ? inner.level > outer.level : step > 0;
}

export class ListDepths {
  readonly #open: Outer[] = [];

  /** The 0-based depth of the next item, whose text is indented by `indent` points. */
  enter({ id, level }: ListPlace, indent: number): number {
    const item = { id, level, indent };
    const sibling = this.#open.findIndex((outer) => outer.id === id && outer.level === level);
    const depth = sibling >= 0 ? sibling : this.#open.findLastIndex((outer) => isInside(item, outer)) + 1;
    closeFrom(this.#open, Math.min(depth, MAX_LIST_DEPTH - 1));
    return this.#open.push(item) - 1;
  }

  /** The depth of the item whose text a paragraph with no marker lines up with. */
  under(indent: number): number | undefined {
    if (indent < SAME_INDENT) return undefined;
    const depth = this.#open.findLastIndex((outer) => outer.indent > 0 && outer.indent < indent + SAME_INDENT);
    closeFrom(this.#open, depth + 1);
    return depth < 0 ? undefined : depth;
  }

  /** Notes that something other than an item has come. */
  end(): void {
    closeFrom(this.#open, 0);
  }
}
