/** Footnotes and endnotes: those that are marked as such, and those that a raised mark and its note both link. */
import type { XmlElement } from '../shared/xml.js';
import { anyWord, eachElement, firstContent, hasClass, semanticsOf, setOf, wordsOf } from './dom.js';

const NOTE = anyWord('(?:doc-)?(?:footnote|endnote|rearnote)');
const REFERENCE = anyWord('(?:doc-)?noteref');
const REFERENCE_CLASS = anyWord('footnote-ref|footnoteRef|footnote-reference|noteref');
const BACKLINK = anyWord('(?:doc-)?backlink|referrer');
const BACKLINK_CLASS = anyWord('footnote-back|footnote-backref|reversefootnote|fn-backref');
const CONTAINERS = setOf('li aside div p dd');
const MARK = /^[[(]?(?:\d{1,4}|[*†‡§]+|[a-z]|[ivx]+)[\])]?\.?$/;

export interface Notes {
  /** By the id that a reference names. */
  labels: Map<string, string>;
  /** Labels by the elements that hold the notes. */
  bodies: Map<XmlElement, string>;
  /** The marks with which notes start. */
  marks: Set<XmlElement>;
  /** The addresses of the notes in other files that the page refers to. */
  distant: string[];
}

export const isNoteReference = (anchor: XmlElement) =>
  REFERENCE.test(semanticsOf(anchor) ?? '') ||
  hasClass(anchor, REFERENCE_CLASS) ||
  anchor.attributes['data-footnote-ref'] !== undefined;

export const isBacklink = (anchor: XmlElement) =>
  BACKLINK.test(semanticsOf(anchor) ?? '') ||
  hasClass(anchor, BACKLINK_CLASS) ||
  anchor.attributes['data-footnote-backref'] !== undefined;

/** The anchor with which a paragraph or item starts. */
function leadingAnchor(element: XmlElement): XmlElement | undefined {
  const first = firstContent(element);
  if (typeof first !== 'object' || CONTAINERS.has(first.local)) return undefined;
  return first.local === 'a' ? first : leadingAnchor(first);
}

const idOf = ({ attributes }: XmlElement) => attributes.id ?? attributes.name;

export const noNotes = (): Notes => ({ labels: new Map(), bodies: new Map(), marks: new Set(), distant: [] });

/** The notes of a page. Their labels count on from `prefix`. */
export function findNotes(root: XmlElement, prefix: string): Notes {
  const notes = noNotes();
  const add = (id: string, body: XmlElement) => {
    if (notes.labels.has(id) || notes.bodies.has(body)) return;
    const label = prefix + (notes.labels.size + 1);
    notes.labels.set(id, label);
    notes.bodies.set(body, label);
  };
  const referenced = new Set<string>();
  /** Where each anchor so far that may be a mark leads, by its own id. */
  const targets = new Map<string, string>();
  eachElement(root, (element, parent) => {
    const { href, id } = element.attributes;
    if (href?.startsWith('#')) {
      if (isNoteReference(element)) referenced.add(href.slice(1));
      if (idOf(element) && MARK.test(wordsOf(element))) targets.set(idOf(element)!, href.slice(1));
    } else if (href?.includes('#') && isNoteReference(element)) notes.distant.push(href.trim());
    if (!CONTAINERS.has(element.local)) return element.local !== 'math';
    if (id && (referenced.has(id) || NOTE.test(semanticsOf(element) ?? ''))) add(id, element);
    const mark = targets.size > 0 ? leadingAnchor(element) : undefined;
    const markId = mark && idOf(mark);
    if (!markId || targets.get(mark.attributes.href?.slice(1) ?? '') !== markId) return true;
    notes.marks.add(mark);
    if (!notes.bodies.has(parent)) add(markId, wrapsOneNote(parent, element) ? parent : element);
    else if (!notes.labels.has(markId)) notes.labels.set(markId, notes.bodies.get(parent)!);
    return true;
  });
  return notes;
}

/** Word and LibreOffice put the paragraphs of each note in a `div` that has an id. */
const wrapsOneNote = (parent: XmlElement, first: XmlElement) =>
  parent.local === 'div' && /\d$/.test(parent.attributes.id ?? '') && firstContent(parent) === first;
