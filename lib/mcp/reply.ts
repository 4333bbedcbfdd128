/** Makes a tool's result into what MCP sends. */
import { describe, type Diagnostic } from '../document/diagnostics.js';
import { clip, oneLine, plural } from '../document/excerpt.js';
import { capExplanations } from '../engine/explain.js';
import type { ElasticResult, Fields, ToolResult } from './tool.js';

type Item = { type: 'text'; text: string } | { type: 'image'; data: string; mimeType: string };

export interface Reply {
  content: Item[];
  structuredContent?: Fields;
  isError: boolean;
}

export interface Form {
  tool: string;
  json: boolean;
  durationMs: number;
}

/** The fields that the summary repeats, in its order. */
const SUMMARY_FIELDS =
  `detected_format filename title source_filename resource_uri uploaded_bytes file_size_bytes page_count
  encrypted may_use_ocr preview_recommended outline pages page asset context section_count block_count low_confidence_blocks
  table_count hit_count unsearched_pages baseline baseline_available baseline_supported baseline_error baseline_chars
  agreement_score returned_chars total_chars truncated next_cursor next_step notes`.split(/\s+/);

/** Hosts put a longer reply in a file instead of showing it. */
const REPLY_CHARS = 48_000;
const EXPLANATION_CHARS = { least: 2000, most: 16_000 };
const WARNING_CHARS = 1600;
const ERROR_CHARS = 2000;
const SHRINK_STEP = 0.8;
const SMALLEST_SCALE = 0.01;

const textItem = (text: string): Item => ({ type: 'text', text });
const sizeOf = (value: unknown) => JSON.stringify(value).length;

export const errorReply = (diagnostic: Diagnostic): Reply => ({
  content: [textItem(clip(oneLine(describe(diagnostic)), ERROR_CHARS))],
  isError: true,
});

/** The gravest diagnostics that fit, and a last one that counts the rest. */
function capDiagnostics(all: Diagnostic[], chars: number): Diagnostic[] {
  const gravity = ({ level }: Diagnostic) => ['Error', 'Warning', 'Info'].indexOf(level);
  const sorted = all.toSorted((a, b) => gravity(a) - gravity(b));
  const kept = sorted.filter(
    (diagnostic, i) => (chars -= sizeOf(diagnostic)) >= 0 || (i === 0 && diagnostic.level !== 'Info'),
  );
  const rest = sorted.slice(kept.length);
  if (rest.length === 0) return kept;
  const level = rest[0]!.level === 'Info' ? 'Info' : 'Warning';
  const message = `${plural(rest.length, 'more diagnostic')} left out; select fewer pages to see them.`;
  return [...kept, { level, category: 'ConverterWarning', code: 'more_diagnostics', message }];
}

function summaryOf(tool: string, fields: Fields, warnings: string[]): string {
  const lines = SUMMARY_FIELDS.flatMap((key) => {
    const value = fields[key];
    if (value === null || value === undefined || value === '') return [];
    return `${key}: ${oneLine(typeof value === 'string' ? value : Array.isArray(value) ? plural(value.length, 'item') : JSON.stringify(value))}`;
  });
  return [`tool: ${tool}`, ...lines, ...warnings.map((warning) => `warning: ${warning}`)].join('\n');
}

function build(result: ToolResult, { tool, json, durationMs }: Form, scale: number): Reply {
  const { body, picture, reported } = result;
  const conversion_diagnostics = capDiagnostics(reported ?? [], WARNING_CHARS * scale * scale);
  const warnings = conversion_diagnostics
    .filter(({ level }) => level !== 'Info')
    .map((diagnostic) => oneLine(describe(diagnostic)));
  const notes = [...new Set(reported?.filter(({ level }) => level === 'Info').map(({ code }) => code))].join(', ');
  const fields = {
    ...result.metadata,
    ...result.diagnostics,
    ...result.stats,
    ...(!json && { notes, ...result.shown }),
  };
  const summary = summaryOf(tool, fields, warnings);
  const content = [textItem(summary)];
  if (picture) {
    content.push({ type: 'image', data: Buffer.from(picture.bytes).toString('base64'), mimeType: picture.mimeType });
  }
  if (!json) return { content: body === undefined ? content : [...content, textItem(body)], isError: false };

  const structuredContent: Fields = {
    content: body === undefined || result.bodyIsExtra ? summary : body,
    metadata: { tool, ...result.metadata },
    diagnostics: { ...result.diagnostics, ...(reported && { warnings, conversion_diagnostics }) },
    stats: { ...result.stats, ...(reported && { duration_ms: durationMs }) },
    ...result.extras,
  };
  const reply = { content, structuredContent, isError: false };
  const explanations = result.explain?.();
  if (explanations) {
    const room = Math.max(EXPLANATION_CHARS.least, Math.min(EXPLANATION_CHARS.most, REPLY_CHARS - sizeOf(reply)));
    const { comparison_debug } = explanations;
    structuredContent.explanations = {
      ...capExplanations(explanations, room - sizeOf(comparison_debug ?? '')),
      comparison_debug,
    };
  }
  return reply;
}

export function toReply(result: ToolResult | ElasticResult, form: Form): Reply {
  if (!('budget' in result)) return build(result, form, 1);
  for (let scale = 1; ; scale *= SHRINK_STEP) {
    const reply = build(result.at(scale), form, scale);
    if (sizeOf(reply) <= result.budget || scale < SMALLEST_SCALE) return reply;
  }
}
