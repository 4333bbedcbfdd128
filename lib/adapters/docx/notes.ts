/** Footnotes, endnotes and comments, labelled in the order in which the text refers to them. */
import type { Block, Footnote } from '../../document/tree.js';
import { walkInlines } from '../../document/walk.js';
import { tolerate, type Reporter } from '../ooxml/graphics.js';
import type { Part } from '../ooxml/package.js';
import { commentNote } from '../shared/asides.js';
import { attribute, elements, type XmlElement } from '../shared/xml.js';

export type NoteKind = 'footnote' | 'endnote' | 'comment';

export type ReadStory = (content: XmlElement, part: Part) => Block[];

interface Note {
  kind: NoteKind;
  part: Part;
  element: XmlElement;
  label?: string;
}

const LABEL_PREFIXES = { footnote: '', endnote: 'endnote-', comment: 'comment-' };

export class Notes {
  readonly #notes = new Map<NoteKind, Map<string | undefined, Note>>();
  readonly #counts = { footnote: 0, endnote: 0, comment: 0 };
  /** Notes that have a label and are not written yet, by that label. */
  readonly #unwritten = new Map<string, Note>();
  #replies?: Set<string | undefined>;

  constructor(
    private readonly main: Part,
    private readonly context: Reporter,
  ) {}

  /** The label of a note, which is then to be written. */
  refer(kind: NoteKind, id: string | undefined): string | undefined {
    const note = this.#all(kind).get(id);
    if (!note) this.context.warn('missing_note', `The text refers to a ${kind} that the file does not hold.`);
    else if (!note.label) {
      note.label = LABEL_PREFIXES[kind] + ++this.#counts[kind];
      this.#unwritten.set(note.label, note);
    }
    return note?.label;
  }

  /** Puts each note at the end of the section that refers to it, so that a section can be read alone. */
  *amid(blocks: Iterable<Block>, read: ReadStory): Generator<Block> {
    const due: string[] = [];
    for (const block of blocks) {
      if (block.type === 'heading') yield* this.#write(due.splice(0), read);
      if (this.#unwritten.size > 0)
        walkInlines([block], (inline) => inline.type === 'footnote_ref' && due.push(inline.label));
      yield block;
    }
  }

  /** The notes that are not written yet, and those that they refer to in turn. */
  rest(read: ReadStory): Generator<Footnote> {
    return this.#write(this.#unwritten.keys(), read);
  }

  *#write(labels: Iterable<string>, read: ReadStory): Generator<Footnote> {
    for (const label of labels) {
      const note = this.#unwritten.get(label);
      this.#unwritten.delete(label);
      if (note) yield this.#footnote(note, read(note.element, note.part));
    }
  }

  #footnote({ kind, element, label = '' }: Note, blocks: Block[]): Footnote {
    if (kind !== 'comment') return { type: 'footnote', label, blocks };
    return commentNote(label, { author: attribute(element, 'w:author'), isReply: this.#isReply(element), blocks });
  }

  #all(kind: NoteKind): Map<string | undefined, Note> {
    let notes = this.#notes.get(kind);
    if (!notes) {
      const part = this.main.first(`${kind}s`);
      const found = part ? elements(tolerate(`Each ${kind}`, this.context, () => part.xml())) : [];
      notes = new Map(found.map((element) => [attribute(element, 'w:id'), { kind, part: part!, element }]));
      this.#notes.set(kind, notes);
    }
    return notes;
  }

  /** Word keeps threads in a part of their own, which names each comment by its last paragraph. */
  #isReply(comment: XmlElement): boolean {
    this.#replies ??= new Set(
      elements(tolerate('The threading of comments', this.context, () => this.main.first('commentsExtended')?.xml()))
        .filter((entry) => attribute(entry, 'w15:paraIdParent'))
        .map((entry) => attribute(entry, 'w15:paraId')),
    );
    return this.#replies.has(attribute(elements(comment, 'p').at(-1), 'w14:paraId'));
  }
}
