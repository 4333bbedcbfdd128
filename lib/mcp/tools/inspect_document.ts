import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { extensionOf, findFormat } from '../../adapters/formats.js';
import { inputError } from '../../document/diagnostics.js';
import { clip, oneLine } from '../../document/excerpt.js';
import { forecast } from '../../engine/forecast.js';
import { inspect, type Inspection, type OutlineEntry } from '../../engine/inspect.js';
import { isWebUrl } from '../../engine/source.js';
import type { InspectDocumentArguments as Arguments } from '../../generated/schemas.js';
import { exactlyOne } from '../arguments.js';
import { variable, type Settings } from '../settings.js';
import { openSource, readOptions, shortMetadata, shortTitle } from '../sources.js';
import type { Tool, ToolContext, ToolResult } from '../tool.js';
import { PREVIEW_CHARS } from '../windowed.js';

/** For the whole reply, less room for its envelope. */
const REPLY_CHARS = 3800;
const MOST_ENTRIES = 100;
const ENTRY_CHARS = 70;
/** Packed formats take about this many bytes before they hold more text than a preview. */
const PACKED_PREVIEW_BYTES = 30_000;

/** A book's own chapter numbers seldom agree with its spine. */
const UNIT_NAMES: Record<string, string> = { page: 'p.', chapter: 'part' };

type Found = Omit<Inspection, 'bytes'> & { bytes?: number; name: string; uri: string; kind: string };

async function look(args: Arguments, context: ToolContext): Promise<Found> {
  const { uri } = args;
  exactlyOne(args, 'uri', 'resource_uri');
  if (uri !== undefined && isWebUrl(uri)) {
    if (!URL.canParse(uri)) throw inputError('bad_uri', 'uri: it is not a valid URL.');
    const name = unescape(posix.basename(new URL(uri).pathname));
    return {
      uri,
      kind: 'url',
      name,
      format: findFormat(args.format_hint ?? extensionOf(name) ?? '')?.name,
      metadata: {},
      outline: [],
      encrypted: false,
    };
  }
  const { snapshot, ...source } = await openSource(args, context);
  return {
    ...source,
    name: snapshot.name,
    ...(await inspect(context.engine, snapshot, readOptions(args, context.settings), { signal: context.signal })),
  };
}

/** The most levels that fit `count` entries; if even the first has more, its beginning. */
function topOf(outline: OutlineEntry[], count: number): OutlineEntry[] {
  const downTo = (depth: number) => outline.filter(({ level }) => level <= depth);
  let depth = 1;
  while (downTo(depth).length < outline.length && downTo(depth + 1).length <= count) depth++;
  const shown = downTo(depth).length > 1 || outline.length === 1 ? downTo(depth) : downTo(depth + 1);
  return shown.slice(0, count).map((entry) => ({ ...entry, title: clip(oneLine(entry.title), ENTRY_CHARS) }));
}

function entryText({ id, title, level, page, size, hidden }: OutlineEntry, unit: string | undefined): string {
  const notes = [page && `${UNIT_NAMES[unit!] ?? unit} ${page}`, size, hidden && 'hidden'].filter(Boolean).join(', ');
  return `${'>'.repeat(level - 1)}[${id}] ${title}${notes && ` (${notes})`}`;
}

function advice(
  { kind, locked, unit, outline, format }: Found,
  isLong: boolean,
  { allowHttp, enableOcr }: Settings,
): string {
  if (kind === 'url') {
    return allowHttp
      ? 'The URL was not fetched; convert_to_markdown will.'
      : `URLs are not allowed. Set ${variable('ALLOW_HTTP')}=1 and restart the server.`;
  }
  if (locked) return locked;
  if (format === 'image' && !enableOcr) return `${variable('ENABLE_OCR')} forbids reading it; view_image shows it.`;
  if (unit === 'sheet') return 'Pass a name as sheet to convert_to_markdown or extract_tables, or use search_document.';
  if (!isLong) return 'It is short: convert_to_markdown will show it.';
  return `Use search_document for a fact, or convert_to_markdown with ${outline.length > 0 ? 'a title or id as section' : unit ? 'pages' : 'cursors'}.`;
}

export const run: Tool<Arguments> = async (args, context) => {
  const { settings } = context;
  const found = await look(args, context);
  const { name, bytes, count, outline } = found;
  const format = findFormat(found.format ?? '');
  const isLong =
    bytes === undefined || (count ?? 1) > 1 || bytes > (format?.text ? PREVIEW_CHARS : PACKED_PREVIEW_BYTES);
  const explanations = forecast(found, settings.enableOcr ? 'auto' : 'off');
  const reason = advice(found, isLong, settings);
  const at = (scale: number): ToolResult => {
    const shown = topOf(outline, Math.ceil(MOST_ENTRIES * scale));
    const omitted = outline.length - shown.length;
    const more = omitted > 0 ? [`${omitted} more: see extract_structure with depth`] : [];
    return {
      metadata: {
        uri: found.uri,
        input_kind: found.kind,
        detected_format: found.format ?? null,
        filename: name,
        extension: extensionOf(name) ?? null,
        title: shortTitle(found.title),
        document_metadata: shortMetadata(found.metadata, Math.sqrt(scale) / 2),
        outline: shown,
      },
      diagnostics: {
        preview_recommended: isLong,
        may_use_ocr: explanations.ocr.triggered && settings.enableOcr,
        encrypted: found.encrypted,
        http_allowed: settings.allowHttp,
        ocr_enabled_by_env: settings.enableOcr,
        reason,
      },
      stats: {
        file_size_bytes: bytes ?? null,
        page_count: count ?? null,
        outline_omitted: omitted,
        env_max_output_chars: settings.maxOutputChars,
      },
      shown: {
        outline: [...shown.map((entry) => entryText(entry, found.unit)), ...more].join('; ') || 'none',
        next_step: reason,
      },
      explain: () => explanations,
    };
  };
  return { budget: REPLY_CHARS, at };
};
