/** The structure elements of a tagged PDF, found upwards from a page's content so that no other page is read. */
import type { Tag } from '../layout/page.js';
import type { Dict, XRef } from './core-types.js';
import { asArray, asDict, asList, asName, asNumber, asText, catalogOf, lookUp, orElse } from './objects.js';
import { core } from './pdfjs.js';

const DEEPEST_ELEMENT = 64;
const LONGEST_ROLE_CHAIN = 8;

/** Each element's children by object number. A document's root can have many thousands. */
const places = new WeakMap<Dict, Map<number, number>>();

function placeOf(element: Dict, parent: Dict): number {
  let children = places.get(parent);
  if (!children) {
    children = new Map(
      asList(parent.get('K')).map((child, place) => [child instanceof core.Ref ? child.num : -1, place]),
    );
    places.set(parent, children);
  }
  return children.get(parseInt(element.objId ?? '')) ?? 0;
}

interface Node {
  tag: Tag;
  place: number;
  children: Node[];
}

export class PageTags {
  readonly #root: Dict | undefined;
  readonly #elementsOf = new Map<Dict, unknown[]>();
  readonly #nodes = new Map<Dict, Node>();
  readonly #tops: Node[] = [];

  constructor(private readonly xref: XRef) {
    this.#root = orElse(undefined, () => asDict(catalogOf(xref).get('StructTreeRoot')));
  }

  /** The element that holds marked content `id` of a page or form. */
  find(owner: Dict, id: number): Tag | undefined {
    if (!this.#root) return undefined;
    return orElse(undefined, () => {
      const element = asDict(this.xref.fetchIfRef(this.#elements(owner)[id]));
      return element && this.#node(element, 0).tag;
    });
  }

  /** Gives each element that was found its place in the logical order. */
  number(): void {
    let order = 0;
    const visit = (nodes: Node[]) => {
      for (const { tag, children } of nodes.sort((a, b) => a.place - b.place)) {
        tag.order = order++;
        visit(children);
      }
    };
    visit(this.#tops);
  }

  #elements(owner: Dict): unknown[] {
    let elements = this.#elementsOf.get(owner);
    if (!elements) {
      const key = asNumber(owner.get('StructParents'));
      const tree = new core.NumberTree(this.#root!.get('ParentTree'), this.xref);
      this.#elementsOf.set(owner, (elements = key === undefined ? [] : asArray(tree.get(key))));
    }
    return elements;
  }

  #node(element: Dict, depth: number): Node {
    const known = this.#nodes.get(element);
    if (known) return known;
    const holder = asDict(element.get('P'));
    const parent = holder?.has('S') && depth < DEEPEST_ELEMENT ? this.#node(holder, depth + 1) : undefined;
    const tag = { role: this.#role(element), parent: parent?.tag, order: 0, alt: asText(element.get('Alt')) };
    const node = { tag, place: holder ? placeOf(element, holder) : 0, children: [] };
    (parent?.children ?? this.#tops).push(node);
    this.#nodes.set(element, node);
    return node;
  }

  #role(element: Dict): string {
    let role = asName(element.get('S')) ?? '';
    for (let step = 0; step < LONGEST_ROLE_CHAIN; step++) role = asName(lookUp(this.#root, 'RoleMap', role)) ?? role;
    return role;
  }
}
