import { inputError, warning, type Diagnostic } from '../../document/diagnostics.js';
import { sliceBlock, unitCount } from '../../document/slice.js';
import type { Block } from '../../document/tree.js';
import { blockOf, type Entry } from '../run.js';
import { feed, standstill, type PieceSource, type Slice, type Window, type WindowRequest } from './window.js';

export interface JsonView<T> {
  /** Which blocks are shown, if not all. */
  only?: (entry: Entry) => boolean;
  build: (blocks: Block[]) => T;
}

export interface JsonWindow<T> extends Window {
  value: T;
  /** Names a row or item that is too large for any window of this size. */
  skipped?: Diagnostic;
}

/** In a window smaller than this, a row that does not fit is the caller's mistake rather than the document's oddity. */
const ORDINARY_WINDOW_CHARS = 20_000;

/** The next stretch of a JSON view. It is cut between blocks, rows or items, and is valid JSON by itself. */
export async function jsonWindow<T>(
  source: PieceSource,
  view: JsonView<T>,
  request: WindowRequest,
): Promise<JsonWindow<T>> {
  const { maxChars } = request;
  const valueOf = (slices: Slice[]) => view.build(slices.map(({ block, from, to }) => sliceBlock(block, from, to)));
  const sizeOf = (slices: Slice[]) => JSON.stringify(valueOf(slices)).length;
  const empty = sizeOf([]);
  const gathered: Slice[] = [];
  let estimate = empty;
  let reached = standstill(request);
  const ending = await feed(source, request, { chars: view.only ? Infinity : maxChars / 2 }, (piece, from = 0) => {
    const block = !view.only || view.only(piece.entry!) ? blockOf(piece.entry!) : undefined;
    const to = block ? unitCount(block) : 0;
    reached = { anchor: piece.anchor, id: piece.id, offset: to, before: 0 };
    if (!block || from >= to) return false;
    gathered.push({ piece, block, from, to });
    estimate += sizeOf(gathered.slice(-1)) - empty + 2;
    if (estimate > maxChars) estimate = sizeOf(gathered);
    return estimate > maxChars;
  });

  let slices = gathered;
  let skipped: Diagnostic | undefined;
  if (ending === 'full') {
    slices = fitLast(gathered, (candidate) => sizeOf(candidate) <= maxChars);
    const last = slices.at(-1) ?? { ...gathered[0]!, to: gathered[0]!.from + 1 };
    if (slices.length === 0) skipped = tooLarge(last, sizeOf([last]), maxChars);
    reached = { anchor: last.piece.anchor, id: last.piece.id, offset: last.to, before: 0 };
  }
  const value = valueOf(slices);
  const body = JSON.stringify(value);
  if (body.length > maxChars) throw windowTooSmall(body.length);
  return {
    body,
    value,
    pieces: slices.map(({ piece }) => piece),
    next: ending === 'end' ? undefined : reached,
    outOfTime: ending === 'time',
    skipped,
  };
}

/** `slices` with as much of the last as fits. Only a table or a list is split to fill a window that has other blocks. */
function fitLast(slices: Slice[], fits: (slices: Slice[]) => boolean): Slice[] {
  const [earlier, last] = [slices.slice(0, -1), slices.at(-1)!];
  if (earlier.length > 0 && last.block.type !== 'table' && last.block.type !== 'list') return earlier;
  let [low, high] = [last.from, last.to];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits([...earlier, { ...last, to: middle }])) low = middle;
    else high = middle;
  }
  return low > last.from ? [...earlier, { ...last, to: low }] : earlier;
}

const windowTooSmall = (needed: number) =>
  inputError(
    'window_too_small',
    'max_chars: it is too small for the next block as valid JSON.',
    `Give at least ${needed}.`,
  );

function tooLarge({ piece, from }: Slice, needed: number, maxChars: number): Diagnostic {
  if (maxChars < ORDINARY_WINDOW_CHARS) throw windowTooSmall(needed);
  return warning(
    'row_too_large',
    `Row or item ${from + 1} of block ${piece.id} is larger than the window, and was left out.`,
    `Repeat this call with max_chars ${needed}, or read it with convert_to_markdown.`,
  );
}
