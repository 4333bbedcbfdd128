import { inputError, warning } from '../../document/diagnostics.js';
import { safeCut } from '../../document/excerpt.js';
import type { Agreement } from '../../engine/compare/agreement.js';
import { runBaseline, type BaselineOutcome } from '../../engine/compare/baseline.js';
import { explain } from '../../engine/explain.js';
import type { Entry } from '../../engine/run.js';
import type { Piece } from '../../engine/stitcher.js';
import type { CompareWithBaselineArguments as Arguments } from '../../generated/schemas.js';
import { describeSource, openSource, read, underPolicy } from '../sources.js';
import type { Tool } from '../tool.js';
import { ceilingWarning, PREVIEW_CHARS } from '../windowed.js';

/** Our own decisions are explained for about as much as the reply could show. */
const EXPLAINED_BLOCKS = 200;

const WIDER = warning(
  'baseline_wider',
  'The baseline cannot follow this selection and read more, which lowers the scores.',
  'Compare the whole document.',
);

function debugOf(
  baseline: string,
  { status, reason }: BaselineOutcome,
  ourChars: number,
  agreement: Agreement | undefined,
) {
  const steps = [
    { step: 'convert', status: 'done', reason: `MoonBitMark gave ${ourChars} characters` },
    { step: 'baseline', status: status === 'compared' ? 'done' : 'failed', reason },
    {
      step: 'score',
      status: agreement ? 'done' : 'skipped',
      reason: agreement ? 'both texts were scored whole' : 'there is no baseline text',
    },
  ];
  return {
    status,
    baseline,
    reason,
    steps,
    metrics: agreement?.metrics ?? [],
    highlights: agreement?.highlights ?? [],
  };
}

export const run: Tool<Arguments> = async (args, context) => {
  const { baseline_markdown: given, max_chars = PREVIEW_CHARS } = args;
  const { settings, signal, deadline, env } = context;
  if (given !== undefined && args.baseline) {
    throw inputError('bad_argument', 'Give baseline or baseline_markdown, not both.');
  }
  const baseline = given === undefined ? (args.baseline ?? 'builtin') : 'caller';
  const source = await openSource(args, context);
  const reading = await read(source, args, context);
  const entries: Entry[] = [];
  const noting = ({ entry, markdown }: Piece) => {
    if (entries.length < EXPLAINED_BLOCKS) entries.push(entry!);
    return markdown;
  };
  const [ours, outcome] = await Promise.all<[Promise<string>, Promise<BaselineOutcome> | BaselineOutcome]>([
    reading.markdown({ deadline }, noting),
    baseline === 'caller'
      ? { status: 'compared', reason: `the caller gave ${given!.length} characters`, markdown: given }
      : runBaseline(baseline, reading, { env, signal }),
  ]);
  const { status, markdown: theirs = '' } = outcome;
  const agreement = status === 'compared' ? await reading.document.job('agreement', { ours, theirs }) : undefined;
  const scores = agreement ? Object.fromEntries(agreement.metrics.map(({ metric, score }) => [metric, score])) : null;
  const body = theirs.slice(0, safeCut(theirs, Math.min(max_chars, settings.maxOutputChars)));
  const isCapped = Math.min(max_chars, theirs.length) > settings.maxOutputChars;
  return {
    metadata: { ...describeSource(source, reading.document), baseline },
    diagnostics: {
      baseline_available: status !== 'baseline_unavailable',
      baseline_supported: status !== 'unsupported_format',
      baseline_error: agreement ? null : outcome.reason,
      truncated: body.length < theirs.length,
    },
    stats: {
      baseline_duration_ms: outcome.ms ?? null,
      baseline_chars: agreement ? theirs.length : null,
      agreement_score: scores?.overall_score ?? null,
    },
    reported: [
      ...(outcome.isWider ? [WIDER] : []),
      ...(isCapped ? [ceilingWarning(settings.maxOutputChars, 'Raise it to see more.')] : []),
      ...underPolicy(reading.diagnostics(), settings),
    ],
    body: agreement && body,
    extras: { comparison: { baseline, status, moonbitmark_chars: ours.length, agreement: scores } },
    explain: () => ({
      ...explain(entries, reading.reports, reading.document.target.options),
      comparison_debug: debugOf(baseline, outcome, ours.length, agreement),
    }),
  };
};
