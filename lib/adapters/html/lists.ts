import type { Block, List, ListItem } from '../../document/tree.js';
import { integer } from '../ooxml/markup.js';
import type { ListEntry } from '../shared/lists.js';
import { formatNumber } from '../shared/numerals.js';
import { child, elements, type XmlElement, type XmlNode } from '../shared/xml.js';
import { find, firstContent, setOf, wordsOf } from './dom.js';

/** Number formats by the `type` attribute and by CSS. */
const FORMATS = new Map(
  Object.entries({
    lowerLetter: 'a lower-alpha lower-latin',
    upperLetter: 'A upper-alpha upper-latin',
    lowerRoman: 'i lower-roman',
    upperRoman: 'I upper-roman',
  }).flatMap(([format, names]) => names.split(' ').map((name) => [name, format] as const)),
);

const ITEMS = setOf('li dt');
const LIST_PARTS = setOf('li ul ol');
const WORD_LEVEL = /mso-list:\s*l\d+\s+level(\d+)/;
const WORD_MARKER = /mso-list:\s*ignore/i;

/** The checkbox with which an item starts. */
function checkboxOf(parent: XmlElement): XmlElement | undefined {
  const first = firstContent(parent);
  if (typeof first !== 'object') return undefined;
  if (first.local === 'input') return first.attributes.type === 'checkbox' ? first : undefined;
  return first.local === 'p' || first.local === 'label' ? checkboxOf(first) : undefined;
}

/** Items, also from wrappers around them, and whatever else lies between them. */
function entriesOf(parent: XmlElement, entries: XmlNode[] = []): XmlNode[] {
  for (const node of parent.children) {
    if (typeof node !== 'string' && !LIST_PARTS.has(node.local) && child(node, 'li')) entriesOf(node, entries);
    else if (typeof node !== 'string' || node.trim()) entries.push(node);
  }
  return entries;
}

/** `blocksOf` reads an entry, leaving out the checkbox. Numbers that Markdown cannot count become labels. */
export function readList(
  list: XmlElement,
  numbering: string | undefined,
  blocksOf: (entry: XmlNode, checkbox?: XmlElement) => Block[],
): List {
  const { type, start, reversed } = list.attributes;
  const format = FORMATS.get(numbering ?? '') ?? FORMATS.get(type ?? '');
  const step = reversed === undefined ? 1 : -1;
  const items: ListItem[] = [];
  const numbers: number[] = [];
  let next = integer(start) ?? (step < 0 ? elements(list, 'li').length : 1);
  for (const entry of entriesOf(list)) {
    const item = typeof entry !== 'string' && ITEMS.has(entry.local) ? entry : undefined;
    const checkbox = item && checkboxOf(item);
    const blocks = blocksOf(entry, checkbox);
    const number = integer(item?.attributes.value) ?? next;
    if (item) next = number + step;
    if (blocks.length === 0) continue;
    if (!item && items.length > 0) for (const block of blocks) items.at(-1)!.blocks.push(block);
    else {
      items.push(checkbox ? { blocks, checked: checkbox.attributes.checked !== undefined } : { blocks });
      numbers.push(number);
    }
  }
  const [inner, ...others] = items.length === 1 ? items[0]!.blocks : [];
  if (list.local === 'ul' && inner?.type === 'list' && others.length === 0) return inner;
  const first = numbers[0] ?? 1;
  const ordered = list.local === 'ol';
  const countable = !format && first >= 0 && numbers.every((number, i) => number === first + i);
  if (ordered && !countable) items.forEach((item, i) => (item.label = `${formatNumber(numbers[i]!, format ?? '')}.`));
  return { type: 'list', ordered: ordered && countable, start: ordered && countable ? first : 1, items };
}

/** Whether a definition list has terms only, at any depth, as a table of contents does. */
export function isOutline(list: XmlElement): boolean {
  const holdsOnlyLists = ({ children }: XmlElement) =>
    children.every((node) =>
      typeof node === 'string' ? !node.trim() : node.local === 'dl' && (elements(node).length === 1 || isOutline(node)),
    );
  const entries = elements(list);
  return (
    entries.length > 1 &&
    entries[0]!.local === 'dt' &&
    entries.every(
      (entry) => entry.local === 'dt' || (entry.local === 'dd' && entry.children.length > 0 && holdsOnlyLists(entry)),
    )
  );
}

/** Word and Outlook write a list as paragraphs that spell their markers out. `blocksOf` leaves the marker out. */
export function wordListEntry(paragraph: XmlElement, blocksOf: (marker: XmlElement) => Block[]): ListEntry | undefined {
  const level = paragraph.local === 'p' && WORD_LEVEL.exec(paragraph.attributes.style ?? '')?.[1];
  const marker = level && find(paragraph, ({ attributes }) => WORD_MARKER.test(attributes.style ?? ''));
  if (!marker) return undefined;
  const shown = wordsOf(marker);
  const isNumber = shown.length > 1 || /\d/.test(shown);
  return { type: 'list_entry', level: Number(level), marker: isNumber ? shown : undefined, blocks: blocksOf(marker) };
}
