import { clip } from '../../document/excerpt.js';
import { columnNames } from '../../document/flat.js';
import type { Reading } from '../../engine/reading.js';
import { blockOf, positionOf } from '../../engine/run.js';
import { pathAt } from '../../engine/sections.js';
import { isSelection } from '../../engine/selection.js';
import { markdownWindow, type MarkdownWindow } from '../../engine/windows/markdown.js';
import type { ConvertToMarkdownArguments as Arguments } from '../../generated/schemas.js';
import { openSource, read, type Source } from '../sources.js';
import type { Tool, ToolContext, ToolResult } from '../tool.js';
import { PREVIEW_CHARS, WINDOW_CHARS, WindowedCall } from '../windowed.js';

const PATH_CHARS = 300;
const HEADER_CHARS = 500;

/** The sections, and the table's header, that the start of a window stands under. */
async function contextOf(
  { document, scope }: Reading,
  window: MarkdownWindow,
  isFirst: boolean,
): Promise<string | null> {
  const entry = window.pieces.find((piece) => piece.entry)?.entry;
  if (!entry || (isFirst && !scope.extent && scope.parts[0] === 0)) return null;
  const path = await pathAt(document, positionOf(entry.id)!);
  const block = !isFirst && window.startsInside && entry.type === 'table' ? blockOf(entry) : undefined;
  const parts = [
    clip(path?.sections.map(({ title }) => title).join(' > ') ?? '', PATH_CHARS),
    block?.type === 'table' && `table header: ${clip(columnNames(block).join(' | '), HEADER_CHARS)}`,
  ];
  return parts.filter(Boolean).join('; ') || null;
}

export async function convertSource(source: Source, args: Arguments, context: ToolContext): Promise<ToolResult> {
  const { mode = 'preview', cursor } = args;
  const isAimed = isSelection(args) || cursor !== undefined;
  // Explanations and a window's context come from the tree, which a caller who takes everything seldom needs later.
  const needsTree = mode !== 'full' || cursor !== undefined || args.response_mode === 'json';
  const reading = await read(source, args, context, needsTree ? 'tree' : 'markdown');
  const call = new WindowedCall(
    'convert_to_markdown',
    source,
    reading,
    args,
    context,
    mode === 'full' ? Infinity : isAimed ? WINDOW_CHARS : PREVIEW_CHARS,
  );
  const window = await markdownWindow(reading, call.request);
  const result = call.describe(window, isAimed ? '' : '; or jump with search_document, or with section or pages');
  const { unit, parts } = reading.document.info;
  return {
    ...result,
    metadata: { ...result.metadata, mode, context: await contextOf(reading, window, cursor === undefined) },
    stats: {
      returned_chars: window.body.length,
      total_chars: window.totalChars ?? null,
      effective_max_chars: call.request.maxChars,
      page_count: unit ? parts.length : null,
      asset_count: new Set(window.pieces.flatMap(({ entry }) => entry?.assets ?? [])).size,
    },
  };
}

export const run: Tool<Arguments> = async (args, context) =>
  convertSource(await openSource(args, context), args, context);
