/** What the tools that return a window share. */
import { warning, type Diagnostic } from '../document/diagnostics.js';
import { clip } from '../document/excerpt.js';
import { columnNames } from '../document/flat.js';
import { explain } from '../engine/explain.js';
import { formatPages } from '../engine/pages.js';
import type { Reading } from '../engine/reading.js';
import { blockOf, positionOf } from '../engine/run.js';
import { pathAt } from '../engine/sections.js';
import { decodeCursor, encodeCursor } from '../engine/windows/cursor.js';
import { jsonWindow, type JsonView } from '../engine/windows/json.js';
import { reportsFor, type PieceSource, type Window, type WindowRequest } from '../engine/windows/window.js';
import { variable } from './settings.js';
import { describeSource, underPolicy, type ReadArguments, type Source } from './sources.js';
import type { ToolContext, ToolResult } from './tool.js';

const PATH_CHARS = 300;
const HEADER_CHARS = 500;

export const PREVIEW_CHARS = 4000;
export const WINDOW_CHARS = 20_000;

/** One call for a window of a document, as `tool` shows it. */
export class WindowedCall {
  readonly request: WindowRequest;
  readonly #binding: unknown;
  readonly #atCeiling: boolean;

  constructor(
    readonly tool: string,
    readonly source: Source,
    readonly reading: Reading,
    args: ReadArguments & { depth?: number },
    readonly context: ToolContext,
    defaultChars = WINDOW_CHARS,
  ) {
    const { pages, section, sheet, depth, cursor, max_chars: wanted = defaultChars } = args;
    const ceiling = context.settings.maxOutputChars;
    this.#binding = [tool, reading.document.target.key, pages, section, sheet, depth];
    this.#atCeiling = wanted > ceiling;
    const after = cursor === undefined ? undefined : decodeCursor(cursor, this.#binding);
    this.request = { maxChars: Math.min(wanted, ceiling), after, deadline: context.deadline };
  }

  /** The part of a result that says what a window holds and how to go on. */
  async describe(window: Window, alternative = '', more: Diagnostic[] = []): Promise<ToolResult> {
    const { reading, source } = this;
    const { info, target } = reading.document;
    const reports = reportsFor(reading, window);
    const parts = new Set<number>();
    for (const { runs } of window.pieces) for (const { part } of runs) parts.add(part + 1);
    return {
      metadata: {
        ...describeSource(source, reading.document),
        pages: (info.unit && formatPages(parts)) || null,
        context: await this.#contextOf(window),
      },
      diagnostics: {
        truncated: window.next !== undefined,
        next_cursor: window.next ? encodeCursor(window.next, this.#binding) : null,
        next_step: window.next
          ? `Call ${this.tool} again with the same arguments and this cursor${alternative}.`
          : null,
      },
      reported: [
        ...more,
        ...this.#whyCut(window, parts),
        ...underPolicy(reading.diagnostics(reports), this.context.settings),
      ],
      body: window.body,
      explain: () =>
        explain(
          window.pieces.flatMap(({ entry }) => entry ?? []),
          reports,
          target.options,
        ),
    };
  }

  async json<T>(
    view: JsonView<T>,
    pieces: PieceSource = (options) => this.reading.pieces(options),
  ): Promise<{ value: T; result: ToolResult }> {
    const window = await jsonWindow(pieces, view, this.request).catch((error: unknown) => {
      if (this.#atCeiling && error instanceof Error) {
        error.message += ` It is capped by ${variable('MAX_OUTPUT_CHARS')}.`;
      }
      throw error;
    });
    return {
      value: window.value,
      result: { ...(await this.describe(window, '', window.skipped && [window.skipped])), bodyIsExtra: true },
    };
  }

  /** The sections, and the table's header, that the start of a window stands under. */
  async #contextOf({ pieces, startsInside }: Window): Promise<string | null> {
    const { document, scope } = this.reading;
    const isFirst = this.request.after === undefined;
    const entry = pieces.find((piece) => piece.entry)?.entry;
    const position = entry && positionOf(entry.id);
    if (!position || (isFirst && !scope.extent && scope.parts[0] === 0)) return null;
    const path = await pathAt(document, position);
    const block = !isFirst && startsInside && entry.type === 'table' ? blockOf(entry) : undefined;
    const parts = [
      clip(path?.sections.map(({ title }) => title).join(' > ') ?? '', PATH_CHARS),
      block?.type === 'table' && `table header: ${clip(columnNames(block).join(' | '), HEADER_CHARS)}`,
    ];
    return parts.filter(Boolean).join('; ') || null;
  }

  #whyCut({ next, outOfTime }: Window, shown: Set<number>): Diagnostic[] {
    if (outOfTime) {
      const reached = Math.max(0, this.request.after?.anchor.part ?? 0, ...shown);
      const left = formatPages(this.reading.scope.parts.map((part) => part + 1).filter((page) => page > reached));
      return [
        warning(
          'out_of_time',
          `Time ran out${left && ` with pages ${left} still to read`}.`,
          'Go on with next_cursor.',
        ),
      ];
    }
    return next && this.#atCeiling ? [ceilingWarning(this.request.maxChars, 'Follow next_cursor, or raise it.')] : [];
  }
}

export const ceilingWarning = (ceiling: number, hint: string) =>
  warning('output_ceiling', `The body was cut at the ${variable('MAX_OUTPUT_CHARS')} ceiling of ${ceiling}.`, hint);
