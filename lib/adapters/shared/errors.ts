/** The refusals that several formats have in common. */
import { ConversionError, inputError } from '../../document/diagnostics.js';

export const damaged = (message: string, hint = 'Open it in its own program and save it again.') =>
  new ConversionError('ConversionFailed', 'damaged', message, hint);

export const damagedFile = (program: string, cause: string) =>
  damaged(`The ${program} file is damaged: ${cause}.`, `Open it in ${program} and save it again.`);

export const encrypted = (subject: string) =>
  inputError('encrypted', `${subject} is encrypted.`, 'Open it with its password and save a copy without one.');

export const oldVersion = (program: string, hint: string) =>
  new ConversionError(
    'UnsupportedFeatureError',
    'old_version',
    `The file is from ${program} 95 or older, which is not supported.`,
    hint,
  );

/** Reads binary records, and throws `refusal` if one of them leads past the end of its bytes. */
export function withinBounds<T>(read: () => T, refusal: () => ConversionError): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? refusal() : error;
  }
}
