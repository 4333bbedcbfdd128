/** Footnotes and endnotes that are marked as such. */
import type { XmlElement } from '../shared/xml.js';
import { anyWord, eachElement, hasClass, semanticsOf } from './dom.js';

const NOTE = anyWord('(?:doc-)?(?:footnote|endnote|rearnote)');
const REFERENCE = anyWord('(?:doc-)?noteref');
const REFERENCE_CLASS = anyWord('footnote-ref|footnoteRef|footnote-reference|noteref|sdfootnoteanc');
const BACKLINK = anyWord('(?:doc-)?backlink|referrer');
const BACKLINK_CLASS = anyWord('footnote-back|footnote-backref|reversefootnote|fn-backref|sdfootnotesym');
const CONTAINER = /^(?:li|aside|div|p|dd)$/;

export const isNoteReference = (anchor: XmlElement) =>
  REFERENCE.test(semanticsOf(anchor) ?? '') ||
  hasClass(anchor, REFERENCE_CLASS) ||
  anchor.attributes['data-footnote-ref'] !== undefined;

export const isBacklink = (anchor: XmlElement) =>
  BACKLINK.test(semanticsOf(anchor) ?? '') ||
  hasClass(anchor, BACKLINK_CLASS) ||
  anchor.attributes['data-footnote-backref'] !== undefined;

/** The label of each note in a page, by the note's id. A note says that it is one, or a marked reference says so. */
export function findNotes(root: XmlElement, prefix: string): Map<string, string> {
  const referenced = new Set<string>();
  const candidates: XmlElement[] = [];
  eachElement(root, (element) => {
    const { href, id } = element.attributes;
    if (href?.startsWith('#') && isNoteReference(element)) referenced.add(href.slice(1));
    else if (id && CONTAINER.test(element.local)) candidates.push(element);
  });
  const labels = new Map<string, string>();
  for (const element of candidates) {
    const id = element.attributes.id!;
    if (labels.has(id) || !(referenced.has(id) || NOTE.test(semanticsOf(element) ?? ''))) continue;
    labels.set(id, prefix + (labels.size + 1));
  }
  return labels;
}
