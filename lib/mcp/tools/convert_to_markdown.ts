import { isSelection } from '../../engine/selection.js';
import { markdownWindow } from '../../engine/windows/markdown.js';
import type { ConvertToMarkdownArguments as Arguments } from '../../generated/schemas.js';
import { openSource, read, type Source } from '../sources.js';
import type { Tool, ToolContext, ToolResult } from '../tool.js';
import { PREVIEW_CHARS, WINDOW_CHARS, WindowedCall } from '../windowed.js';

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
  const result = await call.describe(window, isAimed ? '' : '; or jump with search_document, or with section or pages');
  const { unit, parts } = reading.document.info;
  return {
    ...result,
    metadata: { ...result.metadata, mode },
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
