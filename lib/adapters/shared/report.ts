/** Reports on what a document holds and its Markdown does not. */
import { describe, diagnose } from '../../document/diagnostics.js';
import type { ReadContext } from '../adapter.js';

export type Reporter = Pick<ReadContext, 'warn'>;

/** For a reading whose faults cost nothing, or are reported by another. */
export const SILENT: Reporter = { warn() {} };

/** An embedded object shows one page or a few cells. Where it holds more than this, it would bury the document. */
export const MAX_OBJECT_CHARS = 20_000;

/** Reads something that the rest can do without. If it is damaged, `subject` is reported and left out. */
export function tolerate<T>(subject: string, context: Reporter, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const failure = diagnose(error, 'It');
    context.warn(failure.code, `${subject} is left out. ${describe(failure)}`, { category: failure.category });
    return undefined;
  }
}

export function reportObject(program: string | undefined, context: Reporter): void {
  const message = `An embedded object${program ? ` (${program})` : ''} is shown only by its picture, if it has one.`;
  context.warn('embedded_object', message, {
    category: 'UnsupportedFeatureError',
    hint: 'Open the object in its own program, save it as a file and convert that.',
  });
}

export function reportMissingPicture(alt: string, context: Reporter): void {
  context.warn('missing_picture', `A picture${alt && ` ("${alt}")`} is left out, because the file does not hold it.`);
}

/** A failed disk or a broken copy leaves zeros in a binary file, which would otherwise read as nothing at all. */
export function reportZeros(subject: string, context: Reporter): void {
  context.warn('damaged', `${subject} is partly overwritten with zeros, so some of its content is missing.`, {
    hint: 'Get another copy.',
  });
}
