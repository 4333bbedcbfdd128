import type { Input, OpenDocument, ReadContext, ReadOptions, WarnDetails } from '../../adapters/adapter.js';
import { detectFormat } from '../../adapters/detect.js';
import { limitError, type OcrDecision, type Uncertainty } from '../../document/diagnostics.js';
import { clip } from '../../document/excerpt.js';
import type { Provenance } from '../../document/tree.js';
import { LIMITS } from '../../limits.js';
import type { Report } from '../run.js';

const MESSAGE_CHARS = 400;

const emptyReport = (): Report => ({ diagnostics: [], uncertainties: [], ocr: [] });

/** The context that adapters report to. */
export class Reporter implements ReadContext {
  #report = emptyReport();
  readonly #seen = new Set<string>();

  constructor(
    readonly options: ReadOptions,
    readonly provenance?: Provenance,
  ) {}

  warn = (code: string, message: string, details: WarnDetails = {}): void => {
    if (this.#seen.has(message)) return;
    this.#seen.add(message);
    const { level = 'Warning', category = 'ConverterWarning', hint, provenance = this.provenance } = details;
    this.#report.diagnostics.push({ level, category, code, message: clip(message, MESSAGE_CHARS), hint, provenance });
  };

  doubt = (uncertainty: Uncertainty): void => {
    this.#report.uncertainties.push({ ...uncertainty, provenance: { ...this.provenance, ...uncertainty.provenance } });
  };

  ocr = (decision: OcrDecision): void => {
    this.#report.ocr.push(decision);
  };

  transient = (): void => {
    this.#report.transient = true;
  };

  openNested = (input: Input): Promise<OpenDocument> => openAt(1, input, this);

  /** What has been reported since the last call. */
  take(): Report {
    const report = this.#report;
    this.#report = emptyReport();
    return report;
  }
}

async function openAt(depth: number, input: Input, outer: ReadContext): Promise<OpenDocument> {
  if (depth > LIMITS.containerDepth) {
    throw limitError('containerDepth', 'The nesting of archives and attachments', 'Unpack the outer ones first.');
  }
  const inside = (context: ReadContext): ReadContext => {
    const inner: ReadContext = {
      ...context,
      options: { ...context.options, format: undefined, range: undefined },
      openNested: (deeper) => openAt(depth + 1, deeper, inner),
    };
    return inner;
  };
  const context = inside(outer);
  const { open } = await (await detectFormat(input, context.options)).load();
  const document = await open(input, context);
  const read = document.read.bind(document);
  return Object.assign(document, { read: (part: number, reader: ReadContext) => read(part, inside(reader)) });
}
