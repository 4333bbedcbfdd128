import type { Block, Footnote, Inline } from '../../document/tree.js';
import { walkInlines } from '../../document/walk.js';
import { commentNote, type Comment } from './asides.js';

export type NoteKind = 'footnote' | 'endnote';

const LABEL_PREFIXES = { footnote: '', endnote: 'endnote-', comment: 'comment-' };

/** Footnotes, endnotes and comments that stand where they are referred to, labelled as they are met. */
export class Notes {
  readonly #counts = { footnote: 0, endnote: 0, comment: 0 };
  readonly #unplaced = new Map<string, Footnote>();

  /** Keeps a note and returns the reference to it. */
  add(kind: NoteKind, blocks: Block[]): Inline {
    return this.#keep({ type: 'footnote', label: this.#label(kind), blocks });
  }

  comment(comment: Comment): Inline {
    return this.#keep(commentNote(this.#label('comment'), comment));
  }

  /** `body` with each note after the section that refers to it, so that a section can be read alone. */
  *place(body: Iterable<Block>): Generator<Block> {
    const due: Footnote[] = [];
    for (const block of body) {
      if (block.type === 'heading') yield* due.splice(0);
      if (this.#unplaced.size > 0) this.#collect(block, due);
      yield block;
    }
    yield* due;
    yield* this.#unplaced.values();
    this.#unplaced.clear();
  }

  #collect(block: Block, due: Footnote[]): void {
    walkInlines([block], (inline) => {
      const note = inline.type === 'footnote_ref' && this.#unplaced.get(inline.label);
      if (note && this.#unplaced.delete(note.label)) due.push(note);
    });
  }

  #label(kind: keyof typeof LABEL_PREFIXES): string {
    return LABEL_PREFIXES[kind] + ++this.#counts[kind];
  }

  #keep(note: Footnote): Inline {
    this.#unplaced.set(note.label, note);
    return { type: 'footnote_ref', label: note.label };
  }
}
