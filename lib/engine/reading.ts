import type { ReadOptions } from '../adapters/adapter.js';
import { ConversionError, limitError, warning, type Diagnostic, type OcrDecision } from '../document/diagnostics.js';
import { LIMITS } from '../limits.js';
import type { Call, Document, Engine } from './engine.js';
import { isWithin } from './extent.js';
import { formatPages } from './pages.js';
import type { Demand } from './read-ahead.js';
import { charsIn, comparePositions, positionIn, type Address, type Entry, type Run } from './run.js';
import { select, type Scope, type Selection } from './selection.js';
import type { Snapshot } from './snapshot.js';
import { Stitcher, type Piece } from './stitcher.js';

export interface PieceOptions extends Demand {
  markPages?: boolean;
  /** Where to start, instead of at the selection's beginning. */
  from?: Address;
  /** Told after each part how many of the selected parts are done. */
  onProgress?: (done: number, total: number) => void;
}

/** What packed text may honestly unpack to. */
const CHARS_PER_BYTE = 20;

type Render = (piece: Piece) => Promise<string> | string;

/** What one run reported, without its blocks. */
export type RunReport = Omit<Run, 'entries'>;

export interface About {
  format: string;
  title?: string;
  metadata: Record<string, string>;
  /** What could not be read or shown. */
  diagnostics: Diagnostic[];
}

export async function startReading(
  engine: Engine,
  snapshot: Snapshot,
  options: ReadOptions & Selection,
  call: Call & Demand,
): Promise<Reading> {
  const document = await engine.open(snapshot, options, call);
  return new Reading(document, await select(document, options, { deadline: call.deadline }));
}

export function about(reading: Reading): About {
  const { format, info } = reading.document;
  // A copy, since the cache holds the originals.
  return structuredClone({
    format: format.name,
    title: info.title,
    metadata: info.metadata,
    diagnostics: reading.diagnostics(),
  });
}

/** One pass over a selection of a document, which remembers what the runs that it met reported. */
export class Reading {
  readonly reports: RunReport[] = [];
  #foundNothing = false;

  constructor(
    readonly document: Document,
    readonly scope: Scope,
  ) {}

  /** The output in order, some pieces at a time. */
  async *pieces({ markPages = false, from, onProgress, ...demand }: PieceOptions = {}): AsyncGenerator<Piece[]> {
    const { extent } = this.scope;
    const parts = this.scope.parts.filter((part) => part >= (from?.part ?? 0));
    const start = from ?? extent?.start;
    const stitcher = new Stitcher(this.document.info.parts, markPages);
    let [done, blocks] = [0, 0];
    let room = LIMITS.outputChars + CHARS_PER_BYTE * this.document.target.snapshot.size;
    for await (const run of this.document.runs(parts, demand, start && start.part === parts[0] ? start.run : 0)) {
      if (extent?.notes.length === 0 && comparePositions(positionIn(run), extent.end) >= 0) break;
      const { entries: _, ...report } = run;
      const entries = this.#selected(run);
      if ((room -= charsIn(run)) < 0) {
        throw limitError('outputChars', 'The length of the Markdown', 'Select a part of it.');
      }
      this.reports.push(report);
      blocks += entries.length;
      if (run.last) onProgress?.(++done, parts.length);
      yield stitcher.add(run, entries);
    }
    yield stitcher.flush();
    if (blocks > 0 || from) return;
    const failure = this.diagnostics().find(({ level }) => level === 'Error');
    if (failure) throw ConversionError.from(failure);
    this.#foundNothing = true;
  }

  /** The Markdown, as it is converted. `render` may give a piece another form, or none. */
  async *chunks(options?: PieceOptions, render: Render = (piece) => piece.markdown): AsyncGenerator<string> {
    let isFirst = true;
    for await (const pieces of this.pieces(options)) {
      let chunk = '';
      for (const piece of pieces) {
        const rendered = render(piece);
        const text = typeof rendered === 'string' ? rendered : await rendered;
        if (text) chunk += `${gapBefore(piece, isFirst && !chunk)}${text}\n`;
      }
      if (!chunk) continue;
      isFirst = false;
      yield chunk;
    }
  }

  /** Another pass over the same selection. */
  again(): Reading {
    return new Reading(this.document, this.scope);
  }

  async markdown(options?: PieceOptions, render?: Render): Promise<string> {
    let markdown = '';
    for await (const chunk of this.chunks(options, render)) markdown += chunk;
    return markdown;
  }

  #selected(run: Run): Entry[] {
    const { extent } = this.scope;
    if (!extent) return run.entries;
    return run.entries.filter(({ id }, index) => isWithin(extent, positionIn(run, index)) || extent.notes.includes(id));
  }

  /** What was reported about the document, the selection and some runs, each message once. */
  diagnostics(reports: readonly RunReport[] = this.reports): Diagnostic[] {
    const all = [
      ...this.document.diagnostics,
      ...this.scope.notices,
      ...reports.flatMap((report) => report.diagnostics),
    ];
    const unread = unreadPages(reports.flatMap((report) => report.ocr));
    if (unread.length > 0) all.unshift(this.#unreadWarning(unread));
    else if (this.#foundNothing) all.push(warning('no_text', 'No text or picture was found.'));
    const distinct = new Map<string, Diagnostic>();
    for (const diagnostic of all) if (!distinct.has(diagnostic.message)) distinct.set(diagnostic.message, diagnostic);
    return [...distinct.values()];
  }

  #unreadWarning(pages: number[]): Diagnostic {
    const isOff = this.document.target.options.ocr === 'off';
    const subject =
      pages.length > 1 ? `Pages ${formatPages(pages)} need OCR and were` : `Page ${pages[0]} needs OCR and was`;
    const hint = isOff
      ? 'Set ocr to auto to read scans.'
      : 'Try again; the command and the library can also raise the OCR timeout.';
    return warning('unread_pages', `${subject} not read, because OCR ${isOff ? 'is off' : 'did not finish'}.`, hint);
  }
}

export const unreadPages = (decisions: readonly OcrDecision[]): number[] =>
  decisions
    .filter(({ triggered, attempted, asset }) => triggered && !attempted && !asset)
    .map(({ page_no }) => page_no ?? 1);

/** What stands in the Markdown before a piece, given whether anything came before. Each piece ends in a line feed. */
export const gapBefore = (piece: Piece, isFirst: boolean) => (isFirst || piece.attached ? '' : '\n');
