import { inputError } from '../../document/diagnostics.js';
import { safeCut } from '../../document/excerpt.js';
import { gapBefore, type Reading } from '../reading.js';
import type { Piece } from '../stitcher.js';
import { feed, standstill, type Window, type WindowRequest } from './window.js';

export interface MarkdownWindow extends Window {
  /** Of the whole selection, once that is known. */
  totalChars?: number;
}

/** A piece in the text of a window. `start` is negative if an earlier window holds its beginning. */
interface Span {
  piece: Piece;
  start: number;
  end: number;
}

/** A document of one part and at most this size is read to its end, to tell its length. */
const SMALL_FILE_BYTES = 256 * 1024;

/** The next stretch of the Markdown. The bodies of successive windows join to exactly the whole. */
export async function markdownWindow(reading: Reading, request: WindowRequest): Promise<MarkdownWindow> {
  const { maxChars, after } = request;
  const { info, target } = reading.document;
  const readsAll = !info.unit && target.snapshot.size <= SMALL_FILE_BYTES;
  const before = after?.before ?? 0;
  const spans: Span[] = [];
  let text = '';
  const options = { markPages: true, chars: readsAll ? Infinity : maxChars + (after?.offset ?? 0) };
  const ending = await feed(
    (wanted) => reading.pieces(wanted),
    request,
    options,
    (piece, offset) => {
      if (offset === undefined) text += gapBefore(piece, before + text.length === 0);
      const start = text.length - (offset ?? 0);
      text += `${piece.markdown}\n`.slice(offset);
      if (text.length > Math.max(start, 0)) spans.push({ piece, start, end: text.length });
      return text.length > maxChars && !readsAll;
    },
  );
  const cut = text.length > maxChars ? cutPoint(text, spans, maxChars) : text.length;
  // A cut just after a blank line falls at the start of the next piece.
  const last = spans.find(({ end }) => end >= cut);
  const more = ending !== 'end' || cut < text.length;
  const next = last
    ? { anchor: last.piece.anchor, id: last.piece.id, offset: cut - last.start, before: before + cut }
    : standstill(request);
  return {
    body: text.slice(0, cut),
    pieces: spans.filter(({ start }) => start < cut).map(({ piece }) => piece),
    next: more ? next : undefined,
    outOfTime: ending === 'time',
    totalChars: ending === 'end' ? before + text.length : undefined,
    startsInside: spans[0] !== undefined && (spans[0].start < 0 || spans[0].piece.attached === true),
  };
}

/** The end of a block, else of a line, else of a word, in the window's second half; else wherever it is full. */
function cutPoint(text: string, spans: Span[], maxChars: number): number {
  const isLate = (end: number) => end <= maxChars && end > maxChars / 2;
  // A heading or a page marker belongs with what follows it.
  const blockEnd = spans.findLast(({ piece, end }) => isLate(end) && piece.entry && !piece.entry.heading)?.end;
  const cut =
    blockEnd ??
    ['\n', ' '].map((end) => text.lastIndexOf(end, maxChars - 1) + 1).find(isLate) ??
    safeCut(text, maxChars);
  if (cut > 0) return cut;
  throw inputError('window_too_small', 'max_chars: the next character takes two.', 'Give at least 2.');
}
