/** A worksheet's notes, and the threaded comments that newer versions of Excel keep beside them. */
import { cellName, parseRange } from '../../document/range.js';
import type { Part } from '../ooxml/package.js';
import { child, elements, textOf, type XmlElement } from '../shared/xml.js';
import type { Comment, Remark } from '../sheet/model.js';
import { unescapeText } from './strings.js';

function commentAt(address: string | undefined, remark: Remark): Comment | undefined {
  const range = parseRange(address ?? '');
  return range && { row: range.top, column: range.left, ...remark, replies: [] };
}

export function readNotes(sheet: Part): Comment[] {
  const root = sheet.first('comments')?.xml();
  const authors = elements(child(root, 'authors')).map(textOf);
  return elements(child(root, 'commentList')).flatMap((note) => {
    const { ref, authorId } = note.attributes;
    return commentAt(ref, { author: authors[Number(authorId)], text: noteText(child(note, 'text')) }) ?? [];
  });
}

const noteText = (text: XmlElement | undefined) =>
  elements(text)
    .map((piece) => unescapeText(textOf(piece.local === 't' ? piece : piece.local === 'r' ? child(piece, 't') : '')))
    .join('');

/** Each thread replaces the note that stands in for it in older versions. */
export function withThreads(notes: Comment[], sheet: Part, workbook: Part): Comment[] {
  const threaded = elements(sheet.first('threadedComment')?.xml(), 'threadedComment');
  if (threaded.length === 0) return notes;
  const byCell = new Map(notes.map((note) => [cellName(note.row, note.column), note]));
  const people = elements(workbook.first('person')?.xml());
  const names = new Map(people.map(({ attributes }) => [attributes.id, attributes.displayName]));
  for (const element of threaded) {
    const { ref = '', personId, parentId } = element.attributes;
    const remark = { author: names.get(personId), text: textOf(child(element, 'text')) };
    if (parentId && byCell.get(ref)?.replies?.push(remark)) continue;
    const comment = commentAt(ref, remark);
    if (comment) byCell.set(ref, comment);
  }
  return [...byCell.values()];
}
