/** Which passages are list items, or more of one, and how deep. */

import type { ListEntry } from '../shared/lists.js';
import { advanceTo } from './lines.js';
import { type Marker, sequenceKeys } from './markers.js';
import { isPassage, type Passage, type Piece } from './paragraphs.js';
import { count, flatMap } from './tally.js';

export type Membership = Omit<ListEntry, 'blocks'>;

/** Where an item's marker and text start, from the left of its column. */
interface Indent {
  marker: number;
  text: number;
  kind?: Marker['kind'];
}

/** Ems. */
const SAME_INDENT = 0.45;
const TAB = 0.55;

function indentOf({ lines: [first], marker, column, kind }: Passage): Indent {
  const start = first.left - column.left;
  if (kind === 'contents') return { marker: start, text: start };
  return { marker: start, text: start + advanceTo(first, marker?.length ?? 0), kind: marker?.kind };
}

/** A tab after the marker, or further lines that start under the text. */
function hangs(passage: Passage): boolean {
  const [first, second] = passage.lines;
  const [marker, text] = first.words;
  if (marker && text && text.left - marker.right > TAB * first.size) return true;
  return !!second && Math.abs(second.left - passage.column.left - indentOf(passage).text) < SAME_INDENT * first.size;
}

/** A dash or a letter counts only if it hangs or has a fellow on the page. */
function itemsAmong(passages: readonly Passage[]): Set<Passage> {
  const markers = passages.map(({ marker }) => marker).filter((marker) => marker !== undefined);
  const places = new Set(flatMap(markers, (marker) => sequenceKeys(marker, 0)));
  const dashes = count(markers, ({ kind }) => kind === 'dash');
  const hasFellow = (marker: Marker) =>
    marker.kind === 'dash'
      ? dashes > 1
      : [-1, 1].some((step) => sequenceKeys(marker, step).some((key) => places.has(key)));
  return new Set(
    passages.filter((passage) => {
      const { marker, kind } = passage;
      if (kind === 'contents') return true;
      if (!marker || marker.kind === 'label') return false;
      return marker.kind === 'bullet' || marker.kind === 'number' || hasFellow(marker) || hangs(passage);
    }),
  );
}

/** Closes the open levels that an item at `indent` does not lie within. */
function closeFor(open: Indent[], indent: Indent, slack: number): void {
  for (let outer = open.at(-1); outer; outer = open.at(-1)) {
    const shift = indent.marker - outer.marker;
    // Numbers may be flush right, so that only their texts line up.
    const isFellow = indent.kind === outer.kind && Math.abs(indent.text - outer.text) < slack;
    const isSubItem = outer.kind === 'number' && indent.kind === 'letter' && shift > -slack;
    if (isSubItem || (shift >= slack && !isFellow)) return;
    open.pop();
  }
}

/** `isText` tells running text from headings and captions, which end a list. */
export function findLists(pieces: readonly Piece[], isText: (passage: Passage) => boolean): Map<Piece, Membership> {
  const items = itemsAmong(pieces.filter(isPassage).filter(isText));
  const members = new Map<Piece, Membership>();
  const open: Indent[] = [];
  for (const piece of pieces) {
    if (!isPassage(piece) || !isText(piece)) {
      open.length = 0;
      continue;
    }
    const slack = SAME_INDENT * piece.lines[0].size;
    if (items.has(piece)) {
      const indent = indentOf(piece);
      closeFor(open, indent, slack);
      const { kind, text, checked } = piece.marker ?? {};
      const marker = piece.kind === 'text' && (kind === 'number' || kind === 'letter') ? text : undefined;
      members.set(piece, { type: 'list_entry', level: open.push(indent), marker, checked });
    } else {
      const left = piece.left - piece.column.left;
      open.length = open.findLastIndex(({ kind, text }) => kind && left > text - slack) + 1;
      if (open.length > 0) members.set(piece, { type: 'list_entry', level: open.length, continues: true });
    }
  }
  return members;
}
