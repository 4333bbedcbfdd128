/** The largest length up to `length` at which `text` can be cut without splitting a surrogate pair. */
export function safeCut(text: string, length: number): number {
  if (length >= text.length) return text.length;
  return length > 0 && text.codePointAt(length - 1)! > 0xffff ? length - 1 : length;
}

/** At most `length` characters of `text`, with an ellipsis where it was cut. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, safeCut(text, length - 1))}…`;

/** Text that cannot add a line to a summary or move a terminal's cursor. */
export const oneLine = (text: string): string => text.replace(/[\s\0-\x1f\x7f-\x9f]+/g, ' ').trim();

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
