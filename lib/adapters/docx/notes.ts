/** The footnotes, endnotes and comments that the text refers to, which Word keeps in parts of their own. */
import type { Block, Inline } from '../../document/tree.js';
import type { Part } from '../ooxml/package.js';
import type { NoteKind, Notes } from '../shared/notes.js';
import { tolerate, type Reporter } from '../shared/report.js';
import { attribute, elements, type XmlElement } from '../shared/xml.js';

export type ReferenceKind = NoteKind | 'comment';

interface Stored {
  part: Part;
  element: XmlElement;
  reference?: Inline;
}

export class NoteParts {
  readonly #stored = new Map<ReferenceKind, Map<string | undefined, Stored>>();
  /** The kinds of the notes that are being read. None may hold another of its kind, so there is no cycle. */
  readonly #within = new Set<ReferenceKind>();
  #replies?: Set<string | undefined>;

  constructor(
    private readonly main: Part,
    private readonly context: Reporter,
    private readonly notes: Notes,
    private readonly read: (content: XmlElement, part: Part) => Block[],
  ) {}

  /** The reference to a note, which is read and kept when it is first met. */
  refer(kind: ReferenceKind, id: string): Inline | undefined {
    const stored = this.#all(kind).get(id);
    if (stored && !this.#within.has(kind)) return { ...(stored.reference ??= this.#keep(kind, stored)) };
    const cause = stored ? `it stands within another ${kind}` : 'the file does not hold it';
    this.context.warn('missing_note', `A ${kind} is left out, because ${cause}.`);
    return undefined;
  }

  #keep(kind: ReferenceKind, { element, part }: Stored): Inline {
    this.#within.add(kind);
    const blocks = this.read(element, part);
    this.#within.delete(kind);
    if (kind !== 'comment') return this.notes.add(kind, blocks);
    return this.notes.comment({ author: attribute(element, 'w:author'), isReply: this.#isReply(element), blocks });
  }

  #all(kind: ReferenceKind): Map<string | undefined, Stored> {
    let stored = this.#stored.get(kind);
    if (!stored) {
      const part = this.main.first(`${kind}s`);
      const found = elements(tolerate(`Each ${kind}`, this.context, () => part?.xml()));
      stored = new Map(part && found.map((element) => [attribute(element, 'w:id'), { part, element }]));
      this.#stored.set(kind, stored);
    }
    return stored;
  }

  /** Word keeps threads in a further part, which names each comment by its last paragraph. */
  #isReply(comment: XmlElement): boolean {
    this.#replies ??= new Set(
      elements(tolerate('The threading of comments', this.context, () => this.main.first('commentsExtended')?.xml()))
        .filter((entry) => attribute(entry, 'w15:paraIdParent'))
        .map((entry) => attribute(entry, 'w15:paraId')),
    );
    return this.#replies.has(attribute(elements(comment, 'p').at(-1), 'w14:paraId'));
  }
}
