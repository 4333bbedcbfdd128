/** Puts a sheet's merges, links and comments on its cells, which most formats store apart from them. */
import { cellName, contains, type Range } from '../../document/range.js';
import { paragraph, type Block } from '../../document/tree.js';
import { LIMITS } from '../../limits.js';
import { commentNote, commentQuote } from '../shared/asides.js';
import { lowerBound } from '../shared/sorted.js';
import {
  addLink,
  cellAt,
  inlinesOf,
  type Comment,
  type Hyperlink,
  type Remark,
  type Row,
  type Sheet,
} from './model.js';

function add<T>(groups: Map<number, T[]>, key: number, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

export class Overlay {
  readonly #merges = new Map<number, Range[]>();
  readonly #links = new Map<number, Hyperlink[]>();
  readonly #commentsByRow = new Map<number, Comment[]>();
  readonly #comments: Comment[];
  #sorted = 0;
  /** The footnote labels of the comments that a cell refers to. */
  readonly #labels = new Map<Comment, string>();
  readonly #prefix: string;

  /** `prefix` keeps the sheet's footnote labels apart from those of other sheets. */
  constructor({ merges = [], links = [], comments = [] }: Sheet, prefix: string) {
    this.#prefix = prefix;
    this.#comments = comments;
    for (const range of merges) add(this.#merges, range.top, range);
    let spare: number = LIMITS.impliedCells;
    for (const link of links) {
      const { top, bottom, left, right } = link.range;
      const area = (bottom - top + 1) * (right - left + 1);
      const whole = area <= spare;
      if (whole) spare -= area - 1;
      else link.range = { top, bottom: top, left, right: left };
      for (let row = top; row <= link.range.bottom; row++) add(this.#links, row, link);
    }
  }

  merge(row: Row): void {
    if (this.#merges.size === 0) return;
    for (const { left, right, top, bottom } of this.#merges.get(row.index) ?? []) {
      const cell = cellAt(row, left);
      if (cell) Object.assign(cell, { across: Math.max(1, right - left + 1), down: Math.max(1, bottom - top + 1) });
    }
  }

  annotate(row: Row): void {
    if (this.#links.size + this.#comments.length === 0) return;
    for (const link of this.#links.get(row.index) ?? []) applyLink(row, link);
    for (; this.#sorted < this.#comments.length; this.#sorted++) {
      const comment = this.#comments[this.#sorted]!;
      add(this.#commentsByRow, comment.row, comment);
    }
    for (const comment of this.#commentsByRow.get(row.index) ?? []) this.#refer(row, comment);
  }

  /** The comments within a range: footnotes, or quotes that name the cell where it is empty. */
  notes(range: Range): Block[] {
    return this.#comments.flatMap((comment): Block[] => {
      if (!contains(range, comment.row, comment.column)) return [];
      const { replies = [] } = comment;
      const name = cellName(comment.row, comment.column);
      const label = this.#labels.get(comment);
      const said = label ? remarkOf(comment) : `(${name}) ${remarkOf(comment)}`;
      const first = { author: comment.author?.trim(), blocks: [paragraph(said)] };
      const note = label ? commentNote(label, first) : commentQuote(first);
      for (const reply of replies) {
        note.blocks.push(
          ...commentQuote({ author: reply.author, isReply: true, blocks: [paragraph(reply.text)] }).blocks,
        );
      }
      return [{ ...note, provenance: { range: name } }];
    });
  }

  #refer(row: Row, comment: Comment): void {
    const cell = cellAt(row, comment.column);
    if (!cell || cell.inlines?.at(-1)?.type === 'footnote_ref') return;
    const label = `${this.#prefix}-${cellName(row.index, cell.column)}`;
    this.#labels.set(comment, label);
    cell.inlines = [...inlinesOf(cell), { type: 'footnote_ref', label }];
  }
}

function applyLink({ cells }: Row, { range, url }: Hyperlink): void {
  for (let at = lowerBound(cells, range.left, ({ column }) => column); at < cells.length; at++) {
    const cell = cells[at]!;
    if (cell.column > range.right) break;
    addLink(cell, url);
  }
}

/** Excel starts a note's text with its author's name, which is not said twice. */
const remarkOf = ({ author, text }: Remark) =>
  (author && text.startsWith(`${author}:`) ? text.slice(author.length + 1) : text).trim();
