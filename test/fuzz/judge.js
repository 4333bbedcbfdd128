// What counts as a fault, whatever the input was.
import { ConversionError } from '#lib/index.js';

/** What V8 and Node say of a program's own mistakes, which tells a user nothing. */
const INTERNAL =
  /Cannot (?:read|set|destructure|convert|use 'in')|is not (?:a function|iterable|defined|a constructor)|out of range\. It must|outside (?:of )?(?:buffer|the) bounds|Maximum call stack|Invalid (?:(?:typed )?array|string|time|count) (?:length|value)|Invalid code point|argument must be|Internal error|\n\s+at .+:\d+|\bundefined\b(?! entity)|\[object Object\]/;

/** A worker that had to be stopped, or died. */
const STOPPED = /the (?:jobMs|workerBytes|callMs) limit|reading the document ended/;

export const faultInMessage = (message) => (INTERNAL.test(message) || STOPPED.test(message) ? message : undefined);

const LEAKED_VALUE = /\[object Object\]|\bundefined\b|\bNaN\b|\[native code\]/;

/** `{ outcome, fault }` of a conversion. `original` is the Markdown of the file before it was damaged. */
export async function judgeConversion(conversion, original = '') {
  try {
    const { markdown, diagnostics } = await conversion;
    const isWarned = diagnostics.some(({ level }) => level !== 'Info');
    const leaked = LEAKED_VALUE.exec(markdown)?.[0];
    const fault =
      diagnostics.map(({ message }) => faultInMessage(message)).find(Boolean) ??
      (markdown.trim() || isWarned ? undefined : 'an empty result with no warning') ??
      (leaked && !original.includes(leaked) ? `"${leaked}" in the Markdown` : undefined);
    return { outcome: isWarned ? 'warned' : 'converted', fault };
  } catch (error) {
    if (!(error instanceof ConversionError)) return { outcome: 'refused', fault: String(error?.stack ?? error) };
    return {
      outcome: 'refused',
      fault: faultInMessage(error.message) ?? (error.hint ? undefined : `no hint: ${error.message}`),
    };
  }
}
