/** Footnotes, endnotes and comments, labelled in the order in which the text refers to them. */
import type { Block, Footnote, Heading } from '../../document/tree.js';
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
  #pending: Note[] = [];
  #replies?: Set<string | undefined>;

  constructor(
    private readonly main: Part,
    private readonly context: Reporter,
  ) {}

  /** The label of a note, which is then due. */
  refer(kind: NoteKind, id: string | undefined): string | undefined {
    const note = this.#all(kind).get(id);
    if (!note) this.context.warn('missing_note', `The text refers to a ${kind} that the file does not hold.`);
    else if (!note.label) {
      note.label = LABEL_PREFIXES[kind] + ++this.#counts[kind];
      this.#pending.push(note);
    }
    return note?.label;
  }

  /** The notes that are due, and any that they refer to. Those of the heading that comes `next` stay due. */
  *take(read: ReadStory, next?: Heading): Generator<Footnote> {
    const later = new Set<string | undefined>();
    if (next) walkInlines([next], (inline) => inline.type === 'footnote_ref' && later.add(inline.label));
    const kept: Note[] = [];
    for (const note of this.#pending) {
      if (later.has(note.label)) kept.push(note);
      else yield this.#footnote(note, read(note.element, note.part));
    }
    this.#pending = kept;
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
