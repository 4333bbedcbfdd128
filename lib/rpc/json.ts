/** The JSON text of a reply. */

/** Text that is whole, or that is made piece by piece as it is sent. */
export type Body = string | Iterable<string>;

const PIECE_CHARS = 512 * 1024;

export const piecesOf = (body: Body): Iterable<string> => (typeof body === 'string' ? [body] : body);

/** Long strings are escaped in slices, so the client reads one while the next is made. */
export function toJson(value: object): Body {
  const long: string[] = [];
  let mark: string | undefined;
  const text = JSON.stringify(value, (_, inner: unknown) => {
    if (typeof inner !== 'string' || inner.length <= PIECE_CHARS) return inner;
    long.push(inner);
    return (mark ??= crypto.randomUUID());
  });
  return mark ? fillIn(text.split(mark), long) : text;
}

function* fillIn(between: string[], long: string[]): Generator<string> {
  for (const [i, text] of long.entries()) {
    yield between[i]!;
    // A surrogate pair that is cut becomes two escapes, which JSON reads as the one character.
    for (let at = 0; at < text.length; at += PIECE_CHARS) {
      yield JSON.stringify(text.slice(at, at + PIECE_CHARS)).slice(1, -1);
    }
  }
  yield between.at(-1)!;
}
