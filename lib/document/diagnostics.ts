import { LIMITS, type LimitName } from '../limits.js';
import type { Provenance } from './tree.js';

export type Category =
  | 'InputError'
  | 'FormatDetectionError'
  | 'ZipError'
  | 'XmlParseError'
  | 'UnsupportedFeatureError'
  | 'ConversionFailed'
  | 'ConverterWarning';

export interface Diagnostic {
  level: 'Info' | 'Warning' | 'Error';
  category: Category;
  /** A stable snake_case name. */
  code: string;
  message: string;
  /** What the user can do about it. */
  hint?: string;
  provenance?: Provenance;
}

/** A result that may be wrong, although nothing was left out. */
export interface Uncertainty {
  kind: string;
  message: string;
  block_id?: string;
  /** From 0 to 100. */
  confidence?: number;
  provenance?: Provenance;
}

/** Why OCR did or did not read one page or picture. */
export interface OcrDecision {
  page_no?: number;
  asset?: string;
  /** The page has no usable text without OCR, or OCR was forced. */
  triggered: boolean;
  /** OCR ran to its end. A page that is triggered and not attempted is unread. */
  attempted: boolean;
  /** What OCR found is in the output. */
  used: boolean;
  reason: string;
}

/** A failure whose message names the cause and whose hint gives the way out. */
export class ConversionError extends Error {
  override readonly name = 'ConversionError';

  constructor(
    readonly category: Category,
    readonly code: string,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }

  static from({ category, code, message, hint }: Diagnostic): ConversionError {
    return new ConversionError(category, code, message, hint);
  }
}

export const warning = (code: string, message: string, hint?: string): Diagnostic => ({
  level: 'Warning',
  category: 'ConverterWarning',
  code,
  message,
  hint,
});

export const inputError = (code: string, message: string, hint?: string) =>
  new ConversionError('InputError', code, message, hint);

/** The refusal for input past a limit. `subject` is what is too large, such as "The sheet's cell count". */
export const limitError = (
  limit: LimitName,
  subject: string,
  hint = 'Split the document into smaller ones.',
  value: number = LIMITS[limit],
) => inputError('limit_exceeded', `${subject} is over the ${limit} limit of ${value.toLocaleString('en')}.`, hint);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Any thrown value as a diagnostic. `subject` names what was being read, for errors that are not ours. */
export function diagnose(error: unknown, subject = 'The document'): Diagnostic {
  if (error instanceof ConversionError) {
    return { level: 'Error', category: error.category, code: error.code, message: error.message, hint: error.hint };
  }
  // The language's own errors speak of our variables and offsets, which tells a user nothing.
  const isInternal = error instanceof TypeError || error instanceof RangeError || messageOf(error).includes('[object ');
  const cause = isInternal ? 'a piece of its structure is missing or out of range' : messageOf(error);
  return {
    level: 'Error',
    category: 'ConversionFailed',
    code: 'damaged',
    message: `${subject} could not be read: ${cause.replace(/\.$/, '')}.`,
    hint: 'It may be damaged. Open it in its own program and save it again.',
  };
}

/** The cause and the way out, on one line. */
export const describe = ({ message, hint }: Pick<Diagnostic, 'message' | 'hint'>) =>
  hint ? `${message} ${hint}` : message;
